import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../../core/axis';
import { metricText } from '../../../../shared/text';
import { paintDiagonal } from '../../../chart/guides';
import { LineChart, type Hit } from '../../../chart/line-chart';
import type { Curve } from '../../../chart/options';
import { paintLine, type Surface } from '../../../chart/paint';
import { nearest, type Distance } from '../../../chart/points';
import { pointNear } from '../operating-point';
import type { ScoredViewModel } from '../view-model';

/** The share of positives among the rows of each predicted probability. */
export function CalibrationChart({
  viewModel: { current, control, model, classNames },
  plot,
  threshold,
}: ScoredViewModel) {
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
      <LineChart
        description={`The share of rows that are ${classNames.positive} against their predicted probability: ${bins.map(({ predicted, observed }) => `${metricText(observed)} at ${metricText(predicted)}`).join(', ')}.`}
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
