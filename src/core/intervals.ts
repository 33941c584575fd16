import { sumOf, type Counts, type Metric } from './counts';
import { Z_95 } from './distributions';
import { forEachRecallStepBlock } from './recall-steps';
import { countsAtSignedScore, type SortedScores } from './sorted-scores';
import { unitWeightsOf, weightedShareInterval, widenedForHeavyNegatives, type UnitWeights } from './weighted-intervals';
import { effectiveSize, wilson, type Interval } from './wilson';

export interface RateIntervals {
  readonly precision: Interval;
  readonly recall: Interval;
  readonly f1: Interval;
  readonly accuracy: Interval;
}

/** With fewer positives than this, the metrics are too uncertain to be informative. */
export const FEW_POSITIVES = 30;

/** With weights, `squares` holds the sums of the squared weights. */
export function rateIntervals(counts: Counts, squares?: Counts, z = Z_95): RateIntervals {
  const share = (part: readonly (keyof Counts)[], rest: readonly (keyof Counts)[]) => {
    if (squares) return weightedShareInterval(counts, squares, part, rest, z);
    const [inside, outside] = [part, rest].map((names) => sumOf(names.map((name) => counts[name])));
    return wilson(inside / (inside + outside), inside + outside, z);
  };
  const positives = counts.tp + counts.fn;
  const jaccard = share(['tp'], ['fp', 'fn']);
  return {
    precision: share(['tp'], ['fp']),
    recall: wilson(counts.tp / positives, squares ? effectiveSize(positives, squares.tp + squares.fn) : positives, z),
    f1: jaccard && [(2 * jaccard[0]) / (1 + jaccard[0]), (2 * jaccard[1]) / (1 + jaccard[1])],
    accuracy: share(['tp', 'tn'], ['fp', 'fn']),
  };
}

/** With weights, `squares` holds the same scores with each weight squared. */
export function averagePrecisionInterval(area: Metric, sorted: SortedScores, squares?: SortedScores): Interval {
  const interval = logitInterval(area, effectivePositives(sorted, squares));
  return squares && area !== null
    ? widenedForHeavyNegatives(interval, area, sorted, unitWeightsIn(sorted, squares))
    : interval;
}

export function effectivePositives({ positives: { total } }: SortedScores, squares?: SortedScores): number {
  return effectiveSize(total, squares?.positives.total ?? total);
}

export function unitWeightsIn(sorted: SortedScores, squares: SortedScores): UnitWeights {
  return unitWeightsOf(countsAtSignedScore(sorted, -Infinity), countsAtSignedScore(squares, -Infinity));
}

function logitInterval(area: Metric, positives: number): Interval {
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
