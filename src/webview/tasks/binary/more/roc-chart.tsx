import { useMemo } from 'preact/hooks';
import { metricText, thresholdText } from '../../../../shared/text';
import { paintDiagonal } from '../../../chart/guides';
import { LineChart, type Hit } from '../../../chart/line-chart';
import type { Curve } from '../../../chart/options';
import { nearest, type Distance } from '../../../chart/points';
import { pointAt } from '../../../threshold/operating-point';
import type { ScoredViewModel } from '../view-model';

/** Recall against the false-positive rate. */
export function RocChart({ viewModel: { current, control, model }, plot }: ScoredViewModel) {
  const { tp, fp } = plot.curve;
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
      <LineChart
        description={`The ROC curve, with an area of ${metricText(current.rocAuc)}.`}
        xTitle="False-positive rate"
        yTitle="Recall"
        curves={curves}
        markers={[{ x: 1 - current.specificity, y: current.recall, series: model, size: 5 }]}
        guides={(surface) => paintDiagonal(surface, 'guessing')}
        hit={hit}
        draggable
      />
      <p class="caption centred">
        <span>
          ROC AUC <strong>{metricText(current.rocAuc)}</strong>.
        </span>{' '}
        With few positives this can look good while precision is poor.
      </p>
    </>
  );
}
