import { inBlocks } from '../core/blocks';
import { isRare } from '../core/rare';
import { SUM_TOLERANCE } from '../infer/relations';
import { threadScanner, type WasmScanner } from '../read/formats/fast-path/wasm-scanner';
import { countCodes } from './selection';

/** A score for each class in each row, and what one pass over those scores shows. */
export interface ScoreRows {
  readonly columns: readonly Float64Array[];
  readonly sign: 1 | -1;
  /** As `highestColumn` gives it. It is absent for two columns, which seldom need it, and without WebAssembly. */
  readonly highest?: Int32Array;
  /** What each row's scores add up to: `ONE`, `HUNDRED`, `OTHER` or `MISSING`. */
  readonly sumKinds: Uint8Array;
}

const [ONE, HUNDRED, OTHER, MISSING] = [0, 1, 2, 3];

/** WebAssembly takes a quarter of the time of plain loops, which give the same result where it is not available. */
export function scoreRowsOf(
  columns: readonly Float64Array[],
  sign: 1 | -1,
  scanner: WasmScanner | null = threadScanner(),
): ScoreRows {
  const rows = columns[0].length;
  const sumKinds = new Uint8Array(rows);
  if (!scanner) {
    for (let row = 0; row < rows; row++) sumKinds[row] = sumKindOf(columns, row);
    return { columns, sign, sumKinds };
  }
  const { exports, numbers, codes, bytes } = scanner;
  const [scoresAt, highestAt, kindsAt] = [exports.SCORES.value / 8, exports.HIGHEST.value / 4, exports.SUM_KINDS.value];
  const highest = columns.length > 2 ? new Int32Array(rows) : undefined;
  const summarize = (from: number, to: number) => {
    columns.forEach((scores, column) => {
      numbers.set(scores.subarray(from, to), scoresAt);
      exports.addScores(to - from, column, sign, -SUM_TOLERANCE);
    });
    exports.findSumKinds(to - from, SUM_TOLERANCE);
    highest?.set(codes.subarray(highestAt, highestAt + to - from), from);
    bytes.copy(sumKinds, from, kindsAt, kindsAt + to - from);
  };
  inBlocks(rows, summarize, exports.SUMMARY_ROWS.value);
  return { columns, sign, highest, sumKinds };
}

/** A negative score is no probability, and makes its row's sum infinite. */
function sumKindOf(columns: readonly Float64Array[], row: number): number {
  let sum = 0;
  for (const scores of columns) sum += scores[row] < -SUM_TOLERANCE ? Infinity : scores[row];
  if (Math.abs(sum - 1) <= SUM_TOLERANCE) return ONE;
  if (Math.abs(sum / 100 - 1) <= SUM_TOLERANCE) return HUNDRED;
  return Number.isNaN(sum) ? MISSING : OTHER;
}

export function lacksScore({ sumKinds }: ScoreRows, row: number): boolean {
  return sumKinds[row] === MISSING;
}

export function lacksAnyScore(rows: ScoreRows): boolean {
  return hasSumKind(rows, MISSING);
}

/** Whether the scores add up to 1 or to 100 percent, and in how many rows they do not; `undefined` unless those are rare. */
export function probabilitySums(
  rows: ScoreRows,
  status: Uint8Array,
): { oddRows: number; unit: 'percent' | undefined } | undefined {
  if (!hasSumKind(rows, HUNDRED) && !hasSumKind(rows, OTHER)) return { oddRows: 0, unit: undefined };
  const counts = countCodes(rows.sumKinds, MISSING + 1, status);
  const oddRows = counts[OTHER] + Math.min(counts[ONE], counts[HUNDRED]);
  if (!isRare(oddRows, counts[ONE] + counts[HUNDRED] + counts[OTHER])) return undefined;
  return { oddRows, unit: counts[HUNDRED] > counts[ONE] ? 'percent' : undefined };
}

/** A buffer is searched many bytes at a time. */
function hasSumKind({ sumKinds }: ScoreRows, kind: number): boolean {
  return Buffer.from(sumKinds.buffer).includes(kind);
}
