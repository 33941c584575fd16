import { axisOf, histogramOf } from '../core/axis';
import { bestFSignedScore } from '../core/curve';
import { sampleCurve } from '../core/sampled-curve';
import { thresholdFor, type SortedScores } from '../core/sorted-scores';
import type { ModelPlot } from '../shared/view';

/** What the panel needs to draw a model's curve and move its threshold. */
export function plotOf(sorted: SortedScores, calibration: ModelPlot['calibration'] = null): ModelPlot {
  const { sign, type } = sorted;
  const axis = axisOf(sorted);
  const bestF1Threshold = thresholdFor(sorted, bestFSignedScore(sorted, 1));
  const [curve, histogram] = [sampleCurve(sorted, axis), histogramOf(sorted, axis)];
  return { curve, axis, histogram, calibration, bestF1Threshold, sign, type };
}
