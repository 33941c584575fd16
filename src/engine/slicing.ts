import { quantileRanges, rowsByGroup } from '../core/partition';
import { firstAtLeast } from '../core/sort';
import { LEFT_OUT, sortScores } from '../core/sorted-scores';
import { compareLabels, isMissing, keyOf } from '../read/cells/label';
import { cellText, unwrap } from '../read/cells/text';
import type { Field } from '../read/columns/field';
import { requireField } from '../read/columns/names';
import type { Dataset } from '../read/dataset';
import type { Job } from '../read/job';
import { InputError } from '../shared/problem';
import { countText, quote } from '../shared/text';
import type { Slicing } from '../tasks/slices';

type SliceValues = Pick<Slicing, 'values' | 'sliceOf'>;

const QUANTILES = 5;
/** A column of numbers with more values than this is cut into quantiles, unless they are ids or codes. */
const FEW_NUMBERS = 20;
const MAX_SLICES = 50_000;

/** Reads the column from the file, if it is not in memory yet. */
export async function sliceRows(dataset: Dataset, evaluated: Uint8Array, name: string, job: Job): Promise<Slicing> {
  const { tables } = dataset;
  const field = requireField(tables.fields, name, { kind: 'slice' });
  const isQuantity = holdsQuantities(field);
  const store = tables.storeOf(field);
  await store.checkUnchanged();
  await tables.load(isQuantity ? { numbers: [field] } : { texts: [field] }, job);
  await store.checkUnchanged();
  const { values, sliceOf } = (isQuantity ? byQuantile : byValue)(dataset, field, evaluated);
  return { column: field.name, values, sliceOf, rows: rowsByGroup(sliceOf, values.length) };
}

function holdsQuantities(field: Field): boolean {
  if (field.kind !== 'number' || field.levels.length <= FEW_NUMBERS) return false;
  const holdsCodes =
    field.hasRole('id', 'label', 'truth') || field.cells.some((cell) => /^\s*0\d/.test(cellText(cell)));
  return field.isContinuous || !holdsCodes;
}

function byValue({ tables }: Dataset, field: Field, kept: Uint8Array): SliceValues {
  const { codes, levels } = tables.texts(field);
  const used = new Set<number>();
  for (let row = 0; row < codes.length && used.size <= MAX_SLICES; row++)
    if (kept[row] !== LEFT_OUT) used.add(codes[row]);
  if (used.size > MAX_SLICES) {
    throw new InputError(
      'over-limit',
      `${quote(field.name)} has more than the limit of ${countText(MAX_SLICES)} groups; slice by a column with fewer values.`,
    );
  }
  const valueOf = new Map([...used].map((code) => [code, sliceName(levels[code], field)]));
  const values = [...new Set(valueOf.values())].sort(compareLabels);
  const indexOf = new Map(values.map((value, index) => [value, index]));
  const byLevel = Int32Array.from(levels, (_, code) => indexOf.get(valueOf.get(code) ?? '') ?? -1);
  return { values, sliceOf: codes.map((code, row) => (kept[row] === LEFT_OUT ? -1 : byLevel[code])) };
}

/**
 * Keeps a value as it is written, except for the `.0` that pandas adds to whole numbers. Unlike classes, slice values
 * are often codes: "007" is not "7", "us" is not "US", and version "3.10" is not "3.1".
 */
function sliceName(text: string, { kind }: Field): string {
  const name = unwrap(text).normalize('NFC');
  // In a text column, "None" or "NA" may be a real value.
  return kind === 'number' && isMissing(keyOf(name)) ? '' : name.replace(/^(-?\d+)\.0+$/, '$1');
}

function byQuantile({ tables, weighting }: Dataset, field: Field, kept: Uint8Array): SliceValues {
  const numbers = tables.numbers(field);
  const known = kept.map((side, row) => (Number.isNaN(numbers[row]) ? LEFT_OUT : side));
  const ranges = quantileRanges(
    sortScores(known, { values: numbers, sign: 1, type: 'float64' }, weighting?.counts).positives,
    QUANTILES,
  );
  const highs = ranges.map(([, high]) => high);
  const sliceOf = Int32Array.from(numbers, (number, row) =>
    kept[row] === LEFT_OUT ? -1 : Number.isNaN(number) ? ranges.length : firstAtLeast(highs, number),
  );
  return { values: [...rangeNames(ranges), ...(sliceOf.includes(ranges.length) ? [''] : [])], sliceOf };
}

/** Names such as "18 to 34", with the fewest digits that keep all the range ends distinct. */
function rangeNames(ranges: readonly (readonly [number, number])[]): string[] {
  const ends = [...new Set(ranges.flat())];
  const rounded = (end: number, digits: number) => (Number.isInteger(end) ? end : Number(end.toPrecision(digits)));
  const digits =
    [3, 4, 5, 6, 8].find((count) => new Set(ends.map((end) => rounded(end, count))).size === ends.length) ?? 17;
  return ranges.map(([low, high]) =>
    low === high ? `${rounded(low, digits)}` : `${rounded(low, digits)} to ${rounded(high, digits)}`,
  );
}
