import { COMPILED } from './compiled';

/** What `src/wasm/index.ts` exports. Addresses are offsets into `memory`. */
interface Exports extends WebAssembly.Exports {
  readonly memory: WebAssembly.Memory;
  readonly TEXT: Integer;
  readonly TEXT_BYTES: Integer;
  readonly VALUES: Integer;
  readonly VALUES_BYTES: Integer;
  readonly KEYS: Integer;
  readonly KEYS_BYTES: Integer;
  readonly MAX_COLUMNS: Integer;
  readonly next: Integer;
  readonly lines: Integer;
  readonly beginScan: () => void;
  readonly describeColumn: (index: number, ...column: ColumnLayout) => void;
  readonly scanDelimited: (...args: [...Batch, delimiter: number, headerStart: number, headerMask: number]) => number;
  readonly scanJsonLines: (...args: [...Batch, asciiOnly: boolean]) => number;
  readonly SUMMARY_ROWS: Integer;
  readonly SCORES: Integer;
  readonly HIGHEST: Integer;
  readonly SUM_KINDS: Integer;
  readonly addScores: (rows: number, column: number, sign: number, least: number) => void;
  readonly findSumKinds: (rows: number, tolerance: number) => void;
}

type Integer = WebAssembly.Global<'i32'>;
type ColumnLayout = [values: number, mark: number, run: number, isDistinct: boolean, key: number, keyBytes: number];
export type Batch = [start: number, stopAt: number, end: number, maxRows: number, width: number];

/** The WebAssembly instance of this thread, with views of its memory, which never grows. */
export class WasmScanner {
  readonly exports: Exports;
  readonly bytes: Buffer;
  readonly numbers: Float64Array;
  readonly codes: Int32Array;
  /** The scan whose columns and text are in memory. Several scans on one thread may be interleaved. */
  owner: symbol | undefined;
  /** Set only during a call, so that the scanner does not keep columns from being garbage collected. */
  readCell: ((column: number, from: number, to: number) => number) | undefined;

  constructor() {
    const readCell = (column: number, from: number, to: number) => this.readCell?.(column, from, to);
    const module = new WebAssembly.Module(Buffer.from(COMPILED, 'base64'));
    this.exports = new WebAssembly.Instance(module, { caller: { readCell } }).exports as Exports;
    const { buffer } = this.exports.memory;
    this.bytes = Buffer.from(buffer);
    this.numbers = new Float64Array(buffer);
    this.codes = new Int32Array(buffer);
  }
}

let scanner: WasmScanner | null | undefined;

/**
 * `null` if WebAssembly is disabled or cannot reserve its address space. Reading is then slower, with equal results.
 */
export function threadScanner(): WasmScanner | null {
  try {
    if (scanner === undefined) scanner = new WasmScanner();
  } catch {
    scanner = null;
  }
  return scanner;
}
