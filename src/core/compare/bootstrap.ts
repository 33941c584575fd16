import { sumOf } from '../counts';
import { tForTail, twoSidedNormalTail } from '../distributions';
import type { Groups } from '../groups';
import { degreesOfFreedom } from '../leverage';
import { binomialDraw, seededRandom } from '../random';
import { effectiveSize, type Interval } from '../wilson';
import { resampler } from './resamples';

/**
 * A set of rows that are interchangeable for a statistic. Drawing the size of each cell is equivalent to drawing rows.
 */
interface BootstrapCell {
  weight: number;
  /** The sum of its rows' squared weights. */
  squares: number;
  /** Where rows come in groups, the weight that each group has in this cell. Whole groups are then drawn. */
  byGroup?: Map<number, number>;
}

export type Cells<Key = unknown> = readonly (readonly [Key, BootstrapCell])[];

/** A function of the weight of each cell. */
export type Statistic = (weights: Float64Array) => number;

/** Each row's weight and squared weight; absent where all are 1. */
export interface RowWeights {
  readonly values: Float64Array;
  readonly squares: Float64Array;
}

/** Work that yields regularly, so that the caller can do other work in between or cancel it. */
export type YieldingWork<T> = Generator<undefined, T>;

const DRAWS = 1000;
const SEED = 1;
/** Up to this many cells are quick to draw in any way. */
const FEW_CELLS = 100;
/** Drawing a cell's size takes about as long as drawing this many rows. */
const ROWS_PER_CELL = 8;
/** A statistic that takes this many steps is a sum of many parts, and so is nearly normal. Few draws then show its spread. */
export const MANY_STEPS = 50_000;
const FEW_DRAWS = 100;
/** The bias of the draws, in standard deviations, that is too small to matter. */
const SLIGHT_BIAS = 0.25;

/** Groups the rows that have a key into cells. Cells are sorted by key, so the order of the file has no effect. */
export function cellsOf<Key extends number | string>(
  rows: number,
  keyOf: (row: number) => Key | undefined,
  weights?: RowWeights,
  groups?: Groups,
): [Key, BootstrapCell][] {
  const cells = new Map<Key, BootstrapCell>();
  for (let row = 0; row < rows; row++) {
    const key = keyOf(row);
    if (key === undefined) continue;
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = { weight: 0, squares: 0 }));
    cell.weight += weights ? weights.values[row] : 1;
    cell.squares += weights ? weights.squares[row] : 1;
    if (!groups) continue;
    cell.byGroup ??= new Map();
    cell.byGroup.set(groups.of[row], (cell.byGroup.get(groups.of[row]) ?? 0) + (weights ? weights.values[row] : 1));
  }
  return [...cells].sort((a, b) => (a[0] < b[0] ? -1 : 1));
}

/**
 * The 95% percentile interval of a statistic of the cells' weights, by a seeded, unstratified bootstrap. It holds the estimate.
 * A draw in which the statistic is undefined (NaN) is left out. Where a draw takes many steps, the interval comes from the standard deviation of fewer draws.
 */
