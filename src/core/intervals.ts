import { sumOf, type Counts, type MatrixCell, type Metric } from './counts';
import { Z_95, zForTail } from './distributions';
import { groupedInterval, logitInterval, shareOfCells, type GroupCounts } from './groups';
import { forEachRecallStepBlock } from './recall-steps';
import { countsAtSignedScore, type SortedScores } from './sorted-scores';
import { unitWeightsOf, weightedShareInterval, widenedForHeavyNegatives, type UnitWeights } from './weighted-intervals';
import { effectiveSize, wilson, type Interval } from './wilson';

export interface RateIntervals {
  readonly precision: Interval;
  readonly recall: Interval;
  readonly f1: Interval;
  readonly accuracy: Interval;
  readonly specificity: Interval;
  readonly npv: Interval;
}

/** With fewer positives than this, the metrics are too uncertain to be informative. */
export const FEW_POSITIVES = 30;

/** The interval of the share that the cells `part` have of `part` and `rest` together. */
export type ShareInterval = (part: readonly MatrixCell[], rest: readonly MatrixCell[]) => Interval;

/**
 * With weights, `squares` holds the sums of the squared weights. `alpha` is the chance that an interval misses.
 * `heaviest` is as in `weightedShareInterval`.
 */
export function shareIntervals(
  counts: Counts,
  squares?: Counts,
  byGroup?: GroupCounts,
  alpha = 0.05,
  heaviest?: Counts,
): ShareInterval {
  const z = alpha === 0.05 ? Z_95 : zForTail(alpha);
  const ofRows: ShareInterval = (part, rest) => {
    const names = [...part, ...rest];
    const sum = (cellCounts: Counts, cells: readonly MatrixCell[]) => sumOf(cells.map((name) => cellCounts[name]));
    const isOneClass = new Set(names.map((name) => name === 'tp' || name === 'fn')).size === 1;
    if (squares && (heaviest || !isOneClass)) return weightedShareInterval(counts, squares, part, rest, z, heaviest);
    const total = sum(counts, part) + sum(counts, rest);
    return wilson(sum(counts, part) / total, squares ? effectiveSize(total, sum(squares, names)) : total, z);
  };
  if (!byGroup) return ofRows;
  return (part, rest) => {
    const share = shareOfCells(byGroup, part, rest, squares);
    return squares ? widest(groupedInterval(share, alpha), ofRows(part, rest)) : groupedInterval(share, alpha);
  };
}

export function rateIntervals(share: ShareInterval): RateIntervals {
  return {
    precision: share(['tp'], ['fp']),
    recall: share(['tp'], ['fn']),
    f1: f1Interval(share),
    accuracy: share(['tp', 'tn'], ['fp', 'fn']),
    specificity: share(['tn'], ['fp']),
    npv: share(['tn'], ['fn']),
  };
}

export function f1Interval(share: ShareInterval): Interval {
  const jaccard = share(['tp'], ['fp', 'fn']);
  return jaccard && [(2 * jaccard[0]) / (1 + jaccard[0]), (2 * jaccard[1]) / (1 + jaccard[1])];
}

/** With both weights and groups, an interval must allow for each. */
export function widest(grouped: Interval, weighted: Interval): Interval {
  return grouped && weighted ? [Math.min(grouped[0], weighted[0]), Math.max(grouped[1], weighted[1])] : grouped;
}

/** For each rate, the interval that covers both of its intervals. */
export function widestRates(first: RateIntervals, second: RateIntervals): RateIntervals {
  const of = (rate: keyof RateIntervals) => widest(first[rate], second[rate]);
  return {
    precision: of('precision'),
    recall: of('recall'),
    f1: of('f1'),
    accuracy: of('accuracy'),
    specificity: of('specificity'),
    npv: of('npv'),
  };
}

/** With weights, `squares` holds the same scores with each weight squared. */
export function averagePrecisionInterval(area: Metric, sorted: SortedScores, squares?: SortedScores): Interval {
  const interval = logitInterval(
    area,
    Z_95 * Math.sqrt(((area ?? 0) * (1 - (area ?? 0))) / effectivePositives(sorted, squares)),
  );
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
