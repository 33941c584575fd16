import type { Groups } from '../groups';
import { FEW_POSITIVES } from '../intervals';
import { effectiveSize } from '../wilson';
import type { RowWeights } from './bootstrap';

/**
 * Whether the rows that can tell two models apart are too few to trust a bootstrap, which then finds differences too readily.
 * Weighted rows count as their effective size, and the rows of a group count once.
 */
export function isSmallSample(
  rows: Iterable<number>,
  weights: RowWeights | undefined,
  groups: Groups | undefined,
): boolean {
  const seenGroups = new Set<number>();
  let [total, squares] = [0, 0];
  for (const row of rows) {
    total += weights ? weights.values[row] : 1;
    squares += weights ? weights.squares[row] : 1;
    if (groups && seenGroups.size < FEW_POSITIVES) seenGroups.add(groups.of[row]);
  }
  const size = weights ? effectiveSize(total, squares) : total;
  return Math.min(size, groups ? seenGroups.size : Infinity) < FEW_POSITIVES;
}
