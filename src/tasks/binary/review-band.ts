import { countByDay, onBusyDay, thresholdWithin } from '../../core/capacity';
import { ratio, sumOf, type Metric } from '../../core/counts';
import type { Goal } from '../../core/goals';
import { forEachRecallStep } from '../../core/recall-steps';
import { thresholdFor } from '../../core/sorted-scores';
import type { DailyVolume, DailyVolumes, ReviewResult } from '../../shared/policy';
import type { Threshold } from '../threshold';
import { asOneDay } from './arrivals';
import { ScoredModel } from './scored-model';

// The rows from a lower threshold up to a model's own, which go to a person.

/**
 * The band's lower end for a goal. A capacity limits the band's own rows. Any other goal is for the flagged and the reviewed
 * rows together, and the band is empty if the flagged ones meet it alone.
 */
export function tuneBand(
  scored: ScoredModel,
  upper: Threshold,
  goal: Goal,
): { threshold: number } | { reachable: Metric } {
  const { truth, model, context } = scored;
  const isFlagged = scored.flagsAt(upper);
  const empty = { threshold: strictest(scored, upper) };
  if (goal.kind === 'top' || goal.kind === 'top-per-day') {
    const arrivals = goal.kind === 'top' ? asOneDay(truth, scored.unlabelled, context) : scored.arrivals();
    if (!arrivals) return { reachable: null };
    const dayOf = arrivals.dayOf.map((day, row) => (isFlagged(row) ? -1 : day));
    const tuning = thresholdWithin(goal.target, model.scores, { ...arrivals, dayOf });
    return 'reachable' in tuning && tuning.reachable === 0 ? empty : tuning;
  }
  // With segments, a flagged row counts as taken whatever the band's end is.
  const { sign, values } = model.scores;
  const raised = () => ({
    ...model,
    scores: { ...model.scores, values: values.map((value, row) => (isFlagged(row) ? sign * Infinity : value)) },
  });
  const joint = upper.segments ? new ScoredModel(truth, raised(), context) : scored;
  const tuning = joint.tuned(goal);
  if (!('threshold' in tuning)) return tuning;
  const threshold =
    goal.kind === 'recall' && goal.confidence === undefined ? firstWithRecall(joint, goal.target) : tuning.threshold;
  return sign * threshold < sign * empty.threshold ? { threshold } : empty;
}

/** Whether the band's lower end lies beyond every threshold of the model. */
export function isUpsideDown(scored: ScoredModel, upper: Threshold, lower: Threshold): boolean {
  const { sign } = scored.model.scores;
  return sign * lower.value > sign * strictest(scored, upper);
}

export function reviewResult(scored: ScoredModel, upper: Threshold, lower: Threshold): ReviewResult {
  const joint = jointThreshold(scored, upper, lower);
  const [flagged, taken] = [scored.counts(upper), scored.counts(joint)];
  const positives = taken.tp - flagged.tp;
  return {
    threshold: lower.value,
    thresholdSource: lower.source,
    goal: lower.goal,
    rows: positives + taken.fp - flagged.fp,
    positives,
    recall: scored.unknownCells(joint) ? null : ratio(taken.tp, taken.tp + taken.fn),
  };
}

/** Returns a function that says whether a row is in the band. */
export function bandTest(scored: ScoredModel, upper: Threshold, lower: Threshold): (row: number) => boolean {
  const [isFlagged, reaches] = [scored.flagsAt(upper), scored.flagsAt(lower)];
  return (row) => reaches(row) && !isFlagged(row);
}

/** `undefined` where no row has a date. */
export function dailyVolumes(
  scored: ScoredModel,
  upper: Threshold,
  lower: Threshold | undefined,
): DailyVolumes | undefined {
  const [arrivals, { calendar }] = [scored.arrivals(), scored.context];
  if (!arrivals || !calendar || 'whyNone' in calendar) return undefined;
  const volumeOf = (passes: (row: number) => boolean): DailyVolume => {
    const byDay = countByDay(arrivals, passes);
    return {
      mean: sumOf([...byDay]) / byDay.length,
      busy: onBusyDay(byDay),
      max: byDay.reduce((a, b) => Math.max(a, b)),
    };
  };
  const [isFlagged, isReviewed] = [scored.flagsAt(upper), lower && bandTest(scored, upper, lower)];
  return {
    column: calendar.column,
    days: arrivals.days,
    flagged: volumeOf(isFlagged),
    reviewed: isReviewed && volumeOf(isReviewed),
    passed: volumeOf((row) => !isFlagged(row) && !isReviewed?.(row)),
  };
}

/** The threshold that takes the flagged and the reviewed rows. A segment's own may lie below the band. */
function jointThreshold({ model: { scores } }: ScoredModel, upper: Threshold, lower: Threshold): Threshold {
  const looser = (value: number) => (scores.sign * value < scores.sign * lower.value ? value : lower.value);
  const { segments } = upper;
  const byValue = new Map([...(segments?.byValue ?? [])].map(([value, threshold]) => [value, looser(threshold)]));
  return { ...lower, value: looser(upper.value), segments: segments && { column: segments.column, byValue } };
}

/** A band that starts here is empty. */
export function strictest({ model: { scores } }: ScoredModel, { value, segments }: Threshold): number {
  return [...(segments?.byValue.values() ?? [])].reduce((a, b) => (scores.sign * a >= scores.sign * b ? a : b), value);
}

/** The usual goal of recall would go on while precision rises, and so make the band larger than it must be. */
function firstWithRecall({ sorted }: ScoredModel, target: number): number {
  let highest = -Infinity;
  forEachRecallStep(sorted, (signedScore, tp) => {
    if (tp / sorted.positives.total >= target - 1e-14) highest = Math.max(highest, signedScore);
  });
  return thresholdFor(sorted, highest);
}
