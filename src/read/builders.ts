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

  constructor(
    private readonly budget: Budget,
    readonly notation: Notation,
    public values: Float64Array = new Float64Array(0),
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
  readonly levels = [''];
  private readonly codeOfCell = new Map<Cell, number>();
  /** The code last seen for each hash of bytes, so that a repeated label makes no string. */
  private readonly recent = new Int32Array(2048);
  /** The codes of the commonest labels, once seen: texts of one byte, and small whole numbers. */
  private readonly ofByte = new Int32Array(256);
  private readonly ofNumber = new Int32Array(1024);

  constructor(
    private readonly budget: Budget,
    public codes: Int32Array = new Int32Array(0),
  ) {}

  reserve(rows: number): void {
    if (rows > this.codes.length) this.codes = grown(this.codes, Int32Array, rows, this.budget);
  }

  put(row: number, cell: Cell): void {
    this.codes[row] = this.codeOf(typeof cell === 'object' ? cellText(cell) : cell);
  }

  /** Like `put`, but quicker. */
  putNumber(row: number, value: number): void {
    const small = value & 1023;
    this.codes[row] = small === value ? (this.ofNumber[small] ||= this.codeOf(small)) : this.codeOf(value);
  }

  /** Like `put` with the decoded bytes. Returns false for a blank cell, which it leaves to the caller. */
  putBytes(row: number, bytes: Buffer, from: number, to: number): boolean {
    const code =
      to - from === 1
        ? (this.ofByte[bytes[from]] ||= this.codeOfBytes(bytes, from, to))
        : this.codeOfBytes(bytes, from, to);
    this.codes[row] = code;
    return code !== 0;
  }

  private codeOfBytes(bytes: Buffer, from: number, to: number): number {
    let hash = 0;
    for (let i = from; i < to; i++) hash = (hash * 31 + bytes[i]) & 2047;
    let code = this.recent[hash];
    const level = this.levels[code];
    let same = code !== 0 && level.length === to - from;
    for (let i = from; same && i < to; i++) same = bytes[i] < 128 && level.charCodeAt(i - from) === bytes[i];
    if (!same) {
      const text = decodeText(bytes, from, to);
      if (text.trim() === '') return 0;
      code = this.recent[hash] = this.codeOf(text);
    }
    return code;
  }

  /** The cell behind each level from 1 on. The number 1 and the text "1" are two levels. */
  cells(): Cell[] {
    return [...this.codeOfCell.keys()];
  }

  /** Puts rows from another builder, whose `cells` get their codes here in the order in which it met them. */
  putCoded(row: number, codes: ArrayLike<number>, cells: readonly Cell[]): void {
    const own = Int32Array.from(['', ...cells], (cell) => this.codeOf(cell));
    if (own.every((code, level) => code === level)) this.codes.set(codes, row);
    else recode(codes, own, this.codes.subarray(row));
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

function recode(codes: ArrayLike<number>, byLevel: Int32Array, into: Int32Array): void {
  for (let row = 0; row < codes.length; row++) into[row] = byLevel[codes[row]];
}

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
