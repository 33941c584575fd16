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
  /** For each column, where every row names it. */
  readonly keys?: readonly Buffer[];
  /** Whether runs of unwanted cells can be passed by counting delimiters. */
  readonly skips?: boolean;
  readonly decimalComma?: boolean;
  /** Reads one batch, and returns how many rows. `text` is all that is loaded, and the same object until that changes. */
  scan(scanner: WasmScanner, batch: Batch, text: Buffer): number;
  /** A cell that the loop cannot read itself; `undefined` for one without a value. */
  cellOf(bytes: Buffer, from: number, to: number): Cell;
}

/**
 * The quick way through ordinary rows, which makes no string for a number, a repeated label or an unused cell. There is
 * none for a column that is wanted twice or in parts.
 */
export function fastPathBy(loop: FastPathFormat, targets: readonly Target[]): FastPath | undefined {
  const scanner = threadScanner();
  const builders = new Array<ColumnBuilder | undefined>(loop.width).fill(undefined);
  for (const { column, path, builder } of targets) {
    if (path.length > 0 || column >= loop.width || builders[column]) return undefined;
    builders[column] = builder;
  }
  const keyBytes = loop.keys?.reduce((sum, key) => sum + key.length, 0) ?? 0;
  if (!scanner || targets.length === 0) return undefined;
  if (loop.width > scanner.exports.MAX_COLUMNS.value || keyBytes > scanner.exports.KEYS_BYTES.value) return undefined;
  const scan = new FastPathScan(scanner, loop, builders);
  return (window, row, limit, stopAt) => scan.read(window, row, limit, stopAt);
}

/** The stretch of the whole text that the machine holds, by its offsets there. */
interface Loaded {
  readonly from: number;
  readonly to: number;
  readonly text: Buffer;
}

/** Fewer values than this are copied more quickly one by one. */
const FEW_ROWS = 24;

/** Copies a window's text into the machine, and the values that it finds there into the builders. */
class FastPathScan {
  private readonly self = Symbol();
  private readonly wanted: readonly { column: number; builder: ColumnBuilder; values: number }[];
  private readonly maxRows: number;

  private loaded: Loaded | undefined;

  constructor(
    private readonly scanner: WasmScanner,
    private readonly loop: FastPathFormat,
    private readonly builders: readonly (ColumnBuilder | undefined)[],
  ) {
    const { VALUES, VALUES_BYTES } = scanner.exports;
    const wanted = builders.flatMap((builder, column) => (builder ? [{ column, builder }] : []));
    this.maxRows = Math.floor(VALUES_BYTES.value / 8 / wanted.length);
    this.wanted = wanted.map((own, index) => ({ ...own, values: VALUES.value + index * this.maxRows * 8 }));
  }

  read(window: TextWindow, row: number, limit: number, stopAt: number): number {
    const { scanner, loop } = this;
    if (row >= limit) return row;
    if (scanner.user !== this.self) this.describeColumns();
    const { from, text } = this.load(window, stopAt);
    const start = text.byteOffset + window.offset - from;
    const end = text.byteOffset + text.length;
    const batch: Batch = [start, start + stopAt - window.start, end, Math.min(limit - row, this.maxRows), loop.width];
    let rows: number;
    try {
      scanner.readCell = (column, first, last) => this.readCell(column, row, first, last);
      rows = loop.scan(scanner, batch, text);
    } finally {
      scanner.readCell = undefined;
    }
    this.copyOut(row, rows);
    window.start += scanner.exports.next.value - start;
    window.line += scanner.exports.lines.value;
    return row + rows;
  }

  private describeColumns(): void {
    const { scanner, loop, builders } = this;
    const addresses = new Map(this.wanted.map(({ column, values }) => [column, values]));
    for (let column = loop.width - 1, run = 0, key = scanner.exports.KEYS.value; column >= 0; column--) {
      const builder = builders[column];
      const mark = builder?.kind !== 'number' ? 0 : loop.decimalComma && builder.notation === 'comma' ? COMMA : POINT;
      run = builder || !loop.skips || column === loop.width - 1 ? 0 : run + 1;
      const keyBytes = loop.keys?.[column].copy(scanner.bytes, key) ?? 0;
      scanner.exports.describeColumn(column, addresses.get(column) ?? 0, mark, run, key, keyBytes);
      key += keyBytes;
    }
    scanner.exports.beginScan();
    scanner.user = this.self;
    this.loaded = undefined;
  }

  /** A row that ends past what is loaded is left to the general way, as is one that is longer than the machine holds. */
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

  /** The builder does the reading, in a row that is filled later anyway. */
  private readCell(column: number, spareRow: number, from: number, to: number): number {
    const builder = this.builders[column];
    builder?.put(spareRow, this.loop.cellOf(this.scanner.bytes, from, to));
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
