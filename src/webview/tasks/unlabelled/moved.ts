// The volumes at other thresholds, from the sampled curve alone. Only the engine can count by day, so that is left out.
import type { UnlabelledModelResult } from '../../../shared/result';
import type { ModelPlot } from '../../../shared/view';
import { bandEndOf, bandFrom, type PolicyModel } from '../../threshold/band';
import type { OperatingPoint } from '../../threshold/operating-point';

/** The volumes as the plot counts them: as if every row were positive. */
export function asPolicyModel(model: UnlabelledModelResult): PolicyModel {
  const { flagged, reviewed = 0, passed, review } = model;
  const counts = { tp: flagged, fp: 0, fn: reviewed + passed, tn: 0 };
  return { ...model, ...counts, review: review && { ...review, positives: review.rows } };
}

/** A model's volumes with one threshold for all rows. */
export function movedTo(
  model: UnlabelledModelResult,
  { threshold, counts: { tp, fn } }: OperatingPoint,
  plot: ModelPlot,
): UnlabelledModelResult {
  const moved: UnlabelledModelResult = {
    ...model,
    threshold,
    thresholdSource: 'given',
    goal: undefined,
    flagged: tp,
    reviewed: undefined,
    passed: fn,
    flagRate: tp / (tp + fn),
    intervals: { flagRate: null },
    review: undefined,
    perDay: undefined,
    thresholdBy: undefined,
    segments: undefined,
  };
  const end = bandEndOf(asPolicyModel(model), plot);
  return end ? withBandFrom(moved, plot, end) : moved;
}

/** A model's volumes with its band's end at another point. They stay as they are where only the engine can count the band. */
export function withBandFrom(
  model: UnlabelledModelResult,
  plot: ModelPlot,
  end: OperatingPoint,
): UnlabelledModelResult {
  const band = bandFrom(asPolicyModel(model), plot, end);
  if (!band) return model;
  return {
    ...model,
    reviewed: band.rows,
    passed: model.passed + (model.reviewed ?? 0) - band.rows,
    review: { ...band, positives: null, recall: null },
    perDay: undefined,
  };
}
