import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../../core/axis';
import { ratesOf } from '../../../../core/counts';
import { metricText, thresholdText } from '../../../../shared/text';
import { LineChart, type Hit } from '../../../chart/line-chart';
import type { Marker } from '../../../chart/markers';
import type { Curve } from '../../../chart/options';
import type { Distance } from '../../../chart/points';
import { Swatch } from '../../../chart/swatch';
import { pointAt, pointNear } from '../../../threshold/operating-point';
import { ticksOf } from '../../../threshold/ticks';
import type { ScoredViewModel } from '../view-model';

const RATES = [
  ['F1', 'f1'],
  ['precision', 'precision'],
  ['recall', 'recall'],
] as const;

/** Precision, recall and F1 along the slider's own axis. */
export function ThresholdChart({ viewModel: { current, control }, plot, threshold }: ScoredViewModel) {
  const curves = useMemo(() => {
    const points = Array.from(plot.curve.signedScores, (signedScore, index) => ({
      x: positionOf(plot.axis, plot.sign * signedScore),
      rates: ratesOf(pointAt(plot, index).counts),
    }));
    // A point's counts apply to every threshold from its own score to the next point's score.
    const steps = points.flatMap((point, index) => [
      point,
      { ...point, x: points.at(index + 1)?.x ?? (plot.sign === 1 ? 0 : 1) },
    ]);
    return RATES.map(([, rate], series): Curve => ({
      points: steps.flatMap(({ x, rates }) => (rates[rate] === null ? [] : [{ x, y: rates[rate] }])),
      series,
      weight: series === 0 ? 'strong' : 'normal',
    }));
  }, [plot]);
  const ticks = useMemo(() => ticksOf(plot.axis), [plot]);
  // Thresholds by segment have no one place on this axis, so they get no markers.
  const x = positionOf(plot.axis, threshold);
  const hit = (_: Distance, at: number): Hit => {
    const point = pointNear(plot, at, 0.003);
    const { precision, recall, f1 } = ratesOf(point.counts);
    const text = `threshold ${thresholdText(point.threshold)}, F1 ${metricText(f1)}\nprecision ${metricText(precision)}, recall ${metricText(recall)}`;
    return { x: positionOf(plot.axis, point.threshold), y: f1 ?? 0, text, pick: () => control.moveTo(point) };
  };
  return (
    <>
      <LineChart
        description="Precision, recall and F1 against the threshold. The slider gives the same numbers."
        xTitle="Threshold"
        yTitle=""
        xTicks={ticks}
        curves={curves}
        markers={RATES.flatMap(([, rate], series): Marker[] =>
          current[rate] === null || current.segments ? [] : [{ x, y: current[rate], series, size: 4 }],
        )}
        rule={current.segments ? undefined : x}
        hit={hit}
        draggable
      />
      <p class="caption centred">
        {RATES.map(([title], series) => (
          <span key={title} title={title} data-series={series} data-solid={series === 0 || undefined}>
            <Swatch series={series} line={series === 0 ? 'solid' : 'dashed'} /> {title}
          </span>
        ))}
      </p>
    </>
  );
}
