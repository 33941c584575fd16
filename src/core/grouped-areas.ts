import { inBlocks } from './blocks';
import { areasOf } from './curve';
import { logitInterval, sizesBySide, type Groups } from './groups';
import { influencesOf, type ModelSteps } from './influence';
import { marginOfError } from './leverage';
import { recallStepOfEachRow, recallStepsOf, type RecallSteps } from './recall-steps';
import { LEFT_OUT, NEGATIVE, POSITIVE, type SortedScores } from './sorted-scores';
import type { Interval } from './wilson';

/** With more recall steps than this, neighbouring ones share a bin, so that the rows' lookups stay in the processor's cache. */
const MAX_EXACT_STEPS = 20_000;
/** A bin of several steps holds at most this share of a class's rows above it, and of those below it. */
const BIN_SHARE = 1 / 128;

/** The intervals of average precision and ROC AUC, from the influence of each whole group. */
export function groupedAreaIntervals(
  truth: Uint8Array,
  { scores, sorted }: Pick<ModelSteps, 'scores' | 'sorted'>,
  groups: Groups,
  weights: Float64Array | undefined,
): Record<'averagePrecision' | 'rocAuc', Interval> {
  const { averagePrecision, rocAuc } = areasOf(sorted);
  if (rocAuc === null) return { averagePrecision: null, rocAuc: null };
  const steps = recallStepsOf(sorted);
  const lastSteps = lastStepOfEachBin(steps, sorted);
  const influences = meanInfluences(steps, sorted, lastSteps, rocAuc);
  const signedScores = Float64Array.from(lastSteps, (step) => steps.signedScores[step]);
  const binOf = recallStepOfEachRow({ signedScores }, truth, scores);
  const lowestScores = Float64Array.from([...signedScores, NaN]);

  const [{ values, sign }, { of, count }] = [scores, groups];
  const sums = new Float64Array(2 * count);
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (truth[row] === LEFT_OUT) continue;
      const cell = cellOf(binOf[row], truth[row], sign * values[row] === lowestScores[binOf[row]]);
      const weight = weights ? weights[row] : 1;
      sums[2 * of[row]] += weight * influences[2 * cell];
      sums[2 * of[row] + 1] += weight * influences[2 * cell + 1];
    }
  });
  const sizes = sizesBySide(truth, groups, weights);
  const [onPrecision, onRoc] = [0, 1].map((area) => new Float64Array(count).map((_, group) => sums[2 * group + area]));
  return {
    averagePrecision: logitInterval(averagePrecision, marginOfError(onPrecision, sizes, 'heavy')),
    rocAuc: logitInterval(rocAuc, marginOfError(onRoc, sizes, 'light')),
  };
}

/** The rows of a bin are divided by their class, and by whether they have the bin's lowest score, where many may tie. */
function cellOf(bin: number, side: number, isLowest: boolean): number {
  return 4 * bin + 2 * side + (isLowest ? 1 : 0);
}

function lastStepOfEachBin({ tp, fp }: RecallSteps, { positives, negatives }: SortedScores): number[] {
  if (tp.length <= MAX_EXACT_STEPS) return [...tp.keys()];
  const lastSteps = [0];
  const isTooWide = (counts: Float64Array, total: number, step: number) => {
    const before = counts[lastSteps[lastSteps.length - 1]];
    return counts[step] - before > BIN_SHARE * Math.min(before, total - counts[step]);
  };
  for (let step = 1; step < tp.length; step++)
    if (step === tp.length - 1 || isTooWide(tp, positives.total, step + 1) || isTooWide(fp, negatives.total, step + 1))
      lastSteps.push(step);
  return lastSteps;
}

/** For each cell, its rows' mean influence on average precision and then on ROC AUC. Means keep each sum over all rows at 0. */
function meanInfluences(
  steps: RecallSteps,
  sorted: SortedScores,
  lastSteps: readonly number[],
  rocAuc: number,
): Float64Array {
  const { tp, fp, fpAbove } = steps;
  const { bySide } = influencesOf({ steps, sorted });
  const totals = [sorted.negatives.total, sorted.positives.total];
  const weights = new Float64Array(4 * (lastSteps.length + 1));
  const sums = new Float64Array(2 * weights.length);
  // A row's placement is the share of the other class that it is correctly ordered against.
  const add = (cell: number, side: number, step: number, weight: number, placement: number) => {
    weights[cell] += weight;
    sums[2 * cell] += weight * bySide[side][step];
    sums[2 * cell + 1] += (weight * (placement - rocAuc)) / totals[side];
  };
  for (let step = 0, bin = 0; step < tp.length; step++) {
    const isLowest = step === lastSteps[bin];
    const tpAbove = step > 0 ? tp[step - 1] : 0;
    const untied = fpAbove[step] - (step > 0 ? fp[step - 1] : 0);
    add(cellOf(bin, NEGATIVE, false), NEGATIVE, step, untied, tpAbove / totals[POSITIVE]);
    const tied = fp[step] - fpAbove[step];
    const found = tp[step] - tpAbove;
    add(cellOf(bin, NEGATIVE, isLowest), NEGATIVE, step, tied, (tpAbove + tp[step]) / 2 / totals[POSITIVE]);
    add(cellOf(bin, POSITIVE, isLowest), POSITIVE, step, found, 1 - (fp[step] + fpAbove[step]) / 2 / totals[NEGATIVE]);
    if (isLowest) bin++;
  }
  add(cellOf(lastSteps.length, NEGATIVE, false), NEGATIVE, tp.length, 1, 1);
  return sums.map((sum, index) => sum / weights[index >> 1] || 0);
}
