import { binomialDraw, seededRandom } from '../random';
import { effectiveSize, type Interval } from '../wilson';

/**
 * A set of rows that are interchangeable for a statistic. Drawing the size of each cell is equivalent to drawing rows.
 */
export interface BootstrapCell {
  weight: number;
  /** The sum of its rows' squared weights. */
  squares: number;
}

/** Each row's weight and squared weight; absent where all are 1. */
export interface RowWeights {
  readonly values: Float64Array;
  readonly squares: Float64Array;
}

/** Work that yields regularly, so that the caller can do other work in between or cancel it. */
export type YieldingWork<T> = Generator<undefined, T>;

const DRAWS = 1000;
const SEED = 1;

/** Groups the rows that have a key into cells. Cells are sorted by key, so the order of the file has no effect. */
export function cellsOf<Key extends number | string>(
  rows: number,
  keyOf: (row: number) => Key | undefined,
  weights?: RowWeights,
): [Key, BootstrapCell][] {
  const cells = new Map<Key, BootstrapCell>();
  for (let row = 0; row < rows; row++) {
    const key = keyOf(row);
    if (key === undefined) continue;
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = { weight: 0, squares: 0 }));
    cell.weight += weights ? weights.values[row] : 1;
    cell.squares += weights ? weights.squares[row] : 1;
  }
  return [...cells].sort(([a], [b]) => (a < b ? -1 : 1));
}

/**
 * The 95% percentile interval of a statistic of the cells' weights, by a seeded, unstratified bootstrap.
 * A draw in which the statistic is undefined (NaN) is left out.
 */
export function* bootstrapInterval(
  cells: readonly (readonly [unknown, BootstrapCell])[],
  statistic: (weights: Float64Array) => number,
): YieldingWork<Interval> {
  const sizes = Float64Array.from(cells, ([, { weight, squares }]) => effectiveSize(weight, squares));
  const perRow = Float64Array.from(cells, ([, { weight }], cell) => weight / sizes[cell]);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const random = seededRandom(SEED);
  const drawn = new Float64Array(cells.length);
  const values: number[] = [];
  for (let draw = 0; draw < DRAWS; draw++) {
    for (let cell = 0, rowsLeft = Math.round(total), sizeLeft = total; cell < sizes.length; sizeLeft -= sizes[cell++]) {
      const rows = binomialDraw(random, rowsLeft, Math.min(1, sizes[cell] / sizeLeft));
      drawn[cell] = rows * perRow[cell];
      rowsLeft -= rows;
    }
    const value = statistic(drawn);
    if (!Number.isNaN(value)) values.push(value);
    yield;
  }
  if (values.length < DRAWS / 2) return null;
  values.sort((a, b) => a - b);
  const cut = Math.floor(0.025 * values.length);
  return [values[cut], values[values.length - 1 - cut]];
}
