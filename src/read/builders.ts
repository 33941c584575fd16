import { InputError } from '../shared/problem';
import { countText } from '../shared/text';
import type { Budget } from './budget';
import type { Cell } from './cells/cell';
import { readNumber, type Notation } from './cells/number';
import { cellText } from './cells/text';
import { LIMITS } from './limits';

/** Collects one column into a typed array during a scan. */
export type ColumnBuilder = NumberBuilder | TextBuilder;

/** A column of texts: each row holds an index into `levels`. Level 0 is the empty cell. */
export interface TextColumn {
  readonly codes: Int32Array;
  readonly levels: readonly string[];
}

/** NaN stands for a cell that is missing or is not a number. */
export class NumberBuilder {
  readonly kind = 'number';
  readonly bytesPerRow = 8;

  constructor(
    private readonly budget: Budget,
    readonly notation: Notation,
    public values: Float64Array = new Float64Array(0),
  ) {}

  reserve(rows: number): void {
    if (rows > this.values.length) this.values = grown(this.values, numberArray, rows, this.budget);
  }

  put(row: number, cell: Cell): void {
    this.values[row] = readNumber(cell, this.notation);
  }

  /** Whether these cells can be copied into `values` without `put`. */
  takesAsTheyAre(cells: ArrayLike<Cell>): cells is Float32Array | Float64Array {
    return this.notation !== 'key' && (cells instanceof Float32Array || cells instanceof Float64Array);
  }
}

export class TextBuilder {
  readonly kind = 'text';
  readonly bytesPerRow = 4;
  readonly levels = [''];
  private readonly codeOfCell = new Map<Cell, number>();
  /** The codes of small whole numbers, once seen. */
  private readonly ofNumber = new Int32Array(1024);

  constructor(
    private readonly budget: Budget,
    public codes: Int32Array = new Int32Array(0),
    /** Set where the texts hardly ever repeat, so that looking them up would cost more than it saves. */
    readonly isDistinct = false,
  ) {}

  reserve(rows: number): void {
    if (rows > this.codes.length) this.codes = grown(this.codes, (length) => new Int32Array(length), rows, this.budget);
  }

  put(row: number, cell: Cell): void {
    this.codes[row] = this.codeOf(typeof cell === 'object' ? cellText(cell) : cell);
  }

  /** Like `put`, but quicker. */
  putNumber(row: number, value: number): void {
    const small = value & 1023;
    this.codes[row] = small === value ? (this.ofNumber[small] ||= this.codeOf(small)) : this.codeOf(value);
  }

  /** For a text that hardly ever repeats, such as a sentence. It gets a level of its own, which saves looking it up. */
  putDistinct(row: number, text: string): void {
    this.codes[row] = this.addLevel(text);
  }

  /** The original cell of each level from 1 on. The number 1 and the text "1" are different levels. */
  cells(): Cell[] {
    return this.isDistinct ? this.levels.slice(1) : [...this.codeOfCell.keys()];
  }

  /** Copies rows from another builder. Its `cells` are given codes here in the order in which that builder saw them. */
  putCoded(row: number, codes: ArrayLike<number>, cells: readonly Cell[]): void {
    const byLevel = new Int32Array(cells.length + 1);
    for (let index = 0; index < cells.length; index++) byLevel[index + 1] = this.codeOf(cells[index]);
    if (byLevel.every((code, level) => code === level)) this.codes.set(codes, row);
    else recode(codes, byLevel, this.codes.subarray(row));
  }

  private codeOf(cell: Cell): number {
    if (cell === undefined || cell === '') return 0;
    if (this.isDistinct) return this.addLevel(cellText(cell));
    let code = this.codeOfCell.get(cell);
    if (code === undefined) this.codeOfCell.set(cell, (code = this.addLevel(cellText(cell))));
    return code;
  }

  private addLevel(text: string): number {
    if (this.levels.length > LIMITS.distinctTexts) {
      const message = `A column has more than the limit of ${countText(LIMITS.distinctTexts)} different values, so it cannot hold classes or groups; choose another column.`;
      throw new InputError('over-limit', message);
    }
    this.budget.take(BYTES_PER_LEVEL + text.length);
    return this.levels.push(text) - 1;
  }
}

const BYTES_PER_LEVEL = 64;

function recode(codes: ArrayLike<number>, byLevel: Int32Array, into: Int32Array): void {
  for (let row = 0; row < codes.length; row++) into[row] = byLevel[codes[row]];
}

const MANY_ROWS = 1 << 19;

/** A long column is in shared memory, where helper threads can sort and copy it. */
function numberArray(length: number): Float64Array {
  return length < MANY_ROWS ? new Float64Array(length) : new Float64Array(new SharedArrayBuffer(length * 8));
}

/** Grows by half, or by less where that is all that the budget has left. */
function grown<T extends Float64Array | Int32Array>(
  old: T,
  allocate: (length: number) => T,
  rows: number,
  budget: Budget,
): T {
  const affordable = old.length + Math.floor(budget.free / old.BYTES_PER_ELEMENT / 4);
  const length = Math.max(rows, Math.min(Math.ceil(old.length * 1.5), affordable));
  budget.take((length - old.length) * old.BYTES_PER_ELEMENT);
  const array = allocate(length);
  array.set(old);
  return array;
}