export function* bootstrapInterval(cells: Cells, statistic: Statistic, stepsPerDraw = 0): YieldingWork<Interval> {
  const draws = stepsPerDraw > MANY_STEPS ? FEW_DRAWS : DRAWS;
  const grouped = groupedCells(cells);
  const redraw = samplerOf(cells, grouped, draws);
  const drawn = new Float64Array(cells.length);
  const values: number[] = [];
  for (let draw = 0; draw < draws; draw++) {
    redraw(drawn);
    const value = statistic(drawn);
    if (!Number.isNaN(value)) values.push(value);
    yield;
  }
  if (values.length < draws / 2) return null;
  const estimate = statistic(new Float64Array(cells.map(([, { weight }]) => weight)));
  const mean = sumOf(values) / values.length;
  const deviation = Math.sqrt(sumOf(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
  if (draws === FEW_DRAWS) {
    const degrees = Math.max(1, grouped?.degrees ?? cells.length - 1);
    const margin =
      tForTail(0.05, Math.min(values.length - 1, degrees)) * Math.sqrt((degrees + 1) / degrees) * deviation;
    return [estimate - margin, estimate + margin];
  }
  const sorted = new Float64Array(values).sort();
  const cut = Math.floor((grouped ? tailWithFew(grouped.degrees) : 0.025) * values.length);
  // Repeated rows shift the draws of a maximum, or of a mean over many rare classes, and so they are moved back.
  const shift = Math.sign(mean - estimate) * Math.max(0, Math.abs(mean - estimate) - SLIGHT_BIAS * deviation);
  return [Math.min(estimate, sorted[cut] - shift), Math.max(estimate, sorted[sorted.length - 1 - cut] - shift)];
}

/** Writes the weight of each cell in the next draw. */
type Sampler = (drawn: Float64Array) => void;

function samplerOf(cells: Cells, grouped: GroupedCells | undefined, draws: number): Sampler {
  if (grouped) {
    const nextTimes = resampler(grouped.count, draws, SEED);
    return (drawn) => grouped.weigh(nextTimes(), drawn);
  }
  const sizes = new Float64Array(cells.map(([, { weight, squares }]) => effectiveSize(weight, squares)));
  const perRow = sizes.map((size, cell) => cells[cell][1].weight / size);
  const areSmall = cells.length > FEW_CELLS && sumOf(sizes) < ROWS_PER_CELL * cells.length;
  return areSmall && sizes.every(Number.isInteger) ? rowSampler(sizes, perRow, draws) : cellSampler(sizes, perRow);
}

/** Draws the rows one by one. The first row of each cell has the cell's number, so their counts can be copied at once. */
function rowSampler(sizes: Float64Array, perRow: Float64Array, draws: number): Sampler {
  const cellsOfRest: number[] = [];
  for (let cell = 0; cell < sizes.length; cell++) for (let row = 1; row < sizes[cell]; row++) cellsOfRest.push(cell);
  const rest = new Int32Array(cellsOfRest);
  const isWeighted = perRow.some((weight) => weight !== 1);
  const nextTimes = resampler(sizes.length + rest.length, draws, SEED);
  return (drawn) => {
    const times = nextTimes();
    drawn.set(times.subarray(0, drawn.length));
    for (let row = 0; row < rest.length; row++) drawn[rest[row]] += times[drawn.length + row];
    if (isWeighted) for (let cell = 0; cell < drawn.length; cell++) drawn[cell] *= perRow[cell];
  };
}

/** Draws how many of the remaining rows fall in each cell in turn. A size need not be a whole number. */
function cellSampler(sizes: Float64Array, perRow: Float64Array): Sampler {
  const total = sumOf(sizes);
  const random = seededRandom(SEED);
  return (drawn) => {
    for (let cell = 0, rowsLeft = Math.round(total), sizeLeft = total; cell < sizes.length; sizeLeft -= sizes[cell++]) {
      const rows = binomialDraw(random, rowsLeft, Math.min(1, sizes[cell] / sizeLeft));
      drawn[cell] = rows * perRow[cell];
      rowsLeft -= rows;
    }
  };
}

/** Percentile intervals are too narrow with few groups. This smaller tail widens them as Student's t would. */
function tailWithFew(degrees: number): number {
  return degrees < 1 ? 0 : twoSidedNormalTail(tForTail(0.05, degrees) * Math.sqrt((degrees + 1) / degrees)) / 2;
}

export interface GroupedCells {
  readonly count: number;
  /** The degrees of freedom of a variance over the groups. */
  readonly degrees: number;
  /** Writes the weight of each cell if each group counts this many times. */
  readonly weigh: (times: Uint8Array, into: Float64Array) => void;
}

/** `undefined` where the rows have no groups. */
export function groupedCells(cells: Cells): GroupedCells | undefined {
  if (!cells.at(0)?.[1].byGroup) return undefined;
  const length = sumOf(cells.map(([, { byGroup }]) => byGroup?.size ?? 0));
  const [cellOf, groupOf, weights] = [new Int32Array(length), new Int32Array(length), new Float64Array(length)];
  const numbers = new Map<number, number>();
  let entry = 0;
  cells.forEach(([, { byGroup }], cell) =>
    byGroup?.forEach((weight, group) => {
      cellOf[entry] = cell;
      groupOf[entry] = numbers.get(group) ?? numbers.set(group, numbers.size).size - 1;
      weights[entry++] = weight;
    }),
  );
  const sizes = new Float64Array(numbers.size);
  for (let i = 0; i < length; i++) sizes[groupOf[i]] += weights[i];
  return {
    count: numbers.size,
    degrees: degreesOfFreedom(sizes),
    weigh(times, into) {
      into.fill(0);
      for (let i = 0; i < length; i++) into[cellOf[i]] += times[groupOf[i]] * weights[i];
    },
  };
}
