import { fBeta, type Metric } from './counts';
import { weightFrom, type Ranking } from './ranking';

export interface Areas {
  readonly averagePrecision: Metric;
  readonly prAucTrapezoid: Metric;
  readonly rocAuc: Metric;
}

/** Where positives are rare, long runs of negatives lie between two corners, and are passed this many at a time. */
const STRIDE = 16;
/** With this many negatives to a positive, their places at each corner are kept, for under a byte a row. */
const RARE = 8;
const PLACES = new WeakMap<Ranking, Int32Array>();

/**
 * Visits each operating point at which recall rises, from the highest level down. Every area and most best thresholds
 * depend on these corners alone. `fpAbove` is the weight of the negatives strictly above the level.
 */
export function forEachCorner(
  ranking: Ranking,
  visit: (level: number, tp: number, fp: number, fpAbove: number) => void,
): void {
  const { positives, negatives } = ranking;
  const high = positives.levels;
  const low = negatives.levels;
  const known = PLACES.get(ranking);
  const found = !known && high.length * RARE < low.length ? new Int32Array(2 * high.length) : undefined;
  for (let p = high.length, above = low.length, n = above; p > 0;) {
    const level = high[p - 1];
    while (p > 0 && high[p - 1] === level) p--;
    if (known) {
      above = known[2 * p];
      n = known[2 * p + 1];
    } else {
      while (n >= STRIDE && low[n - STRIDE] > level) n -= STRIDE;
      while (n > 0 && low[n - 1] > level) n--;
      above = n;
      while (n > 0 && low[n - 1] === level) n--;
    }
    if (found) {
      found[2 * p] = above;
      found[2 * p + 1] = n;
    }
    visit(level, weightFrom(positives, p), weightFrom(negatives, n), weightFrom(negatives, above));
  }
  if (found) PLACES.set(ranking, found);
}

/** Visits the operating point of each distinct score, from the highest level down. */
export function forEachPoint(
  { positives, negatives }: Ranking,
  visit: (level: number, tp: number, fp: number) => void,
): void {
  const high = positives.levels;
  const low = negatives.levels;
  for (let p = high.length, n = low.length; p > 0 || n > 0;) {
    const level = Math.max(p > 0 ? high[p - 1] : -Infinity, n > 0 ? low[n - 1] : -Infinity);
    while (p > 0 && high[p - 1] === level) p--;
    while (n > 0 && low[n - 1] === level) n--;
    visit(level, weightFrom(positives, p), weightFrom(negatives, n));
  }
}

export function areasOf(ranking: Ranking): Areas {
  const positives = ranking.positives.total;
  const negatives = ranking.negatives.total;
  if (positives === 0) return { averagePrecision: null, prAucTrapezoid: null, rocAuc: null };
  const sums = { steps: 0, trapezoids: 0, pairsWon: 0, tpAbove: 0 };
  forEachCorner(ranking, (_level, tp, fp, fpAbove) => {
    const { tpAbove } = sums;
    const found = tp - tpAbove;
    const precision = tp / (tp + fp);
    const precisionAbove = tpAbove + fpAbove === 0 ? 1 : tpAbove / (tpAbove + fpAbove);
    sums.steps += found * precision;
    sums.trapezoids += (found * (precision + precisionAbove)) / 2;
    sums.pairsWon += found * (negatives - (fp + fpAbove) / 2);
    sums.tpAbove = tp;
  });
  // Sums of weights can round to just past 1.
  return {
    averagePrecision: Math.min(1, sums.steps / positives),
    prAucTrapezoid: Math.min(1, sums.trapezoids / positives),
    rocAuc: negatives === 0 ? null : Math.min(1, sums.pairsWon / positives / negatives),
  };
}

/** The standard error of ROC AUC for scores that say nothing, on m positive and n negative rows. */
export function chanceError(m: number, n: number): number {
  return Math.sqrt((m + n + 1) / (12 * m * n));
}

/** The expected share of positives among the k highest rows, where the k-th may fall in a tie. */
export function precisionAtK({ positives, negatives }: Ranking, k: number): Metric {
  if (k > positives.total + negatives.total) return null;
  const high = positives.levels;
  const low = negatives.levels;
  for (let p = high.length, n = low.length; ;) {
    const tpAbove = weightFrom(positives, p);
    const rowsAbove = tpAbove + weightFrom(negatives, n);
    const level = Math.max(p > 0 ? high[p - 1] : -Infinity, n > 0 ? low[n - 1] : -Infinity);
    while (p > 0 && high[p - 1] === level) p--;
    while (n > 0 && low[n - 1] === level) n--;
    const tp = weightFrom(positives, p);
    const rows = tp + weightFrom(negatives, n);
    if (rows >= k) return (tpAbove + ((k - rowsAbove) * (tp - tpAbove)) / (rows - rowsAbove)) / k;
  }
}

/** The level with the highest F-beta, the highest such level on a tie. With no positives, it flags nothing. */
export function bestFLevel(ranking: Ranking, beta: number): number {
  const best = { level: Infinity, value: -1 };
  forEachCorner(ranking, (level, tp, fp) => {
    const value = fBeta({ tp, fp, fn: ranking.positives.total - tp }, beta) ?? 0;
    if (value > best.value) {
      best.level = level;
      best.value = value;
    }
  });
  return best.level;
}
