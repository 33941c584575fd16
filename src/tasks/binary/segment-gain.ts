import { averageOf, type Average } from '../../core/averages';
import { FOLDS, randomFolds } from '../../core/cross-fit';
import { Z_95 } from '../../core/distributions';
import type { Goal } from '../../core/goals';
import { joinRows } from '../../core/partition';
import { negativesFactor } from '../../core/prevalence';
import { forEachRecallStep } from '../../core/recall-steps';
import { LEFT_OUT, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import type { SegmentGain } from '../../shared/policy';
import type { SegmentThresholds } from '../threshold';
import type { ScoredModel } from './scored-model';
import { copyOfRows, rowsBySegment } from './segments';

// What thresholds by segment are worth on rows that they were not tuned on.

export type Flags = (row: number) => boolean;

/** Each fifth of the rows is flagged by thresholds that are tuned on the other four. A fifth that has none flags nothing. */
export function heldOutFlags(scored: ScoredModel, { column, byValue }: SegmentThresholds, goal: Goal): Flags {
  const { truth, model, context } = scored;
  const { values, of } = scored.segmentsOf(column);
  const { groups } = context;
  const foldOfUnit = randomFolds(groups?.count ?? truth.length);
  const foldOf = (row: number) => foldOfUnit[groups ? groups.of[row] : row];
  const bySegment = rowsBySegment(scored, column);
  const all = joinRows(bySegment);
  const lowestFlagged = Array.from({ length: FOLDS }, (_, fold) => {
    const tunedOn = (rows: Int32Array) => {
      const training = rows.filter((row) => foldOf(row) !== fold);
      const tuning = training.length > 0 ? copyOfRows(scored, training).tuned(goal) : undefined;
      return tuning && 'threshold' in tuning ? signedThreshold(model.scores, tuning.threshold) : undefined;
    };
    const shared = tunedOn(all) ?? NaN;
    return bySegment.map((rows, segment) => (byValue.has(values[segment]) ? tunedOn(rows) : undefined) ?? shared);
  });
  return (row) => model.scores.sign * model.scores.values[row] >= lowestFlagged[foldOf(row)][of[row]];
}

/** The metrics of some flags, and their recall beside that of the one threshold that has no more false positives. */
export function gainOf(
  scored: ScoredModel,
  isFlagged: Flags,
  goal: Goal,
): { expected: Average; gain: SegmentGain | undefined } {
  const { truth, sorted, model, context } = scored;
  const { weighting, groups } = context;
  const weightOf = (row: number) => weighting?.values[row] ?? 1;
  const flagged = [0, 0];
  for (let row = 0; row < truth.length; row++)
    if (truth[row] !== LEFT_OUT && isFlagged(row)) flagged[truth[row]] += weightOf(row);
  const [fp, tp] = flagged;
  const positives = sorted.positives.total;
  const expected = averageOf({ tp, fp: fp * negativesFactor(sorted, goal.prevalence), fn: positives - tp });
  if (positives === 0) return { expected, gain: undefined };

  const shared = { signedScore: NaN, tp: 0 };
  forEachRecallStep(sorted, (signedScore, stepTp, stepFp) => {
    if (stepFp <= fp * (1 + 1e-12)) Object.assign(shared, { signedScore, tp: stepTp });
  });
  // The difference in true positives varies as the sum of each independent unit's own difference, squared.
  const byUnit = new Map<number, number>();
  for (let row = 0; row < truth.length; row++) {
    const change = Number(isFlagged(row)) - Number(model.scores.sign * model.scores.values[row] >= shared.signedScore);
    if (truth[row] !== POSITIVE || change === 0) continue;
    const [unit, repeats] = groups ? [groups.of[row], 1] : [row, weighting?.counts?.[row] ?? 1];
    byUnit.set(unit, (byUnit.get(unit) ?? 0) + (change * weightOf(row)) / Math.sqrt(repeats));
  }
  const variance = [...byUnit.values()].reduce((sum, change) => sum + change ** 2, 0);
  const isClear = tp - shared.tp > Z_95 * Math.sqrt(variance);
  return { expected, gain: { recall: tp / positives, sharedRecall: shared.tp / positives, isClear } };
}
