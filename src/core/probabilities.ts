import type { FloatType } from './floats';
import { wilson, type Interval } from './intervals';
import { weightFrom, type Ranking, type Side } from './ranking';

// Metrics that read a score as the probability of the positive class: 1 minus the score, where lower is positive.

export interface Losses {
  readonly logLoss: number;
  readonly brier: number;
}

export interface CalibrationBin {
  /** The mean probability, and the share of the rows that are in fact positive. */
  readonly predicted: number;
  readonly observed: number;
  readonly interval: Interval;
}

/** scikit-learn clips probabilities this far from 0 and 1. */
const EPSILON: Readonly<Record<FloatType, number>> = { float64: 2 ** -52, float32: 2 ** -23, float16: 2 ** -10 };

export function lossesOf({ positives, negatives, sign, type }: Ranking): Losses {
  const offset = sign === 1 ? 0 : 1;
  const own = sumLosses(positives, offset, 1, EPSILON[type]);
  const other = sumLosses(negatives, 1 - offset, -1, EPSILON[type]);
  const total = positives.total + negatives.total;
  return { logLoss: (own.logLoss + other.logLoss) / total, brier: (own.brier + other.brier) / total };
}

/** About the cube root of `rows` bins, at most 20, of equal weight. A tie is never split, so there may be fewer. */
export function calibrationOf(ranking: Ranking, rows: number): CalibrationBin[] {
  const total = ranking.positives.total + ranking.negatives.total;
  const count = Math.max(1, Math.min(20, Math.round(Math.cbrt(rows))));
  const bins: CalibrationBin[] = [];
  const walk = { p: ranking.positives.levels.length, n: ranking.negatives.levels.length, flagged: 0 };
  for (let startTp = 0, next = 1; walk.p > 0 || walk.n > 0;) {
    const start = walk.flagged;
    const least = ((total * next) / count) * (1 - 1e-12);
    const sum = sumProbabilities(ranking, walk, least);
    if (walk.flagged < least) break;
    const tp = weightFrom(ranking.positives, walk.p);
    const weight = walk.flagged - start;
    const observed = (tp - startTp) / weight;
    bins.push({ predicted: sum / weight, observed, interval: wilson(observed, (weight * rows) / total) });
    startTp = tp;
    next = Math.floor((walk.flagged / total) * count + 1e-9) + 1;
  }
  return bins.reverse();
}

/**
 * Walks down the operating points until a weight of `least` is flagged, and sums the probabilities passed. It is
 * `forEachPoint` written out, because a call for each of millions of points takes several times as long as the sum.
 */
function sumProbabilities(
  { positives, negatives, sign }: Ranking,
  walk: Record<'p' | 'n' | 'flagged', number>,
  least: number,
): number {
  const high = positives.levels;
  const low = negatives.levels;
  const offset = sign === 1 ? 0 : 1;
  let { p, n, flagged } = walk;
  let sum = 0;
  do {
    if (!negatives.weightFrom) {
      // Most points are one negative above the next positive. The last such point of a bin is left to the step below.
      const nextPositive = p > 0 ? high[p - 1] : -Infinity;
      const stop = Math.max(1, n - Math.floor(least - flagged) + 1) | 0;
      const from = n;
      for (; n > stop && low[n - 1] > nextPositive && low[n - 1] > low[n - 2]; n--)
        sum += clamped(offset + low[n - 1], 0, 1);
      flagged += from - n;
    }
    const level = p === 0 || (n > 0 && low[n - 1] > high[p - 1]) ? low[n - 1] : high[p - 1];
    while (p > 0 && high[p - 1] === level) p--;
    while (n > 0 && low[n - 1] === level) n--;
    const above = flagged;
    flagged = weightFrom(positives, p) + weightFrom(negatives, n);
    sum += (flagged - above) * clamped(offset + level, 0, 1);
  } while (flagged < least && (p > 0 || n > 0));
  walk.flagged = flagged;
  walk.p = p;
  walk.n = n;
  return sum;
}

/** One logarithm of a product serves many rows. The product is flushed long before it could underflow. */
type Sums = Record<'logLoss' | 'brier' | 'product', number>;
const LEAST_PRODUCT = 1e-250;

/** `offset + slope × level` is the probability given to the side's own class. */
function sumLosses(side: Side, offset: number, slope: number, epsilon: number): Losses {
  const { levels } = side;
  const sums: Sums = { logLoss: 0, brier: 0, product: 1 };
  // A tie is one term, so that counted rows and repeated rows give the very same sums.
  for (let start = 0, end = 1; start < levels.length; start = end++) {
    const level = levels[start];
    while (end < levels.length && levels[end] === level) end++;
    const weight = side.weightFrom ? side.weightFrom[start] - side.weightFrom[end] : end - start;
    const own = clamped(offset + slope * level, 0, 1);
    const clipped = clamped(own, epsilon, 1 - epsilon);
    sums.brier += weight * (1 - own) * (1 - own);
    if (weight !== 1) {
      sums.logLoss -= weight * Math.log(clipped);
    } else if ((sums.product *= clipped) < LEAST_PRODUCT) {
      sums.logLoss -= Math.log(sums.product);
      sums.product = 1;
    } else if (!side.weightFrom) {
      end = addSingles(sums, levels, end, offset, slope, epsilon);
    }
  }
  return { logLoss: sums.logLoss - Math.log(sums.product), brier: sums.brier };
}

/** The same terms, three times as fast, for as long as there is no tie, clipping or flush. Returns where it stopped. */
function addSingles(sums: Sums, levels: Float64Array, from: number, offset: number, slope: number, epsilon: number) {
  const to = Math.min(levels.length - 1, from + 4096);
  let { brier, product } = sums;
  let row = from;
  for (; row < to; row++) {
    const own = offset + slope * levels[row];
    if (levels[row] === levels[row + 1] || own < epsilon || own > 1 - epsilon || product * own < LEAST_PRODUCT) break;
    brier += (1 - own) * (1 - own);
    product *= own;
  }
  sums.brier = brier;
  sums.product = product;
  return row;
}

/** Quicker than `Math.min` and `Math.max`, which must look out for NaN and the sign of zero. */
function clamped(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}
