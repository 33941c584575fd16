import { Z_95, zForTail } from '../../core/distributions';
import { groupedInterval, groupedShare, groupsOfRows, logitInterval, marginOfError } from '../../core/groups';
import { effectiveSize, wilson, type Interval } from '../../core/wilson';
import type { PerClassModelResult } from '../../shared/result';
import type { Sampling } from '../task';

// The intervals of accuracy and macro F1.

/** How sure an accuracy is. */
export interface AccuracyEvidence {
  /** The effective number of rows, or the number of groups. */
  readonly size: number;
  interval(alpha?: number): Interval;
}

/** `rows` are the evaluated ones. */
export function accuracyEvidence(
  rows: Int32Array,
  isRight: (row: number) => boolean,
  { weighting, groups }: Sampling,
): AccuracyEvidence {
  const own = groups && groupsOfRows(groups, rows);
  const [right, total] = [0, 1].map(() => new Float64Array(own?.count ?? 1));
  let squares = 0;
  rows.forEach((row, index) => {
    const [group, weight] = [own ? own.of[index] : 0, weighting ? weighting.values[row] : 1];
    total[group] += weight;
    if (isRight(row)) right[group] += weight;
    squares += (weight * weight) / (weighting?.counts?.[row] ?? 1);
  });
  if (own) {
    const share = groupedShare(right, total, squares);
    return { size: share.groups, interval: (alpha) => groupedInterval(share, alpha) };
  }
  const size = effectiveSize(total[0], squares);
  return { size, interval: (alpha) => wilson(right[0] / total[0], size, alpha ? zForTail(alpha) : Z_95) };
}

/** By the delta method. `influenceOf` gives a row's influence on the sum of the classes' F1. */
export function macroF1Interval(
  { macro, classes }: Pick<PerClassModelResult, 'macro' | 'classes'>,
  rows: Int32Array,
  influenceOf: (row: number) => number,
  { weighting, groups }: Sampling,
): Interval {
  const own = groups && groupsOfRows(groups, rows);
  const byGroup = new Float64Array(own?.count ?? 0);
  let variance = 0;
  rows.forEach((row, index) => {
    const influence = ((weighting ? weighting.values[row] : 1) * influenceOf(row)) / classes.length;
    if (own) byGroup[own.of[index]] += influence;
    else variance += (influence * influence) / (weighting?.counts?.[row] ?? 1);
  });
  // The rounding drops the last digits, which depend on the order of the rows.
  return logitInterval(macro.f1, Math.fround(own ? marginOfError(byGroup, own.count) : Z_95 * Math.sqrt(variance)));
}
