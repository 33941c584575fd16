import { sumOf } from '../../core/counts';
import { groupBy } from '../../core/group-by';
import { joinRows, quantileRanges, rowsByGroup, rowsWhere } from '../../core/partition';
import { firstAtLeast } from '../../core/sort';
import { LEFT_OUT, sortScores } from '../../core/sorted-scores';
import { rowsAt, type Dataset } from '../../dataset/dataset';
import { holdsDates } from '../../infer/dates';
import type { Field } from '../../infer/field';
import { holdsLabels } from '../../infer/kinds';
import { requireField } from '../../infer/names';
import { mentions } from '../../infer/vocabulary';
import { isList } from '../../read/cells/json';
import { compareLabels, isMissing, keyOf } from '../../read/cells/label';
import { unpack } from '../../read/cells/nested';
import { cellText, unwrap } from '../../read/cells/text';
import type { Job } from '../../read/job';
import { InputError } from '../../shared/problem';
import { countText, quote } from '../../shared/text';
import { MIN_ROWS, type Slicing } from '../../tasks/slices';
import { byPeriod, type PeriodOptions } from './periods';

type SliceValues = Pick<Slicing, 'values' | 'rows'>;

/** Whether a column of many whole numbers is cut into ranges, or has a slice for each number that recurs. */
export type WholeNumbers = 'amounts' | 'names';

const QUANTILES = 5;
/** A column of numbers with more values than this is cut into quantiles, unless they are ids or codes. */
const FEW_NUMBERS = 20;
const MAX_SLICES = 50_000;

/** Reads the column from the file, if it is not in memory yet. */
export async function sliceRows(
  dataset: Dataset,
  evaluated: Uint8Array,
  name: string,
  options: PeriodOptions & { readonly wholeNumbers: WholeNumbers },
  job: Job,
): Promise<Slicing> {
  const { tables } = dataset;
  const field = requireField(tables.fields, name, { kind: 'slice' });
  const isDate = holdsDates(field);
  const isQuantity = isDate ? field.kind === 'number' : holdsQuantities(field);
  const store = tables.storeOf(field);
  await store.checkUnchanged();
  if (!isDate && !isQuantity) await refuseIds(dataset, field, evaluated, job);
  await tables.load(isQuantity ? { numbers: [field] } : { texts: [field] }, job);
  await store.checkUnchanged();
  if (isDate) return { column: field.name, ...byPeriod(dataset, field, evaluated, options) };
  const byNumber = options.wholeNumbers === 'names' ? byRecurringNumber : byQuantile;
  const slices = (isQuantity ? byNumber : byValue)(dataset, field, evaluated);
  return { column: field.name, ...slices, isFolds: holdsFolds(dataset, field) && slices.values.length > 1 };
}

/** A column such as `fold` or `cv_split`, or the one that names each row's pooled file. */
export function holdsFolds({ tables: { predictions } }: Dataset, field: Field): boolean {
  if (predictions.revision.pooled?.length && field.name === predictions.fields.at(-1)?.name) return true;
  const isNamed = mentions(field.name, 'fold') || (field.words.includes('split') && field.kind === 'number');
  return isNamed && holdsLabels(field) && field.levels.length <= FEW_NUMBERS;
}

/** Where nearly all sampled values differ, they are counted as hashes, which is far quicker than reading them as texts. */
async function refuseIds({ tables }: Dataset, field: Field, evaluated: Uint8Array, job: Job): Promise<void> {
  if (field.kind === 'list' || evaluated.length <= MAX_SLICES || field.levels.length < 0.99 * field.keys.length) return;
  await tables.load({ numbers: [field.asKeys()] }, job);
  const seen = new Set<number>();
  if (tables.numbers(field.asKeys()).some((key, row) => evaluated[row] !== LEFT_OUT && seen.add(key).size > MAX_SLICES))
    throw tooManySlices(field);
}

function tooManySlices({ name }: Field): InputError {
  return new InputError(
    'over-limit',
    `${quote(name)} has more than the limit of ${countText(MAX_SLICES)} groups; slice by a column with fewer values.`,
  );
}

