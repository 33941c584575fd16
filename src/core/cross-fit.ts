import { averageOf, type Average } from './averages';
import { tune, type PlainGoal } from './goals';
import type { Groups } from './groups';
import { negativesFactor } from './prevalence';
import { binomialDraw, seededRandom } from './random';
import {
  countsAt,
  LEFT_OUT,
  sortScores,
  thresholdFor,
  weightFrom,
  type Scores,
  type Side,
  type SortedScores,
} from './sorted-scores';
import type { UnitWeights } from './weighted-intervals';

export const FOLDS = 5;

/**
 * Estimates how a tuned goal performs on unseen rows: each fifth of the rows is scored at the threshold tuned on the
 * other four. Returns `null` if the goal is unreachable in most folds. Pass `units` if the weights are not counts.
 */
export function expectedOnNewData(
  sorted: SortedScores,
  goal: PlainGoal,
  units?: UnitWeights,
  withoutFold = rowFolds(sorted, units === undefined),
): Average | null {
  const heldOut = { tp: 0, fp: 0, fn: 0 };
  const scaled = goal.kind === 'top' ? { ...goal, target: (goal.target * (FOLDS - 1)) / FOLDS } : goal;
  let reached = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const training = withoutFold(fold);
    if (training.positives.total + training.negatives.total === 0) continue;
    const tuning = tune(training, scaled, units);
    if (!('signedScore' in tuning)) continue;
    const threshold = thresholdFor(training, tuning.signedScore);
    const [all, seen] = [countsAt(sorted, threshold), countsAt(training, threshold)];
    for (const cell of ['tp', 'fp', 'fn'] as const) heldOut[cell] += Math.max(0, all[cell] - seen[cell]);
    reached++;
  }
  return reached > FOLDS / 2
    ? averageOf({ ...heldOut, fp: heldOut.fp * negativesFactor(sorted, goal.prevalence) })
    : null;
}

/** Gives the rows that are not in a fold. */
type WithoutFold = (fold: number) => SortedScores;

/** Folds that keep each group whole. Each call sorts the rows again. */
export function groupFolds(
  truth: Uint8Array,
  scores: Scores,
  { of, count }: Groups,
  weights?: Float64Array,
): WithoutFold {
  const foldOf = randomFolds(count);
  return (fold) =>
    sortScores(
      truth.map((side, row) => (foldOf[of[row]] === fold ? LEFT_OUT : side)),
      scores,
      weights,
    );
}

/** A fold for each of so many units, in equal numbers. It is the same on each call. */
export function randomFolds(count: number): Uint8Array {
  const random = seededRandom(1);
  const foldOf = new Uint8Array(count).map((_, unit) => unit % FOLDS);
  for (let unit = count - 1; unit > 0; unit--) {
    const other = Math.floor(random() * (unit + 1));
    [foldOf[unit], foldOf[other]] = [foldOf[other], foldOf[unit]];
  }
  return foldOf;
}

function rowFolds(sorted: SortedScores, counted: boolean): WithoutFold {
  return (fold) => ({
    ...sorted,
    positives: sideWithoutFold(sorted.positives, fold, 1, counted),
    negatives: sideWithoutFold(sorted.negatives, fold, 2, counted),
  });
}

/**
 * Folds are drawn over the sorted rows, one group of tied scores at a time. They therefore depend neither on the file's
 * order nor on whether equal rows are repeated or given as a count. Each call repeats the same draws.
 */
function sideWithoutFold(side: Side, fold: number, seed: number, counted: boolean): Side {
  const random = seededRandom(seed);
  const { signedScores } = side;
  const kept = new Float64Array(signedScores.length);
  const weights = new Float64Array(signedScores.length + 1);
  let length = 0;
  for (let start = 0, end = 0; start < signedScores.length; start = end) {
    while (end < signedScores.length && signedScores[end] === signedScores[start]) end++;
    const weight = weightFrom(side, start) - weightFrom(side, end);
    const rows = counted ? weight : end - start;
    const rest = rows - rowsInFold(random, rows, fold);
    if (rest === 0) continue;
    kept[length] = signedScores[start];
    weights[length++] = counted ? rest : (weight * rest) / rows;
  }
  for (let i = length - 1; i >= 0; i--) weights[i] += weights[i + 1];
  return { signedScores: kept.subarray(0, length), weightFrom: weights.subarray(0, length + 1), total: weights[0] };
}

function rowsInFold(random: () => number, rows: number, fold: number): number {
  if (rows === 1) return Math.floor(random() * FOLDS) === fold ? 1 : 0;
  let found = 0;
  for (let each = 0, left = rows; each < FOLDS; each++) {
    const drawn = binomialDraw(random, left, 1 / (FOLDS - each));
    if (each === fold) found = drawn;
    left -= drawn;
  }
  return found;
}
