import { inBlocks } from './blocks';
import { sumOf, type Counts, type MatrixCell, type Metric } from './counts';
import { tForTail } from './distributions';
import { degreesOfFreedom } from './leverage';
import { LEFT_OUT, signedThreshold, type Scores } from './sorted-scores';
import { effectiveSize, wilson, type Interval } from './wilson';

// Intervals for rows that come in groups, such as the scans of one patient. Only the groups are independent.

export interface Groups {
  /** Each row's group, from 0. It means nothing for a row that is left out. */
  readonly of: Int32Array;
  readonly count: number;
}

/** A share, with the number of independent rows that would give it the same variance. */
export interface GroupedShare {
  readonly share: number;
  readonly size: number;
  /** The numbers of rows and of groups in its denominator. Weighted rows count as their effective size. */
  readonly rows: number;
  readonly groups: number;
  /** The degrees of freedom of its variance. */
  readonly degrees: number;
}

/**
 * The jackknife over groups. `parts` and `wholes` hold each group's numerator and denominator. With weights,
 * `squaredWeights` is their sum over the rows of the denominator. `sizes` has each group's rows, in the denominator or not.
 */
export function groupedShare(
  parts: Float64Array,
  wholes: Float64Array,
  squaredWeights?: number,
  sizes = wholes,
): GroupedShare {
  let [part, total, groups] = [0, 0, 0];
  for (let group = 0; group < wholes.length; group++) {
    part += parts[group];
    total += wholes[group];
    if (wholes[group] > 0) groups++;
  }
  const share = part / total;
  // The sums are of differences from the share, which avoids cancellation.
  let [sum, squares] = [0, 0];
  const shifts = new Float64Array(wholes.length);
  for (let group = 0; group < wholes.length; group++) {
    if (wholes[group] === 0) continue;
    const shift = (part - parts[group]) / (total - wholes[group]) - share;
    shifts[group] = shift;
    sum += shift;
    squares += shift * shift;
  }
  const variance = ((groups - 1) / groups) * (squares - (sum * sum) / groups);
  const rows = squaredWeights === undefined ? total : effectiveSize(total, squaredWeights);
  const size = variance > 1e-24 ? Math.min(rows, (share * (1 - share)) / variance) : groups;
  return { share, size, rows, groups, degrees: degreesOfFreedom(wholes, sizes, shifts) };
}

/** Wilson's interval at the effective size, with Student's t. `alpha` is the chance that it misses. */
export function groupedInterval(
  { share, size, degrees }: Pick<GroupedShare, 'share' | 'size' | 'degrees'>,
  alpha = 0.05,
): Interval {
  return degrees < 1 ? null : wilson(share, size, tForTail(alpha, degrees));
}

/** Each group's confusion matrix, as one array for each cell. */
export type GroupCounts = Readonly<Record<MatrixCell, Float64Array>>;

export function countsByGroup(
  truth: Uint8Array,
  scores: Scores,
  threshold: number,
  { of, count }: Groups,
  weights: Float64Array | undefined,
): GroupCounts {
  const { values, sign } = scores;
  const lowestFlagged = signedThreshold(scores, threshold);
  const cells = new Float64Array(4 * count);
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (truth[row] === LEFT_OUT) continue;
      cells[4 * of[row] + 2 * truth[row] + (sign * values[row] >= lowestFlagged ? 1 : 0)] += weights ? weights[row] : 1;
    }
  });
  const [tn, fp, fn, tp] = [0, 1, 2, 3].map((cell) =>
    new Float64Array(count).map((_, group) => cells[4 * group + cell]),
  );
  return { tp, fp, fn, tn };
}

const ALL_CELLS = ['tp', 'fp', 'fn', 'tn'] as const;

/** The share that the cells `part` have of `part` and `rest` together. */
export function shareOfCells(
  counts: GroupCounts,
  part: readonly MatrixCell[],
  rest: readonly MatrixCell[],
  squares?: Counts,
): GroupedShare {
  const [parts, wholes, sizes] = [part, [...part, ...rest], ALL_CELLS].map((names) => {
    const sums = new Float64Array(counts.tp.length);
    for (const name of names)
      for (let group = 0, cell = counts[name]; group < sums.length; group++) sums[group] += cell[group];
    return sums;
  });
  return groupedShare(parts, wholes, squares && sumOf([...part, ...rest].map((name) => squares[name])), sizes);
}

/** The numbers of groups that hold a negative, and that hold a positive. */
export function groupsBySide(truth: Uint8Array, { of, count }: Groups): [negatives: number, positives: number] {
  const sides = new Uint8Array(count);
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) if (truth[row] !== LEFT_OUT) sides[of[row]] |= 1 << truth[row];
  });
  return [sumOf(sides.map((bits) => bits & 1)), sumOf(sides.map((bits) => bits >> 1))];
}

/** Each group's weight among the negatives, and among the positives. */
export function sizesBySide(
  truth: Uint8Array,
  { of, count }: Groups,
  weights: Float64Array | undefined,
): Float64Array[] {
  const sizes = new Float64Array(2 * count);
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++)
      if (truth[row] !== LEFT_OUT) sizes[truth[row] * count + of[row]] += weights ? weights[row] : 1;
  });
  return [sizes.subarray(0, count), sizes.subarray(count)];
}

/** The interval of a value between 0 and 1, symmetric on the logit scale. */
export function logitInterval(value: Metric, margin: number): Interval {
  if (value === null || value <= 0 || value >= 1 - 1e-15 || Number.isNaN(margin)) return null;
  const logit = Math.log(value / (1 - value));
  const half = margin / (value * (1 - value));
  return [1 / (1 + Math.exp(half - logit)), 1 / (1 + Math.exp(-half - logit))];
}

/** The groups of some rows, numbered anew from 0. */
export function groupsOfRows({ of }: Groups, rows: Int32Array): Groups {
  const numbers = new Map<number, number>();
  const renumbered = rows.map((row) => numbers.get(of[row]) ?? numbers.set(of[row], numbers.size).size - 1);
  return { of: renumbered, count: numbers.size };
}
