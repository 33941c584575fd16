import type { RowWeights } from './compare/bootstrap';
import { groupedShare, groupsOfRows, type GroupedShare, type Groups } from './groups';
import { effectiveSize } from './wilson';

/** `size` is the number of independent rows that would give the share the same variance. */
export type WeightedShare = GroupedShare | { readonly share: number; readonly size: number; readonly degrees?: never };

/** The mean over some rows of a value from 0 to 1, which allows for their weights and groups. */
export function weightedShare(
  valueOf: (row: number) => number,
  rows: Int32Array,
  weights: RowWeights | undefined,
  groups: Groups | undefined,
): WeightedShare {
  const units = groups && groupsOfRows(groups, rows);
  const [parts, wholes] = [0, 1].map(() => new Float64Array(units?.count ?? 1));
  let squares = 0;
  rows.forEach((row, index) => {
    const [unit, weight] = [units ? units.of[index] : 0, weights ? weights.values[row] : 1];
    parts[unit] += weight * valueOf(row);
    wholes[unit] += weight;
    squares += weights ? weights.squares[row] : 1;
  });
  if (units) return groupedShare(parts, wholes, squares);
  return { share: parts[0] / wholes[0], size: effectiveSize(wholes[0], squares) };
}
