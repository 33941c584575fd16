import type { ColumnBuilder } from '../../builders';
import { COMMA, LF, POINT } from '../../bytes/ascii';
import type { TextWindow } from '../../bytes/window';
import type { Cell } from '../../cells/cell';
import type { Target } from '../../table';
import { threadScanner, type Batch, type WasmScanner } from './wasm-scanner';

/** Reads rows that start before `stopAt` until it meets one that is not ordinary, or row `limit`. Returns the next row. */
export type FastPath = (window: TextWindow, row: number, limit: number, stopAt: number) => number;

/** How one of the loops in `src/wasm` reads a format. */
export interface FastPathFormat {
  readonly width: number;
  /** The key of each column, for formats that repeat the keys in every row. */
  readonly keys?: readonly Buffer[];
  /** Whether runs of unwanted cells can be skipped by counting delimiters. */
  readonly skips?: boolean;
  readonly decimalComma?: boolean;
  /**
   * Reads one batch and returns its number of rows. `text` is all the loaded text, and stays the same object until
   * other text is loaded.
   */
  scan(scanner: WasmScanner, batch: Batch, text: Buffer): number;
  /** Decodes a cell that the WebAssembly loop cannot read itself. Returns `undefined` for a cell without a value. */
  cellOf(bytes: Buffer, from: number, to: number): Cell;
}

/**
 * Creates the fast path for ordinary rows, which allocates no string for a number, a repeated label or an unused cell.
 * There is no fast path if a column is wanted twice, or if a target is a part of a cell.
 */
export function fastPathBy(format: FastPathFormat, targets: readonly Target[]): FastPath | undefined {
  const scanner = threadScanner();
  const builders = new Array<ColumnBuilder | undefined>(format.width).fill(undefined);
  for (const { column, path, builder } of targets) {
    if (path.length > 0 || column >= format.width || builders[column]) return undefined;
    builders[column] = builder;
  }
  const keyBytes = format.keys?.reduce((sum, key) => sum + key.length, 0) ?? 0;
  // Only an empty wanted cell stops the loops at a blank row, so without targets they would count it as a row.
  if (!scanner || targets.length === 0) return undefined;
  if (format.width > scanner.exports.MAX_COLUMNS.value || keyBytes > scanner.exports.KEYS_BYTES.value) return undefined;
  const scan = new FastPathScan(scanner, format, builders);
  return (window, row, limit, stopAt) => scan.read(window, row, limit, stopAt);
}

/** The text that is in the scanner's memory. `from` and `to` are offsets in the whole text. */
interface Loaded {
  readonly from: number;
  readonly to: number;
  readonly text: Buffer;
}

/** As in `src/wasm/key.ts`. */
const KEY = 1;
/** Fewer values than this are copied more quickly one by one. */
const FEW_ROWS = 24;

/** Copies a window's text into the `WasmScanner`, and the values that it parses into the builders. */
class FastPathScan {
  private readonly id = Symbol();
  private readonly wanted: readonly { column: number; builder: ColumnBuilder; values: number }[];
  private readonly maxRows: number;

  private loaded: Loaded | undefined;

  constructor(
    private readonly scanner: WasmScanner,
    private readonly format: FastPathFormat,
    private readonly builders: readonly (ColumnBuilder | undefined)[],
  ) {
    const { VALUES, VALUES_BYTES } = scanner.exports;
    const wanted = builders.flatMap((builder, column) => (builder ? [{ column, builder }] : []));
    this.maxRows = Math.floor(VALUES_BYTES.value / 8 / wanted.length);
    this.wanted = wanted.map((target, index) => ({ ...target, values: VALUES.value + index * this.maxRows * 8 }));
  }

  read(window: TextWindow, row: number, limit: number, stopAt: number): number {
    const { scanner, format } = this;
    if (row >= limit) return row;
    if (scanner.owner !== this.id) this.describeColumns();
    const { from, text } = this.load(window, stopAt);
    const start = text.byteOffset + window.offset - from;
    const end = text.byteOffset + text.length;
    const batch: Batch = [start, start + stopAt - window.start, end, Math.min(limit - row, this.maxRows), format.width];
    let rows: number;
    try {
      scanner.readCell = (column, first, last) => this.readCell(column, row, first, last);
      rows = format.scan(scanner, batch, text);
    } finally {
      scanner.readCell = undefined;
    }
    this.copyOut(row, rows);
    window.start += scanner.exports.next.value - start;
    window.line += scanner.exports.lines.value;
    return row + rows;
  }

  private describeColumns(): void {
    const { scanner, format, builders } = this;
    const addresses = new Map(this.wanted.map(({ column, values }) => [column, values]));
    const marks = { key: KEY, point: POINT, comma: format.decimalComma ? COMMA : POINT };
    for (let column = format.width - 1, run = 0, key = scanner.exports.KEYS.value; column >= 0; column--) {
      const builder = builders[column];
      const mark = builder?.kind === 'number' ? marks[builder.notation] : 0;
      run = builder || !format.skips || column === format.width - 1 ? 0 : run + 1;
      const keyBytes = format.keys?.[column].copy(scanner.bytes, key) ?? 0;
      const isDistinct = builder?.kind === 'text' && builder.isDistinct;
      scanner.exports.describeColumn(column, addresses.get(column) ?? 0, mark, run, isDistinct, key, keyBytes);
      key += keyBytes;
    }
    scanner.exports.beginScan();
    scanner.owner = this.id;
    this.loaded = undefined;
  }

  /** A row that ends past the loaded text, or is too long for the scanner's memory, is left to the general parser. */
  private load(window: TextWindow, stopAt: number): Loaded {
    const { offset, start } = window;
    if (this.loaded && offset >= this.loaded.from && offset + stopAt - start <= this.loaded.to) return this.loaded;
    const { bytes, exports } = this.scanner;
    const length = Math.min(window.linesEnd - start, exports.TEXT_BYTES.value);
    const address = exports.TEXT.value;
    // One byte more shows whether a last CR is half of a CRLF.
    window.bytes.copy(bytes, address, start, start + length + 1);
    bytes[address + length + 1] = LF;
    return (this.loaded = { from: offset, to: offset + length, text: bytes.subarray(address, address + length) });
  }

  /** Has the builder parse the cell, using as scratch space a row that will be overwritten later. */
  private readCell(column: number, spareRow: number, from: number, to: number): number {
    const builder = this.builders[column];
    builder?.put(spareRow, this.format.cellOf(this.scanner.bytes, from, to));
    return (builder?.kind === 'number' ? builder.values : builder?.codes)?.[spareRow] ?? NaN;
  }

  private copyOut(row: number, rows: number): void {
    const { numbers, codes } = this.scanner;
    for (const { builder, values } of this.wanted) {
      if (builder.kind === 'text') builder.codes.set(codes.subarray(values / 4, values / 4 + rows), row);
      else if (rows >= FEW_ROWS) builder.values.set(numbers.subarray(values / 8, values / 8 + rows), row);
      else for (let i = 0; i < rows; i++) builder.values[row + i] = numbers[values / 8 + i];
    }
  }
}