export function holdsQuantities(field: Field): boolean {
  if (field.kind !== 'number' || field.levels.length <= FEW_NUMBERS) return false;
  const holdsCodes =
    field.hasRole('id', 'label', 'truth') || field.cells.some((cell) => /^\s*0\d/.test(cellText(cell)));
  return field.isContinuous || !holdsCodes;
}

function byValue({ tables }: Dataset, field: Field, kept: Uint8Array): SliceValues {
  const { codes, levels } = tables.texts(field);
  const rowsByLevel = rowsByGroup(
    codes.map((code, row) => (kept[row] === LEFT_OUT ? -1 : code)),
    levels.length,
  );
  const rowsByValue = new Map<string, Int32Array[]>();
  for (let code = 0; code < levels.length && rowsByValue.size <= MAX_SLICES; code++) {
    if (rowsByLevel[code].length === 0) continue;
    for (const value of sliceNames(levels[code], field)) {
      const parts = rowsByValue.get(value) ?? [];
      parts.push(rowsByLevel[code]);
      rowsByValue.set(value, parts);
    }
  }
  if (rowsByValue.size > MAX_SLICES) throw tooManySlices(field);
  const values = [...rowsByValue.keys()].sort(compareLabels);

  return { values, rows: values.map((value) => joinRows(rowsByValue.get(value) ?? [])) };
}

/** A list is in the slice of each of its items, and an empty one in the slice without a value. */
function sliceNames(text: string, field: Field): Set<string> {
  if (field.kind !== 'list') return new Set([sliceName(text, field)]);
  const value = unpack(text);
  const items = isList(value) ? value.map(cellText) : text.split(field.separator ?? '\0');
  const names = items.map((item) => sliceName(item, field)).filter((name) => name !== '');
  return new Set(names.length > 0 ? names : ['']);
}

/**
 * Keeps a value as it is written, except for the `.0` that pandas adds to whole numbers. Unlike classes, slice values
 * are often codes: "007" is not "7", "us" is not "US", and version "3.10" is not "3.1".
 */
export function sliceName(text: string, { kind }: Field): string {
  const name = unwrap(text).normalize('NFC');
  // In a text column, "None" or "NA" may be a real value.
  return kind === 'number' && isMissing(keyOf(name)) ? '' : name.replace(/^(-?\d+)\.0+$/, '$1');
}

/**
 * A slice for each whole number, if most rows have one that recurs often enough to be judged. Otherwise only such numbers
 * get a slice, beside the ranges that judge the rest.
 */
function byRecurringNumber(dataset: Dataset, field: Field, kept: Uint8Array): SliceValues {
  const numbers = dataset.tables.numbers(field);
  const rows = rowsWhere(kept.length, (row) => kept[row] !== LEFT_OUT);
  if (rows.some((row) => numbers[row] % 1)) return byQuantile(dataset, field, kept);
  const all = [...groupBy([...rows], (row) => numbers[row])].map(([number, ofNumber]) => ({
    value: Number.isNaN(number) ? '' : String(number),
    rows: Int32Array.from(ofNumber),
    size: sumOf(ofNumber.map((row) => rowsAt(dataset, row))),
  }));
  const recurring = all.filter(({ value, size }) => value !== '' && size >= MIN_ROWS);
  const areNames = 2 * sumOf(recurring.map(({ size }) => size)) >= dataset.rows;
  const ranges: SliceValues = areNames ? { values: [], rows: [] } : byQuantile(dataset, field, kept);
  const named = areNames ? all : recurring.filter(({ value }) => !ranges.values.includes(value));
  if (named.length > MAX_SLICES) throw tooManySlices(field);
  named.sort((a, b) => compareLabels(a.value, b.value));
  return {
    values: [...ranges.values, ...named.map(({ value }) => value)],
    rows: [...ranges.rows, ...named.map((slice) => slice.rows)],
  };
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
  const values = [...rangeNames(ranges), ...(sliceOf.includes(ranges.length) ? [''] : [])];
  return { values, rows: rowsByGroup(sliceOf, values.length) };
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
