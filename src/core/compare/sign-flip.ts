import { twoSidedNormalTail } from '../distributions';
import type { Groups } from '../groups';
import type { RowWeights } from './bootstrap';

// One-sided paired tests that take one pass over the rows, and no random draws.

/** A metric that is the sum of the rows' parts over the sum of their wholes. */
export interface RowRatio {
  partOf(row: number): number;
  wholeOf(row: number): number;
}

export interface SampledRows {
  readonly rows: Int32Array;
  readonly weights: RowWeights | undefined;
  readonly groups: Groups | undefined;
}

/**
 * The chance that equally good models give a sum of gains this low. Swapping their predictions on a row or a group would
 * flip the sign of its gain, so the sum is nearly normal around 0, and its variance is the sum of the squared gains.
 */
export function signFlipP({ rows, weights, groups }: SampledRows, gainOf: (row: number) => number): number {
  const byGroup = new Float64Array(groups?.count ?? 0);
  let [sum, variance] = [0, 0];
  for (const row of rows) {
    const gain = gainOf(row);
    const weighted = gain * (weights ? weights.values[row] : 1);
    sum += weighted;
    if (groups) byGroup[groups.of[row]] += weighted;
    else variance += gain * gain * (weights ? weights.squares[row] : 1);
  }
  for (const gain of byGroup) variance += gain * gain;
  return sum < 0 ? twoSidedNormalTail(sum / Math.sqrt(variance)) / 2 : 1;
}

/**
 * Both models' ratios, and the chance of so large a fall. A row gains its change in part, less its change in whole times the
 * ratio of both models together. No swap changes that ratio, and the gains add up to the sign of the difference.
 */
export function ratioFall(sampled: SampledRows, [base, candidate]: readonly RowRatio[]) {
  const total = (valueOf: (row: number) => number) =>
    sampled.rows.reduce((sum, row) => sum + valueOf(row) * (sampled.weights?.values[row] ?? 1), 0);
  const [before, after] = [base, candidate].map((ratio) => ({
    part: total((row) => ratio.partOf(row)),
    whole: total((row) => ratio.wholeOf(row)),
  }));
  const pooled = (before.part + after.part) / (before.whole + after.whole);
  const gainOf = (row: number) =>
    candidate.partOf(row) - base.partOf(row) - pooled * (candidate.wholeOf(row) - base.wholeOf(row));
  return { base: before.part / before.whole, candidate: after.part / after.whole, p: signFlipP(sampled, gainOf) };
}
