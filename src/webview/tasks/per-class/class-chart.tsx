import { useMemo } from 'preact/hooks';
import type { ItemClassResult, PerClassResult } from '../../../shared/result';
import { labelShortener } from '../../../shared/short-names';
import { countText, metricText } from '../../../shared/text';
import { LineChart, type Hit } from '../../chart/line-chart';
import type { Marker } from '../../chart/markers';
import type { Curve } from '../../chart/options';
import { nearest, precisionRecallPoints, type Distance } from '../../chart/points';
import { useHost } from '../../host';
import { Legend } from '../../ui/legend';
import type { ItemResult } from '../scored-items/moved';
import type { BodyProps } from '../task-view';
import { MAX_NAMED } from './limits';

export type AnyPerClassResult = PerClassResult<'multiclass'> | PerClassResult<'multilabel'>;

interface Props extends BodyProps<ItemResult | AnyPerClassResult> {
  readonly caption: string;
  /** The class under the pointer in the table. */
  readonly pointed: string | undefined;
}

/** Draws each class as a point of precision and recall, with its curve if there are few. A click opens the class. */
export function ClassChart({ result: { models }, plots, model, caption, pointed }: Props) {
  const classes: readonly ItemClassResult[] = models[model].classes;
  const classCurves = plots.classCurves[model];
  const { send } = useHost();
  const few = classes.length <= MAX_NAMED;
  const shortLabel = useMemo(() => labelShortener(classes.map(({ label }) => label)), [classes]);
  const curves = useMemo(
    () =>
      classes.flatMap(({ label }, series): Curve[] => {
        const curve = classCurves.find((other) => other.label === label);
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
    <>
      <div class="caption">
        {models.length > 1 && <Legend names={models.map(({ name }) => name)} model={model} />}
        <span class="hint">{caption}</span>
      </div>
      <LineChart
        description={`Precision against recall for each of ${countText(classes.length)} classes. The table of classes has the same numbers.`}
        curves={curves}
        markers={markers}
        hit={hit}
        from={from}
      />
    </>
  );
}
