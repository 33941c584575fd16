import { positionOf } from '../../core/axis';
import { ratio, type Counts } from '../../core/counts';
import type { ReviewResult } from '../../shared/policy';
import type { ModelThresholds } from '../../shared/policy-text';
import type { BinaryModelResult } from '../../shared/result';
import type { ModelPlot } from '../../shared/view';
import { indexFor, pointAt, pointFor, pointNear, type OperatingPoint } from './operating-point';

// A review band's counts are the difference between two points of the sampled curve, so either end moves without the engine.

/** What a model needs in order to have a band and segments. */
export type PolicyModel = Counts &
  Pick<BinaryModelResult, 'threshold' | 'thresholdSource' | 'review' | 'unknownCells'> &
  Pick<ModelThresholds, 'segments'>;

/** Whether the first threshold flags more than the second. */
export function isLooser({ sign }: Pick<ModelPlot, 'sign'>, threshold: number, other: number): boolean {
  return sign * threshold < sign * other;
}

/** The counts if the reviewed rows were flagged too. */
export function withReviewed({ tp, fp, fn, tn }: Counts, { rows, positives }: ReviewResult): Counts {
  const negatives = rows - positives;
  return { tp: tp + positives, fp: fp + negatives, fn: fn - positives, tn: tn - negatives };
}

/** The curve's point at the band's end. Where a segment's threshold hides its counts, it is the nearest sampled point. */
export function bandEndOf(model: PolicyModel, plot: ModelPlot): OperatingPoint | undefined {
  const { review } = model;
  if (!review) return undefined;
  const { threshold } = review;
  if (!cutsSegment(model, plot, threshold)) return { threshold, counts: withReviewed(model, review) };
  return pointFor(plot, threshold) ?? pointAt(plot, indexFor(plot, threshold));
}

/**
 * Where the slider has the threshold's handle. A band may start beyond the shared threshold, and then has rows only in the
 * stricter segments. The handle is then at the strictest of them, so that the band lies between the two handles.
 */
export function flaggedFrom(
  plot: ModelPlot,
  threshold: number,
  bandEnd: number | undefined,
  segments: PolicyModel['segments'] = [],
): number {
  if (bandEnd === undefined || !isLooser(plot, threshold, bandEnd)) return threshold;
  return segments.reduce(
    (strictest, segment) => (isLooser(plot, strictest, segment.threshold) ? segment.threshold : strictest),
    threshold,
  );
}

/** The band from `end` up to a model's thresholds. It is `undefined` where only the engine can count it. */
export function bandFrom(model: PolicyModel, plot: ModelPlot, end: OperatingPoint): ReviewResult | undefined {
  const { threshold, tp, fp, fn } = model;
  if (threshold === null || cutsSegment(model, plot, end.threshold)) return undefined;
  const isEmpty = !model.segments && !isLooser(plot, end.threshold, threshold);
  const taken = isEmpty ? model : end.counts;
  return {
    threshold: isEmpty ? threshold : end.threshold,
    thresholdSource: 'given',
    rows: taken.tp - tp + (taken.fp - fp),
    positives: taken.tp - tp,
    recall: model.unknownCells ? null : ratio(taken.tp, tp + fn),
  };
}

/** A new band ends at a round score, and holds about half of the positives that the threshold misses. */
export function startingBandEnd(plot: ModelPlot, threshold: number): number {
  const { tp, thresholds } = plot.curve;
  const [from, last] = [indexFor(plot, threshold), tp.length - 1];
  const half = tp.findIndex((found, index) => index > from && found >= (tp[from] + tp[last]) / 2);
  const exact = thresholds[half < 0 ? last : half];
  const round = pointNear(plot, positionOf(plot.axis, exact), 0.01).threshold;
  return [round, exact].find((end) => isLooser(plot, end, threshold)) ?? threshold;
}

/** Whether some segment flags rows beyond this end of the band. */
function cutsSegment({ segments = [] }: PolicyModel, plot: ModelPlot, end: number): boolean {
  return segments.some(({ threshold }) => isLooser(plot, threshold, end));
}
