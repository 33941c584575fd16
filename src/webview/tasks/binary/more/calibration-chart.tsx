import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../../core/axis';
import type { CalibrationBin } from '../../../../core/probabilities';
import { miscalibrationText } from '../../../../shared/calibration';
import { metricText, percentText } from '../../../../shared/text';
import { paintDiagonal } from '../../../chart/guides';
import { LineChart, type Hit } from '../../../chart/line-chart';
import type { Curve, Tick } from '../../../chart/options';
import { paintLine, type Surface } from '../../../chart/paint';
import { nearest, type Distance } from '../../../chart/points';
import { pointNear } from '../../../threshold/operating-point';
import type { ScoredViewModel } from '../view-model';

/** The share of positives among the rows of each predicted probability. */
export function CalibrationChart({ viewModel, plot, threshold }: ScoredViewModel) {
  const { current, control, model, classNames } = viewModel;
  const bins = plot.calibration;
  const scale = useMemo(() => scaleOf(bins ?? []), [bins]);
  const points = useMemo(
    () => (bins ?? []).map(({ predicted, observed }) => ({ x: scale.place(predicted), y: scale.place(observed) })),
    [bins],
  );
  const curves = useMemo((): Curve[] => [{ points, series: model, weight: 'faint' }], [points, model]);
  if (!bins)
    return (
      <p class="hint">Calibration, log loss and the Brier score are for probabilities, and these scores are not.</p>
    );
  const asScore = (probability: number) => (plot.sign === 1 ? probability : 1 - probability);
  const guides = (surface: Surface) => {
    paintDiagonal(surface, 'calibrated');
    for (const { predicted, interval } of bins) {
      const ends = (interval ?? []).map((y) => ({ x: scale.place(predicted), y: scale.place(y) }));
      paintLine(surface, ends, { alpha: 0.8 });
    }
  };
  const hit = (distance: Distance, at: number): Hit => {
    const index = nearest(points, distance);
    const { predicted, observed } = bins[index];
    const pick = () => control.moveTo(pointNear(plot, positionOf(plot.axis, asScore(scale.shareAt(at))), 0.003));
    return { ...points[index], text: `predicted ${percentText(predicted)}\nobserved ${percentText(observed)}`, pick };
  };
  return (
    <>
      <LineChart
        description={`The share of rows that are ${classNames.positive} against their predicted probability: ${bins.map(({ predicted, observed }) => `${metricText(observed)} at ${metricText(predicted)}`).join(', ')}.`}
        xTitle="Predicted probability"
        yTitle="Observed share"
        curves={curves}
        markers={points.map((point) => ({ ...point, series: model, size: 3 }))}
        guides={guides}
        rule={scale.place(asScore(threshold))}
        xTicks={scale.ticks}
        yTicks={scale.ticks}
        hit={hit}
        draggable
      />
      <p class="caption centred">
        Log loss {metricText(current.logLoss)}, Brier score {metricText(current.brier)}.{' '}
        {bins.some(({ interval }) => interval) && 'Bars are 95% intervals.'} {miscalibrationText(current, plot.sign)}
      </p>
    </>
  );
}

/** Where most bins have small probabilities, both axes are logarithmic. A share of 0 then lies on the edge. */
function scaleOf(bins: readonly CalibrationBin[]) {
  const low = bins.filter(({ predicted }) => predicted < 0.05);
  if (low.length * 3 <= bins.length || bins.filter(({ predicted }) => predicted > 0.5).length * 5 > bins.length)
    return { place: (share: number) => share, shareAt: (at: number) => at, ticks: undefined };
  const decades = Math.min(4, Math.max(2, Math.ceil(-Math.log10(low[0].predicted))));
  return {
    place: (share: number) => Math.max(0, 1 + Math.log10(Math.max(0, share)) / decades),
    shareAt: (at: number) => 10 ** ((at - 1) * decades),
    ticks: Array.from({ length: decades + 1 }, (_, step): Tick => ({
      at: step / decades,
      text: `${10 ** (step + 2) / 10 ** decades}%`,
    })),
  };
}
