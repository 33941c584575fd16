import { binomialTail, tForTail, zForTail } from '../distributions';
import { type Groups } from '../groups';
import { weightedShare } from '../weighted-share';
import type { RowWeights } from './bootstrap';

/** The share of some rows that are flagged. */
export interface Rate {
  readonly share: number;
  /** The number of independent rows that would give it the same variance. */
  readonly size: number;
  /** Set with groups: the degrees of freedom of the variance. */
  readonly degrees?: number;
}

export function rateOf(
  isFlagged: (row: number) => boolean,
  rows: Int32Array,
  weights: RowWeights | undefined,
  groups: Groups | undefined,
): Rate {
  const { share, size, degrees } = weightedShare((row) => Number(isFlagged(row)), rows, weights, groups);
  return { share, size, degrees };
}

/**
 * The level for each of several tests, so that at most 5% of the unchanged files get any finding. It divides 4%, because
 * the variances of weights and groups are only estimates.
 */
export function levelAmong(tests: number): number {
  return 0.04 / tests;
}

/**
 * The two-sided p-value of a difference between the rates of two separate sets of rows. Given all flagged rows, the number
 * on one side is tested against that side's share of the rows, which holds for rare flags too. `alpha` is the level at
 * which it will be judged.
 */
export function rateChangeP(base: Rate, now: Rate, alpha: number): number {
  const [baseSize, nowSize] = independentSizes([base, now], alpha);
  const pooled = (base.share * baseSize + now.share * nowSize) / (baseSize + nowSize);
  if (!(pooled > 0 && pooled < 1)) return 1;
  // It counts the rarer outcome. The divisor gives the binomial the variance of drawing without replacement.
  const countOf = (share: number, size: number) =>
    ((pooled <= 0.5 ? share : 1 - share) * size) / Math.max(pooled, 1 - pooled);
  const [before, after] = [countOf(base.share, baseSize), countOf(now.share, nowSize)];
  const tail = (count: number, size: number) => binomialTail(before + after, size / (baseSize + nowSize), count);
  return Math.min(1, 2 * Math.min(tail(before, baseSize), tail(after, nowSize)));
}

/** A variance that is estimated from few groups is uncertain, so their sizes shrink by as much as Student's t exceeds z. */
function independentSizes(rates: readonly Rate[], alpha: number): number[] {
  const total = Math.floor(rates.reduce((sum, { degrees = 0 }) => sum + degrees, 0));
  return rates.map(({ size, degrees }) => {
    if (degrees === undefined) return size;
    return degrees >= 1 ? size * (zForTail(alpha) / tForTail(alpha, total)) ** 2 : 0;
  });
}
