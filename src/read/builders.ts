import { Refusal } from '../shared/problem';
import { countText } from '../shared/text';
import { cellText, decodeText } from './cells/text';
import { readNumber, type Notation } from './cells/number';
import { LIMITS, type Budget } from './job';
import type { Cell } from './table';

/** Gathers one column into a typed array during a scan. */
export type ColumnBuilder = NumberBuilder | TextBuilder;

/** A column of texts: each row holds an index into `levels`. Level 0 is the empty cell. */
export interface TextColumn {
  readonly codes: Int32Array;
  readonly levels: readonly string[];
}

/** NaN stands for a cell that is missing or no number. */
export class NumberBuilder {
  readonly kind = 'number';
  readonly bytesPerRow = 8;
  values = new Float64Array(0);

  constructor(
    private readonly budget: Budget,
    readonly notation: Notation,
  ) {}

  reserve(rows: number): void {
    if (rows > this.values.length) this.values = grown(this.values, Float64Array, rows, this.budget);
  }

  put(row: number, cell: Cell): void {
    this.values[row] = typeof cell === 'number' ? cell : readNumber(cell, this.notation);
  }
}

export class TextBuilder {
  readonly kind = 'text';
  readonly bytesPerRow = 4;
  codes = new Int32Array(0);
  readonly levels = [''];
  private readonly codeOfCell = new Map<Cell, number>();
  /** The code last seen for each hash of bytes, so that a repeated label makes no string. */
  private readonly recent = new Int32Array(2048);

  constructor(private readonly budget: Budget) {}

  reserve(rows: number): void {
    if (rows > this.codes.length) this.codes = grown(this.codes, Int32Array, rows, this.budget);
  }

  put(row: number, cell: Cell): void {
    this.codes[row] = this.codeOf(typeof cell === 'object' ? cellText(cell) : cell);
  }

  /** Like `put` with the decoded bytes. Returns false for a blank cell, which it leaves to the caller. */
  putBytes(row: number, bytes: Buffer, from: number, to: number): boolean {
    let hash = 0;
    for (let i = from; i < to; i++) hash = (hash * 31 + bytes[i]) & 2047;
    let code = this.recent[hash];
    const level = this.levels[code];
    let same = code !== 0 && level.length === to - from;
    for (let i = from; same && i < to; i++) same = bytes[i] < 128 && level.charCodeAt(i - from) === bytes[i];
    if (!same) {
      const text = decodeText(bytes, from, to);
      if (text.trim() === '') return false;
      code = this.recent[hash] = this.codeOf(text);
    }
    this.codes[row] = code;
    return true;
  }

  private codeOf(cell: Cell): number {
    if (cell === undefined || cell === '') return 0;
    let code = this.codeOfCell.get(cell);
    if (code === undefined) {
      if (this.levels.length > LIMITS.distinctTexts) {
        const message = `A column has more than the limit of ${countText(LIMITS.distinctTexts)} different values; if it is an id, put the truth in the same file as the predictions.`;
        throw new Refusal('over-limit', message);
      }
      const text = cellText(cell);
      this.budget.take(BYTES_PER_LEVEL + text.length);
      code = this.levels.push(text) - 1;
      this.codeOfCell.set(cell, code);
    }
    return code;
  }
}

const BYTES_PER_LEVEL = 64;

/** Grows by half, or by less where that is all that the budget has left. */
function grown<T extends Float64Array | Int32Array>(
  old: T,
  Type: new (length: number) => T,
  rows: number,
  budget: Budget,
): T {
  const affordable = old.length + Math.floor(budget.free / old.BYTES_PER_ELEMENT / 4);
  const length = Math.max(rows, Math.min(Math.ceil(old.length * 1.5), affordable));
  budget.take((length - old.length) * old.BYTES_PER_ELEMENT);
  const array = new Type(length);
  array.set(old);
  return array;
}
