import { groupBy } from '../core/group-by';
import type { Filter } from '../shared/filter';
import type { TextColumn } from './builders';
import { cellText } from './cells/text';
import type { ColumnStore } from './column-store';
import type { Field } from './columns/field';
import { requireField } from './columns/names';
import type { Job } from './job';
import { KEPT, Selection } from './selection';

/** The filters on one column. */
export interface ColumnFilter {
  readonly field: Field;
  readonly tests: readonly Filter[];
}

export function findFilters(fields: readonly Field[], where: readonly Filter[] = []): ColumnFilter[] {
  return [...groupBy(where, ({ column }) => column)].map(([column, tests]) => ({
    field: requireField(fields, column, { kind: 'choose', what: 'where' }),
    tests,
  }));
}

/** The rows that pass. The filters' columns must be loaded. */
export function select(rows: number, filters: readonly ColumnFilter[], texts: (field: Field) => TextColumn): Selection {
  const selection = new Selection(rows);
  for (const { field, tests } of filters) selection.filter(texts(field), tests);
  return selection;
}

/** The filters on a store's own columns. */
export function filtersOf(store: ColumnStore, filters: readonly ColumnFilter[]): ColumnFilter[] {
  return filters.filter(({ field }) => field.place.table === store.table);
}

/** A store's fields, built from only the sampled rows that pass its filters. */
export function filteredFields(store: ColumnStore, filters: readonly ColumnFilter[]): readonly Field[] {
  const own = filtersOf(store, filters);
  const rows = own.length > 0 ? keptRows(selectInSample(own)) : [];
  return rows.length > 0 ? store.fieldsIn(rows) : store.fields;
}

/** If too few sampled rows pass a store's filters, adds more rows that do. This takes a pass over the file. */
export async function sampleFiltered(store: ColumnStore, filters: readonly ColumnFilter[], job: Job): Promise<void> {
  const own = filtersOf(store, filters);
  if (own.length === 0 || store.table.sampleIsWhole || keptRows(selectInSample(own)).length >= ENOUGH_ROWS) return;
  await store.load({ texts: own.map(({ field }) => field) }, job);
  const rows = keptRows(select(store.rows, own, (field) => store.texts(field)));
  const step = Math.ceil(rows.length / (4 * ENOUGH_ROWS));
  const spread = rows.filter((_, index) => index % step === 0);
  // A row that is sampled twice would make its id look repeated.
  const sampled = new Set(store.table.sample.map(cellText));
  const fetched = await store.fetch(spread);
  await store.extendSample(spread.filter((_, index) => !sampled.has(cellText(fetched[index].cells))));
}

const ENOUGH_ROWS = 40;

function selectInSample(filters: readonly ColumnFilter[]): Selection {
  const selection = new Selection(filters[0].field.cells.length);
  const codes = Int32Array.from(selection.status.keys());
  // The filters' values are added as levels, because the sample may lack a value that the file has.
  for (const { field, tests } of filters)
    selection.filter({ codes, levels: [...field.cells.map(cellText), ...tests.map(({ value }) => value)] }, tests);
  return selection;
}

function keptRows({ status }: Selection): number[] {
  const rows: number[] = [];
  status.forEach((state, row) => state === KEPT && rows.push(row));
  return rows;
}
