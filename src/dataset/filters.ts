import { groupBy } from '../core/group-by';
import { signedThreshold } from '../core/sorted-scores';
import type { Field } from '../infer/field';
import { requireField } from '../infer/names';
import type { TextColumn } from '../read/builders';
import { keepingCodesApart, keyOf, labelsIn } from '../read/cells/label';
import { cellText } from '../read/cells/text';
import type { Job } from '../read/job';
import {
  columnInLengthName,
  describeFilter,
  isComparison,
  isDate,
  type Filter,
  type FilterTest,
} from '../shared/filter';
import { InputError, problem, type Problem } from '../shared/problem';
import { parseThreshold, plural, quote, quoteList } from '../shared/text';
import { lengthOf, phraseTest } from '../shared/words';
import type { Columns, ColumnStore, Wanted } from './column-store';
import { KEPT, Selection } from './selection';

/** The filters on one column. */
export interface ColumnFilter {
  readonly field: Field;
  readonly tests: readonly Filter[];
  /** Whether the tests are of the length of the column's texts. */
  readonly ofLength?: boolean;
}

export function findFilters(fields: readonly Field[], where: readonly Filter[] = []): ColumnFilter[] {
  return [...groupBy(where, ({ column }) => column)].map(([column, tests]) => {
    // A column that is itself named `length(text)` comes first.
    const measured = fields.some(({ name }) => name === column) ? undefined : columnInLengthName(column);
    const unfit = tests.find(({ test, value }) => test === 'has' || parseThreshold(value) === undefined);
    if (measured !== undefined && unfit) {
      const message = `${quote(describeFilter(unfit))} tests a length; compare it with a number, as in ${quote(`${column}>=100`)}.`;
      throw new InputError('bad-option', message, { fix: CHOOSE_WHERE });
    }
    return { field: requireField(fields, measured ?? column, CHOOSE_WHERE), tests, ofLength: measured !== undefined };
  });
}

/** The columns that `select` needs. */
export function wantedByFilters(filters: readonly ColumnFilter[]): Required<Wanted> {
  const fieldsWith = (isNumeric: boolean) =>
    filters
      .filter(({ tests, ofLength }) => tests.some((test) => (!ofLength && comparesNumbers(test)) === isNumeric))
      .map(({ field }) => field);
  return { numbers: fieldsWith(true), texts: fieldsWith(false) };
}

/** The rows that pass. */
export function select(rows: number, filters: readonly ColumnFilter[], columns: Columns): Selection {
  const selection = new Selection(rows);
  for (const { field, tests, ofLength } of filters) {
    for (const test of tests.filter(({ test }) => ofLength || test === 'has')) {
      const { codes, levels } = columns.texts(field);
      const passes = levels.map(ofLength ? lengthTest(test, tests) : phraseTest(test.value));
      selection.excludeUnless((row) => passes[codes[row]]);
    }
    if (ofLength) continue;
    const equalities = tests.filter(({ test }) => test === 'is' || test === 'is-not');
    if (equalities.length > 0) selection.excludeUnless(equalityTest(field, equalities, columns.texts(field)));
    for (const test of tests.filter(isComparison)) {
      const [orderOf, holds] = [orderAgainst(field, test, columns), HOLDS[test.test]];
      selection.excludeUnless((row) => holds(orderOf(row)));
    }
  }
  return selection;
}

/** Reports the rows that a comparison drops because they have no value to compare. Throws if no row has one. */
export function comparisonProblems(rows: number, filters: readonly ColumnFilter[], columns: Columns): Problem[] {
  return filters.flatMap(({ field, tests, ofLength }) => {
    const test = tests.find(isComparison);
    if (!test || ofLength) return [];
    const orderOf = orderAgainst(field, test, columns);
    let lacking = 0;
    for (let row = 0; row < rows; row++) if (Number.isNaN(orderOf(row))) lacking++;
    const what = `${comparesNumbers(test) ? 'number' : 'date written as year-month-day'} for ${quote(field.name)}`;
    if (lacking === rows)
      throw new InputError('empty', `No row has a ${what}; filter with = or != instead.`, { fix: CHOOSE_WHERE });
    const message = `${plural(lacking, 'row has', 'rows have')} no ${what}, so ${quote(describeFilter(test))} drops ${lacking === 1 ? 'it' : 'them'}.`;
    return lacking > 0 ? problem('missing-filter-value', message) : [];
  });
}

const CHOOSE_WHERE = { kind: 'choose', what: 'where' } as const;

/** Each test on the result of `orderAgainst`. NaN fails every comparison. */
const HOLDS: Readonly<Record<FilterTest, (order: number) => boolean>> = {
  is: (order) => order === 0,
  has: () => false,
  'is-not': (order) => order !== 0,
  below: (order) => order < 0,
  'at-most': (order) => order <= 0,
  above: (order) => order > 0,
  'at-least': (order) => order >= 0,
};

