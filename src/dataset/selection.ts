import { inBlocks } from '../core/blocks';
import { hasNaN } from '../core/floats';
import { LEFT_OUT } from '../core/sorted-scores';
import type { Field } from '../infer/field';
import type { TextColumn } from '../read/builders';
import { countFew, MAX_FEW_LEVELS, recodeFew } from './few-levels';

export const KEPT = 0;
/** Filtered out, or without a matching row in the labels file. */
export const EXCLUDED = 1;
/** Missing or malformed, and so reported. */
export const SKIPPED = 2;
/** Valid, but with a weight of 0. */
export const WEIGHTLESS = 3;
/** With a prediction and a blank truth. */
export const UNLABELLED = 4;
/** With a prediction and an id that the labels file lacks. */
export const UNPAIRED = 5;

export function isUnlabelled(status: number): boolean {
  return status >= UNLABELLED;
}

/** Whether a row's prediction is used, with or without a truth. */
function isPredicted(status: number): boolean {
  return status === KEPT || status >= UNLABELLED;
}

export function areAllKept(status: Uint8Array): boolean {
  // All rows are alike if each is like the next, which `Buffer.equals` tests many bytes at a time.
  const bytes = Buffer.from(status.buffer, status.byteOffset, status.length);
  return (bytes.at(0) ?? KEPT) === KEPT && bytes.subarray(1).equals(bytes.subarray(0, -1));
}

export interface Skip {
  readonly row: number;
  readonly field: Field;
  /** What the field should have held, as in "a number". */
  readonly expected: string;
}

export const MAX_SKIPS_NAMED = 50;

/** Which rows are evaluated. A row left out for one model is left out for all. */
export class Selection {
  readonly status: Uint8Array;
  /** The first few for each cause. */
  readonly skips: Skip[] = [];
  private readonly countsOfAllRows = new WeakMap<Int32Array, Float64Array>();

  constructor(rows: number) {
    this.status = new Uint8Array(rows);
  }

  excludeUnless(passes: (row: number) => boolean): void {
    for (let row = 0; row < this.status.length; row++) if (!passes(row)) this.status[row] = EXCLUDED;
  }

  skipNaN(field: Field, values: Float64Array): void {
    if (!hasNaN(values)) return;
    const { status } = this;
    let named = 0;
    for (let row = 0; row < values.length; row++) {
      if (values[row] !== values[row] && status[row] === KEPT) this.skip({ row, field, expected: 'a number' }, named++);
    }
  }

  skipLevels(field: Field, column: TextColumn, isBad: readonly boolean[], expected: string): void {
    const { codes, levels } = column;
    // Usually the only bad level is the empty cell, and no row has it.
    const hasEmpty = () => (levels.length <= MAX_FEW_LEVELS ? this.countAll(column)[0] > 0 : codes.includes(0));
    if (isBad.lastIndexOf(true) <= 0 && !hasEmpty()) return;
    const bad = Uint8Array.from(isBad, Number);
    const { status } = this;
    let named = 0;
    for (let row = 0; row < codes.length; row++) {
      if (bad[codes[row]] === 1 && status[row] === KEPT) this.skip({ row, field, expected }, named++);
    }
  }

  skipWhere(field: Field, isBad: (row: number) => boolean, expected: string): void {
    let named = 0;
    for (let row = 0; row < this.status.length; row++) {
      if (this.status[row] === KEPT && isBad(row)) this.skip({ row, field, expected }, named++);
    }
  }

  /** Leaves out the unlabelled rows that are of no use. */
  dropUnlabelled(truth: Field, isUseless: (row: number) => boolean): void {
    const { status } = this;
    let named = 0;
    for (let row = 0; row < status.length; row++) {
      if (!isUnlabelled(status[row]) || !isUseless(row)) continue;
      if (status[row] === UNPAIRED) status[row] = EXCLUDED;
      else this.skip({ row, field: truth, expected: 'a class' }, named++);
    }
  }

  /** How many kept rows have each level of a column. */
  tally(column: TextColumn): Float64Array {
    const { codes, levels } = column;
    return this.keepsAll()
      ? this.countAll(column).slice(0, levels.length)
      : countCodes(codes, levels.length, this.status);
  }

  /** Each kept or unlabelled row's entry of `byLevel`, and `LEFT_OUT` for the others. */
  recodeToSides({ codes }: TextColumn, byLevel: ArrayLike<number>): Uint8Array {
    const sides = new Uint8Array(codes.length);
    if (byLevel.length <= MAX_FEW_LEVELS && this.keepsAll()) recodeFew(codes, byLevel, sides);
    else this.recode(codes, byLevel, LEFT_OUT, sides);
    return sides;
  }

  /** Each kept or unlabelled row's entry of `byLevel`, and -1 for the others. It copies only if that changes a code. */
  recodeToIndices({ codes }: TextColumn, byLevel: readonly number[]): Int32Array {
    if (byLevel.every((index, level) => index === level) && this.keepsAll()) return codes;
    const indices = new Int32Array(codes.length);
    this.recode(codes, byLevel, -1, indices);
    return indices;
  }

  keepsAll(): boolean {
    return areAllKept(this.status);
  }

  private recode(codes: Int32Array, byLevel: ArrayLike<number>, leftOut: number, into: Uint8Array | Int32Array): void {
    const table = Int32Array.from(byLevel);
    const { status } = this;
    inBlocks(codes.length, (from, to) => recodeKept(codes, status, table, leftOut, into, from, to));
  }

  /** Counts all rows, kept or not. The result is cached, because the same column is counted several times in a row. */
  private countAll(column: TextColumn): Float64Array {
    const { codes, levels } = column;
    const known = this.countsOfAllRows.get(codes);
    if (known && known.length >= levels.length) return known;
    const counts =
      levels.length <= MAX_FEW_LEVELS
        ? countFew(codes)
        : countCodes(codes, levels.length, new Uint8Array(codes.length));
    this.countsOfAllRows.set(codes, counts);
    return counts;
  }

  private skip(skip: Skip, named: number): void {
    this.status[skip.row] = SKIPPED;
    if (named < MAX_SKIPS_NAMED) this.skips.push(skip);
  }
}

/** How many kept rows have each code below `codeCount`. */
export function countCodes(codes: Int32Array | Uint8Array, codeCount: number, status: Uint8Array): Float64Array {
  const counts = new Int32Array(codeCount);
  inBlocks(codes.length, (from, to) => countKept(codes, status, counts, from, to));
  return new Float64Array(counts);
}

function countKept(
  codes: Int32Array | Uint8Array,
  status: Uint8Array,
  counts: Int32Array,
  from: number,
  to: number,
): void {
  for (let row = from; row < to; row++) if (status[row] === KEPT) counts[codes[row]]++;
}

function recodeKept(
  codes: Int32Array,
  status: Uint8Array,
  byLevel: Int32Array,
  leftOut: number,
  into: Uint8Array | Int32Array,
  from: number,
  to: number,
): void {
  for (let row = from; row < to; row++) into[row] = isPredicted(status[row]) ? byLevel[codes[row]] : leftOut;
}
