import { useMemo } from 'preact/hooks';
import type { ItemClassResult } from '../../../shared/result';
import { labelShortener } from '../../../shared/short-names';
import { countText, metricText } from '../../../shared/text';
import type { ClassCurve } from '../../../shared/view';
import { LineChart, type Hit } from '../../chart/line-chart';
import type { Marker } from '../../chart/markers';
import type { Curve } from '../../chart/options';
import { nearest, precisionRecallPoints, type Distance } from '../../chart/points';
import { useHost } from '../../host';
import { MAX_NAMED } from './limits';

interface Props {
  readonly classes: readonly ItemClassResult[];
  readonly curves: readonly ClassCurve[];
  /** The class under the pointer in the table. */
  readonly pointed: string | undefined;
}

/** Draws each class as a point of precision and recall, with its curve if there are few. A click opens the class. */
export function ClassChart({ classes, curves: classCurves, pointed }: Props) {
  const { send } = useHost();
  const few = classes.length <= MAX_NAMED;
  const shortLabel = useMemo(() => labelShortener(classes.map(({ label }) => label)), [classes]);
  const curves = useMemo(
    () =>
      classes.flatMap(({ label }, series): Curve[] => {
        const curve = classCurves.find((own) => own.label === label);
        const weight = label === pointed ? 'strong' : pointed === undefined && classes.length <= 4 ? 'normal' : 'faint';
        return curve ? [{ points: precisionRecallPoints(curve), series, stepped: true, weight }] : [];
      }),
    [classes, classCurves, few && pointed],
  );
  // An undefined precision or recall is drawn at 0, where the averages count it.
  const markers = classes.map(({ label, precision, recall }, index): Marker => {
    const isPointed = label === pointed;
    const named = few || isPointed;
    return {
      x: recall ?? 0,
      y: precision ?? 0,
      series: few ? index : 0,
      size: isPointed ? 6 : few ? 4 : 2.5,
      faint: !named,
      label: named ? shortLabel(label, 14) : undefined,
    };
  });

  // The points of a good model crowd near (1, 1), so the chart zooms in as far as it can.
  const lowest = markers.reduce((least, { x, y }) => Math.min(least, x, y), 1);
  const from = [0.92, 0.8, 0.6, 0.4].find((start) => lowest > start + 0.005 && lowest < 1) ?? 0;

  const hit = (distance: Distance): Hit | undefined => {
    const index = nearest(markers, distance);
    if (index < 0 || distance(markers[index]) > 30 ** 2) return undefined;
    const { label, precision, recall } = classes[index];
    const text = `${shortLabel(label, 40)}\nprecision ${metricText(precision)}, recall ${metricText(recall)}`;
    return { ...markers[index], text, pick: () => send({ type: 'options', set: { focus: label } }) };
  };
  return (
    <LineChart
      description={`Precision against recall for each of ${countText(classes.length)} classes. The table of classes has the same numbers.`}
      xTitle="Recall"
      yTitle="Precision"
      curves={curves}
      markers={markers}
      hit={hit}
      from={from}
    />
  );
}
