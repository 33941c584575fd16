import { useMemo, useState } from 'preact/hooks';
import { positionOf } from '../../core/axis';
import { ratesOf } from '../../core/counts';
import { metricText, thresholdText } from '../../shared/text';
import type { ModelPlot } from '../../shared/view';
import type { Curve } from '../chart/options';
import { paintLine, paintText, type Marker, type Surface } from '../chart/paint';
import { Plane, type Distance, type Hit } from '../chart/plane';
import { nearest } from '../chart/points';
import { Swatch } from '../chart/swatch';
import { pointAt, pointNear } from './operating-point';
import type { Scene } from './scene';
import { ticksOf } from './ticks';

interface Props {
  readonly scene: Scene;
  readonly plot: ModelPlot;
  readonly threshold: number;
}

const CHARTS = { 'By threshold': ThresholdChart, ROC: RocChart, Calibration: CalibrationChart };

/** Other views of the same model. Each shows the one threshold, and moves it. */
export function MoreCharts(props: Props) {
  const [open, setOpen] = useState('By threshold');
  const charts = Object.entries(CHARTS);
  const [, Chart] = charts.find(([title]) => title === open) ?? charts[0];
  return (
    <>
      <div class="legend" role="group" aria-label="Chart">
        {charts.map(([title]) => (
          <button key={title} aria-pressed={title === open} onClick={() => setOpen(title)}>
            {title}
          </button>
        ))}
      </div>
      <Chart {...props} />
    </>
  );
}

const RATES = [
  ['F1', 'f1'],
  ['precision', 'precision'],
  ['recall', 'recall'],
] as const;

function ThresholdChart({ scene: { current, control }, plot, threshold }: Props) {
  const curves = useMemo(() => {
    const points = Array.from(plot.track.levels, (level, index) => ({
      x: positionOf(plot.axis, plot.sign * level),
      rates: ratesOf(pointAt(plot, index).counts),
    }));
    // A point's counts hold from its own score back to the next one.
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
  const x = positionOf(plot.axis, threshold);
  const hit = (_: Distance, at: number): Hit => {
    const point = pointNear(plot, at, 0.003);
    const { precision, recall, f1 } = ratesOf(point.counts);
    const text = `threshold ${thresholdText(point.threshold)}, F1 ${metricText(f1)}\nprecision ${metricText(precision)}, recall ${metricText(recall)}`;
    return { x: positionOf(plot.axis, point.threshold), y: f1 ?? 0, text, pick: () => control.moveTo(point) };
  };
  return (
    <>
      <Plane
        description="Precision, recall and F1 against the threshold. The slider gives the same numbers."
        xTitle="Threshold"
        yTitle=""
        xTicks={ticks}
        curves={curves}
        markers={RATES.flatMap(([, rate], series): Marker[] =>
          current[rate] === null ? [] : [{ x, y: current[rate], series, size: 4 }],
        )}
        rule={x}
        hit={hit}
        draggable
      />
      <p class="caption centred">
        {RATES.map(([title], series) => (
          <span key={title}>
            <Swatch series={series} line={series === 0 ? 'solid' : 'dashed'} /> {title}
          </span>
        ))}
      </p>
    </>
  );
}

function RocChart({ scene: { current, control, model }, plot }: Props) {
  const { tp, fp } = plot.track;
  const points = useMemo(
    () => Array.from(tp, (found, index) => ({ x: fp[index] / fp[fp.length - 1], y: found / tp[tp.length - 1] })),
    [plot],
  );
  const curves = useMemo((): Curve[] => [{ points, series: model, weight: 'strong', filled: true }], [points, model]);
  if (current.recall === null || current.specificity === null)
    return <p class="hint">The ROC curve needs rows of both classes.</p>;
  const hit = (distance: Distance): Hit => {
    const index = nearest(points, distance);
    const point = pointAt(plot, index);
    const text = `threshold ${thresholdText(point.threshold)}\nrecall ${metricText(points[index].y)}, false-positive rate ${metricText(points[index].x)}`;
    return { ...points[index], text, pick: () => control.moveTo(point) };
  };
  return (
    <>
      <Plane
        description={`The ROC curve, with an area of ${metricText(current.rocAuc)}.`}
        xTitle="False-positive rate"
        yTitle="Recall"
        curves={curves}
        markers={[{ x: 1 - current.specificity, y: current.recall, series: model, size: 5 }]}
        guides={(surface) => paintDiagonal(surface, 'guessing')}
        hit={hit}
        draggable
      />
      <p class="caption centred">With few positives this can look good while precision is poor.</p>
    </>
  );
}

function CalibrationChart({ scene: { current, control, model, sides }, plot, threshold }: Props) {
  const bins = plot.calibration;
  const points = useMemo(() => (bins ?? []).map(({ predicted, observed }) => ({ x: predicted, y: observed })), [bins]);
  const curves = useMemo((): Curve[] => [{ points, series: model, weight: 'faint' }], [points, model]);
  if (!bins)
    return (
      <p class="hint">Calibration, log loss and the Brier score are for probabilities, and these scores are not.</p>
    );
  const asScore = (probability: number) => (plot.sign === 1 ? probability : 1 - probability);
  const guides = (surface: Surface) => {
    paintDiagonal(surface, 'calibrated');
    for (const { predicted, interval } of bins)
      paintLine(
        surface,
        (interval ?? []).map((y) => ({ x: predicted, y })),
        { alpha: 0.8 },
      );
  };
  const hit = (distance: Distance, at: number): Hit => {
    const { x, y } = points[nearest(points, distance)];
    const pick = () => control.moveTo(pointNear(plot, positionOf(plot.axis, asScore(at)), 0.003));
    return { x, y, text: `predicted ${metricText(x)}\nobserved ${metricText(y)}`, pick };
  };
  return (
    <>
      <Plane
        description={`The share of rows that are ${sides.positive} against their predicted probability: ${bins.map(({ predicted, observed }) => `${metricText(observed)} at ${metricText(predicted)}`).join(', ')}.`}
        xTitle="Predicted probability"
        yTitle="Observed share"
        curves={curves}
        markers={points.map((point) => ({ ...point, series: model, size: 3 }))}
        guides={guides}
        rule={asScore(threshold)}
        hit={hit}
        draggable
      />
      <p class="caption centred">
        Log loss {metricText(current.logLoss)}, Brier score {metricText(current.brier)}. Bars are 95% intervals.
      </p>
    </>
  );
}

function paintDiagonal(surface: Surface, meaning: string): void {
  paintLine(
    surface,
    [
      { x: 0, y: 0 },
      { x: 1, y: 1 },
    ],
    { dash: [6, 4] },
  );
  paintText(surface, meaning, { x: 0.72, y: 0.72 }, { dx: 6, dy: 8 });
}