/** An `is` filter passes if any of the column's `is` filters does. */
function lengthTest(filter: Filter, all: readonly Filter[]): (text: string) => boolean {
  const alternatives = filter.test === 'is' ? all.filter(({ test }) => test === 'is') : [filter];
  const bounds = alternatives.map(({ value }) => parseThreshold(value) ?? NaN);
  return (text) => bounds.some((bound) => HOLDS[filter.test](lengthOf(text) - bound));
}

function comparesNumbers(filter: Filter): boolean {
  return isComparison(filter) && !isDate(filter.value);
}

/** Returns a function that is negative, 0 or positive as a row is below, at or above the filter's value, or else NaN. */
function orderAgainst(field: Field, filter: Filter, columns: Columns): (row: number) => number {
  if (comparesNumbers(filter)) {
    const numbers = columns.numbers(field);
    const bound = signedThreshold({ sign: 1, type: field.place.type }, parseThreshold(filter.value) ?? NaN);
    return (row) => (numbers[row] === bound ? 0 : numbers[row] - bound);
  }
  // A time is cut to the length of the value, so that `<=2026-01-05` includes the whole of that day.
  const bound = filter.value.replace('T', ' ');
  const { codes, levels } = columns.texts(field);
  const orders = levels.map((level) => {
    const dateText = level.trim().replace('T', ' ').slice(0, bound.length);
    return isDate(level.trim()) ? Number(dateText > bound) - Number(dateText < bound) : NaN;
  });
  return (row) => orders[codes[row]];
}

function equalityTest(
  field: Field,
  filters: readonly Filter[],
  { codes, levels }: TextColumn,
): (row: number) => boolean {
  const spell = field.isContinuous ? field.labelOf : keepingCodesApart(field.labelOf, levels);
  const keyOfText = (text: string) => keyOf(spell(text));
  // A list has a value if that is the whole cell or any of its items.
  const keys = levels.map((level) => [
    keyOfText(level),
    ...(field.kind === 'list' ? (labelsIn(level, field.separator) ?? []).map(keyOf) : []),
  ]);
  const anyOf = (wanted: readonly string[]) => (levelKeys: readonly string[]) =>
    levelKeys.some((key) => wanted.includes(key));
  const unknown = filters.find(({ test, value }) => test === 'is' && !keys.some(anyOf([keyOfText(value)])));
  if (unknown) {
    const labels = [...new Set(levels.slice(1).map(field.labelOf))];
    const message = `No row has ${quote(describeFilter(unknown))}; that column has ${quoteList(labels)}.`;
    throw new InputError('empty', message, { fix: CHOOSE_WHERE });
  }
  const [wanted, unwanted] = (['is', 'is-not'] as const).map((test) =>
    filters.filter((filter) => filter.test === test).map(({ value }) => keyOfText(value)),
  );
  const passes = keys.map(
    (levelKeys) => (wanted.length === 0 || anyOf(wanted)(levelKeys)) && !anyOf(unwanted)(levelKeys),
  );
  return (row) => passes[codes[row]];
}

/** The filters on a store's own columns. */
export function filtersOf(store: ColumnStore, filters: readonly ColumnFilter[]): ColumnFilter[] {
  return filters.filter(({ field }) => field.place.table === store.table);
}

/** A store's fields, built from only the sampled rows that pass its filters. */
export function filteredFields(store: ColumnStore, filters: readonly ColumnFilter[]): readonly Field[] {
  const storeFilters = filtersOf(store, filters);
  const rows = storeFilters.length > 0 ? keptRows(selectInSample(storeFilters)) : [];
  return rows.length > 0 ? store.fieldsIn(rows) : store.fields;
}

/** If too few sampled rows pass a store's filters, adds more rows that do. This takes a pass over the file. */
export async function sampleFiltered(store: ColumnStore, filters: readonly ColumnFilter[], job: Job): Promise<void> {
  const storeFilters = filtersOf(store, filters);
  if (
    storeFilters.length === 0 ||
    store.table.sampleIsWhole ||
    keptRows(selectInSample(storeFilters)).length >= ENOUGH_ROWS
  )
    return;
  await store.load(wantedByFilters(storeFilters), job);
  const rows = keptRows(select(store.rows, storeFilters, store));
  const step = Math.ceil(rows.length / (4 * ENOUGH_ROWS));
  const spread = rows.filter((_, index) => index % step === 0);
  // A row that is sampled twice would make its id look repeated.
  const sampled = new Set(store.table.sample.map(cellText));
  const fetched = await store.fetch(spread);
  await store.extendSample(spread.filter((_, index) => !sampled.has(cellText(fetched[index].cells))));
}

const ENOUGH_ROWS = 40;

function selectInSample(filters: readonly ColumnFilter[]): Selection {
  const codes = Int32Array.from(filters[0].field.cells.keys());
  // The filters' values are added as levels, because the sample may lack a value that the file has.
  const values = filters.flatMap(({ tests }) => tests.map(({ value }) => value));
  return select(codes.length, filters, {
    numbers: ({ numbers }) => numbers,
    texts: ({ cells }) => ({ codes, levels: [...cells.map(cellText), ...values] }),
  });
}

function keptRows({ status }: Selection): number[] {
  const rows: number[] = [];
  status.forEach((state, row) => state === KEPT && rows.push(row));
  return rows;
}
