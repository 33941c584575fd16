import { quantileRanges } from '../core/groups';
import { LEFT_OUT, POSITIVE, rank } from '../core/ranking';
import { firstAtLeast } from '../core/sort';
import { compareLabels, isMissing, keyOf } from '../read/cells/label';
import { cellText, unwrap } from '../read/cells/text';
import type { Dataset } from '../read/dataset';
import type { Field } from '../read/field';
import { requireField } from '../read/infer/names';
import type { Job } from '../read/job';
import type { Task } from '../read/task/task';
import { Refusal } from '../shared/problem';
import { countText, quote } from '../shared/text';

/** The evaluated rows, divided by one column. */
export interface Grouping {
  readonly column: string;
  /** Of each group. The empty one is for rows without a value. */
  readonly values: readonly string[];
  /** By row; -1 for a row that is not evaluated. */
  readonly groupOf: Int32Array;
}

const QUANTILES = 5;
/** A column of numbers with more values than this is cut into quantiles, unless they are ids or codes. */
const FEW_NUMBERS = 20;
const MOST_GROUPS = 50_000;

/** Reads the column from the file, if it is not in memory yet. */
export async function groupRows(dataset: Dataset, name: string, job: Job): Promise<Grouping> {
  const { joined } = dataset;
  const field = requireField(joined.fields, name, { kind: 'slice' });
  const isQuantity = holdsQuantities(field);
  const sheet = joined.sheetOf(field);
  await sheet.checkUnchanged();
  await joined.load(isQuantity ? { numbers: [field] } : { texts: [field] }, job);
  await sheet.checkUnchanged();
  return { column: field.name, ...(isQuantity ? byQuantile : byValue)(dataset, field, keptRows(dataset.task)) };
}

/** `POSITIVE` for each row that is evaluated, and `LEFT_OUT` for the rest. */
export function keptRows(task: Task): Uint8Array {
  const { truth } = task.kind === 'binary' ? task : task.binary(0);
  return truth.map((side) => (side === LEFT_OUT ? LEFT_OUT : POSITIVE));
}

function holdsQuantities(field: Field): boolean {
  if (field.kind !== 'number' || field.levels.length <= FEW_NUMBERS) return false;
  const holdsCodes = field.says('id', 'label', 'truth') || field.cells.some((cell) => /^\s*0\d/.test(cellText(cell)));
  return field.isContinuous || !holdsCodes;
}

function byValue({ joined }: Dataset, field: Field, kept: Uint8Array): Omit<Grouping, 'column'> {
  const { codes, levels } = joined.texts(field);
  const used = new Set<number>();
  for (let row = 0; row < codes.length && used.size <= MOST_GROUPS; row++)
    if (kept[row] !== LEFT_OUT) used.add(codes[row]);
  if (used.size > MOST_GROUPS) {
    throw new Refusal(
      'over-limit',
      `${quote(field.name)} has more than the limit of ${countText(MOST_GROUPS)} groups; slice by a column with fewer values.`,
    );
  }
  const valueOf = new Map([...used].map((code) => [code, groupName(levels[code], field)]));
  const values = [...new Set(valueOf.values())].sort(compareLabels);
  const indexOf = new Map(values.map((value, index) => [value, index]));
  const byLevel = Int32Array.from(levels, (_, code) => indexOf.get(valueOf.get(code) ?? '') ?? -1);
  return { values, groupOf: codes.map((code, row) => (kept[row] === LEFT_OUT ? -1 : byLevel[code])) };
}

/**
 * A value as it is written, but for the `.0` that pandas gives whole numbers. Unlike classes, groups are often codes:
 * "007" is not "7", "us" is not "US", and version "3.10" is not "3.1".
 */
function groupName(text: string, { kind }: Field): string {
  const name = unwrap(text).normalize('NFC');
  // In a column of words, "None" or "NA" may well be a group.
  return kind === 'number' && isMissing(keyOf(name)) ? '' : name.replace(/^(-?\d+)\.0+$/, '$1');
}

function byQuantile({ joined, weighting }: Dataset, field: Field, kept: Uint8Array): Omit<Grouping, 'column'> {
  const numbers = joined.numbers(field);
  const known = kept.map((side, row) => (Number.isNaN(numbers[row]) ? LEFT_OUT : side));
  const ranges = quantileRanges(
    rank(known, { values: numbers, sign: 1, type: 'float64' }, weighting?.counts).positives,
    QUANTILES,
  );
  const highs = ranges.map(([, high]) => high);
  const groupOf = Int32Array.from(numbers, (number, row) =>
    kept[row] === LEFT_OUT ? -1 : Number.isNaN(number) ? ranges.length : firstAtLeast(highs, number),
  );
  return { values: [...rangeNames(ranges), ...(groupOf.includes(ranges.length) ? [''] : [])], groupOf };
}

/** "18 to 34", with as few digits as tell all the ends apart. */
function rangeNames(ranges: readonly (readonly [number, number])[]): string[] {
  const ends = [...new Set(ranges.flat())];
  const rounded = (end: number, digits: number) => (Number.isInteger(end) ? end : Number(end.toPrecision(digits)));
  const digits =
    [3, 4, 5, 6, 8].find((count) => new Set(ends.map((end) => rounded(end, count))).size === ends.length) ?? 17;
  return ranges.map(([low, high]) =>
    low === high ? `${rounded(low, digits)}` : `${rounded(low, digits)} to ${rounded(high, digits)}`,
  );
}
