import { fBeta, type Metric } from './counts';
import { forEachRecallStepBlock } from './recall-steps';
import { firstAtLeast } from './sort';
import { countsAtSignedScore, weightFrom, type SortedScores } from './sorted-scores';

export interface Areas {
  readonly averagePrecision: Metric;
  readonly prAucTrapezoid: Metric;
  readonly rocAuc: Metric;
}

/** Visits the operating point of each distinct score, from the highest signed score down. */
export function forEachPoint(
  { positives, negatives }: SortedScores,
  visit: (signedScore: number, tp: number, fp: number) => void,
): void {
  const high = positives.signedScores;
  const low = negatives.signedScores;
  for (let p = high.length, n = low.length; p > 0 || n > 0;) {
    const signedScore = Math.max(p > 0 ? high[p - 1] : -Infinity, n > 0 ? low[n - 1] : -Infinity);
    while (p > 0 && high[p - 1] === signedScore) p--;
    while (n > 0 && low[n - 1] === signedScore) n--;
    visit(signedScore, weightFrom(positives, p), weightFrom(negatives, n));
  }
}

export function areasOf(sorted: SortedScores): Areas {
  const positives = sorted.positives.total;
  const negatives = sorted.negatives.total;
  if (positives === 0) return { averagePrecision: null, prAucTrapezoid: null, rocAuc: null };
  const sums = { steps: 0, trapezoids: 0, pairsWon: 0, tpAbove: 0 };
  forEachRecallStepBlock(sorted, ({ tp, fp, fpAbove }) => {
    for (let i = 0; i < tp.length; i++) {
      const { tpAbove } = sums;
      const found = tp[i] - tpAbove;
      const precision = tp[i] / (tp[i] + fp[i]);
      const precisionAbove = tpAbove + fpAbove[i] === 0 ? 1 : tpAbove / (tpAbove + fpAbove[i]);
      sums.steps += found * precision;
      sums.trapezoids += (found * (precision + precisionAbove)) / 2;
      sums.pairsWon += found * (negatives - (fp[i] + fpAbove[i]) / 2);
      sums.tpAbove = tp[i];
    }
  });
  // Sums of weights can round to just past 1.
  return {
    averagePrecision: Math.min(1, sums.steps / positives),
    prAucTrapezoid: Math.min(1, sums.trapezoids / positives),
    rocAuc: negatives === 0 ? null : Math.min(1, sums.pairsWon / positives / negatives),
  };
}

/**
 * A lower bound of ROC AUC that takes no pass over the rows: at any threshold, every true positive ranks above every true
 * negative. It uses the threshold that finds about three quarters of the positives. It is NaN if a class has no rows.
 */
export function leastRocAuc(sorted: SortedScores): number {
  const { signedScores } = sorted.positives;
  const { tp, tn } = countsAtSignedScore(sorted, signedScores[signedScores.length >> 2]);
  return (tp / sorted.positives.total) * (tn / sorted.negatives.total);
}

/** The standard error of ROC AUC for random scores, on m positive and n negative rows. */
export function chanceError(m: number, n: number): number {
  return Math.sqrt((m + n + 1) / (12 * m * n));
}

/** The expected share of positives among the k highest rows, where the k-th may fall in a tie. */
export function precisionAtK({ positives, negatives }: SortedScores, k: number): Metric {
  if (k > positives.total + negatives.total) return null;
  const high = positives.signedScores;
  const low = negatives.signedScores;
  for (let p = high.length, n = low.length; ;) {
    const tpAbove = weightFrom(positives, p);
    const rowsAbove = tpAbove + weightFrom(negatives, n);
    const signedScore = Math.max(p > 0 ? high[p - 1] : -Infinity, n > 0 ? low[n - 1] : -Infinity);
    p = firstAtLeast(high, signedScore);
    n = firstAtLeast(low, signedScore);
    const tp = weightFrom(positives, p);
    const rows = tp + weightFrom(negatives, n);
    if (rows >= k) return (tpAbove + ((k - rowsAbove) * (tp - tpAbove)) / (rows - rowsAbove)) / k;
  }
}

/** The signed score with the best F-beta; the highest one on a tie. With no positives, the result flags nothing. */
export function bestFSignedScore(sorted: SortedScores, beta: number): number {
  const best = { signedScore: Infinity, value: -1 };
  const { total } = sorted.positives;
  forEachRecallStepBlock(sorted, ({ signedScores, tp, fp }) => {
    for (let i = 0; i < tp.length; i++) {
      const value = fBeta({ tp: tp[i], fp: fp[i], fn: total - tp[i] }, beta) ?? 0;
      if (value > best.value) {
        best.signedScore = signedScores[i];
        best.value = value;
      }
    }
  });
  return best.signedScore;
}
