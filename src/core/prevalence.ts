import { ratio, type Counts, type Metric } from './counts';
import { forEachRecallStep } from './recall-steps';
import type { SortedScores } from './sorted-scores';

// Metrics for the same model and threshold if positives made up a different share of the rows.

export function precisionAtPrevalence({ tp, fp, fn, tn }: Counts, prevalence: number): Metric {
  if (tp + fn === 0 || fp + tn === 0) return null;
  const found = (tp / (tp + fn)) * prevalence;
  return ratio(found, found + (fp / (fp + tn)) * (1 - prevalence));
}

export function averagePrecisionAtPrevalence(sorted: SortedScores, prevalence: number): Metric {
  const positives = sorted.positives.total;
  const negatives = sorted.negatives.total;
  if (positives === 0 || negatives === 0) return null;
  const sums = { area: 0, tp: 0 };
  forEachRecallStep(sorted, (_signedScore, tp, fp) => {
    sums.area +=
      (tp - sums.tp) * (precisionAtPrevalence({ tp, fp, fn: positives - tp, tn: negatives - fp }, prevalence) ?? 0);
    sums.tp = tp;
  });
  return sums.area / positives;
}

/** How many times each negative must count for the positives to have this share; 1 if that cannot be done. */
export function negativesFactor({ positives, negatives }: SortedScores, prevalence: number | undefined): number {
  if (prevalence === undefined || positives.total === 0 || negatives.total === 0) return 1;
  return ((positives.total / negatives.total) * (1 - prevalence)) / prevalence;
}
