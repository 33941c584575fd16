import type { Counts, Metric } from './counts';
import { Z_95 } from './distributions';
import { forEachRecallStepBlock } from './recall-steps';
import type { SortedScores } from './sorted-scores';

/** `null` where the value itself is undefined, or the method has no answer. */
export type Interval = readonly [low: number, high: number] | null;

export interface RateIntervals {
  readonly precision: Interval;
  readonly recall: Interval;
  readonly f1: Interval;
  readonly accuracy: Interval;
}

/** With fewer positives than this, the metrics are too uncertain to be informative. */
export const FEW_POSITIVES = 30;

/** `squares` holds the sums of the squared weights. Without weights, those are the counts themselves. */
export function rateIntervals(
  { tp, fp, fn, tn }: Counts,
  squares: Counts = { tp, fp, fn, tn },
  z = Z_95,
): RateIntervals {
  const share = (part: number, whole: number, squared: number) =>
    wilson(part / whole, effectiveSize(whole, squared), z);
  const jaccard = share(tp, tp + fp + fn, squares.tp + squares.fp + squares.fn);
  return {
    precision: share(tp, tp + fp, squares.tp + squares.fp),
    recall: share(tp, tp + fn, squares.tp + squares.fn),
    f1: jaccard && [(2 * jaccard[0]) / (1 + jaccard[0]), (2 * jaccard[1]) / (1 + jaccard[1])],
    accuracy: share(tp + tn, tp + fp + fn + tn, squares.tp + squares.fp + squares.fn + squares.tn),
  };
}

/** Kish's effective sample size: the number of equally weighted rows that would give the same variance. */
export function effectiveSize(weight: number, squares: number): number {
  return squares > 0 ? weight * (weight / squares) : 0;
}

export function wilson(share: number, n: number, z = Z_95): Interval {
  if (!(n > 0)) return null;
  const spread = (z * z) / n;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * Math.max(0, share * (1 - share)) + (spread * spread) / 4) / (1 + spread);
  return [share <= 0 ? 0 : centre - half, share >= 1 ? 1 : centre + half];
}

export function averagePrecisionInterval(area: Metric, positives: number): Interval {
  if (area === null || area <= 0 || area >= 1 - 1e-15) return null;
  const logit = Math.log(area / (1 - area));
  const half = Z_95 / Math.sqrt(positives * area * (1 - area));
  return [1 / (1 + Math.exp(half - logit)), 1 / (1 + Math.exp(-half - logit))];
}

/**
 * DeLong's interval. All negatives between two recall steps rank below the same positives, so it is enough to visit the
 * recall steps.
 */
export function rocAucInterval(sorted: SortedScores, area: Metric): Interval {
  const m = sorted.positives.total;
  const n = sorted.negatives.total;
  if (area === null || m < 2 || n < 2) return null;
  const sums = { positives: 0, negatives: 0, tp: 0, fp: 0 };
  forEachRecallStepBlock(sorted, (block) => {
    for (let i = 0; i < block.tp.length; i++) {
      const tp = block.tp[i];
      const fp = block.fp[i];
      const fpAbove = block.fpAbove[i];
      sums.positives += (tp - sums.tp) * square(1 - (fp + fpAbove) / 2 / n - area);
      sums.negatives +=
        (fpAbove - sums.fp) * square(sums.tp / m - area) + (fp - fpAbove) * square((sums.tp + tp) / 2 / m - area);
      sums.tp = tp;
      sums.fp = fp;
    }
  });
  sums.negatives += (n - sums.fp) * (1 - area) ** 2;
  const half = Z_95 * Math.sqrt(sums.positives / (m - 1) / m + sums.negatives / (n - 1) / n);
  return [Math.max(0, area - half), Math.min(1, area + half)];
}

/** Faster than `** 2`, which compiles to a function call. */
function square(value: number): number {
  return value * value;
}
