import type { PairedRows } from './compare/binary';
import { Z_95 } from './distributions';
import { marginOfError } from './leverage';
import { LEFT_OUT } from './sorted-scores';

export interface RowMean {
  readonly mean: number;
  /** Half the width of its 95% interval. It is NaN where there is only one group. */
  readonly margin: number;
}

/** The weighted mean of a value over the evaluated rows. Its margin allows for their weights and groups. */
export function rowMean({ truth, weights, groups }: PairedRows, valueAt: (row: number) => number): RowMean {
  const [sums, sizes] = [0, 1].map(() => new Float64Array(groups?.count ?? 0));
  let [total, sum, squares, squaresByValue, squaresBySquare] = [0, 0, 0, 0, 0];
  for (let row = 0; row < truth.length; row++) {
    if (truth[row] === LEFT_OUT) continue;
    const value = valueAt(row);
    const weight = weights ? weights.values[row] : 1;
    const square = weights ? weights.squares[row] : 1;
    total += weight;
    sum += weight * value;
    squares += square;
    squaresByValue += square * value;
    squaresBySquare += square * value * value;
    if (!groups) continue;
    sums[groups.of[row]] += weight * value;
    sizes[groups.of[row]] += weight;
  }
  const mean = sum / total;
  const spread = Math.max(0, squaresBySquare - 2 * mean * squaresByValue + mean * mean * squares);
  const ofRows = (Z_95 * Math.sqrt(spread)) / total;
  if (!groups) return { mean, margin: ofRows };
  const influences = sums.map((ofGroup, group) => (ofGroup - mean * sizes[group]) / total);
  return { mean, margin: Math.max(ofRows, marginOfError(influences, [sizes], 'heavy')) };
}
