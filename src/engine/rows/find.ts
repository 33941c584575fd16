import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../core/group-by';
import { gather } from '../../core/partition';
import { highestRows } from '../../core/top-rows';
import { select, wantedByFilters } from '../../dataset/filters';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { requireField } from '../../infer/names';
import type { Cell } from '../../read/cells/cell';
import { isList, isRecord } from '../../read/cells/json';
import { parseLiteral } from '../../read/cells/nested';
import { cellText } from '../../read/cells/text';
import { MATCH, NO_MATCH } from '../../read/formats/search-text';
import type { Filter } from '../../shared/filter';
import type { Find } from '../../shared/queries';
import { PAGE_SIZE, searchPattern } from '../../shared/rows';
import { listColumns, type ListedSet } from './columns';
/** The rows of a cell that a search and its filters leave, in order. */
export interface FoundRows {
  readonly inCell: number;
  readonly total: number;
  slice(from: number, to: number): number[];
}

/** This many rows are read back at a time, with a chance to cancel in between. */
export const BATCH_ROWS = 10_000;

export async function findRows(
  set: ListedSet,
  { search = '', filters = [], sort }: Find,
  signal?: AbortSignal,
): Promise<FoundRows> {
  const { file, keyOf } = set;
  const { rows: count } = file.dataset.tables.predictions;
  const pattern = searchPattern(search);
  if (!pattern && filters.length === 0 && !sort) return wholeCell(count, keyOf);
  const passes = await filterTest(set, filters);
  let rows: number[] = [];
  let inCell = 0;
  for (let row = 0; row < count; row++) {
    if (Number.isNaN(keyOf(row))) continue;
    inCell++;
    if (passes(row)) rows.push(row);
  }
  if (pattern) rows = await matchingRows(set, rows, search, pattern, signal);
  const found = rows;
  const keys = sort ? await sortKeys(set, sort, found) : Float64Array.from(found, keyOf);
  const slice = (from: number, to: number) =>
    highestRows(found.length, (index) => keys[index], to)
      .rows.slice(from)
      .map((index) => found[index]);
  return { inCell, total: found.length, slice };
}

/** A page of a huge cell needs no list of its rows. One pass both counts them and finds the first page. */
function wholeCell(rows: number, keyOf: ListedSet['keyOf']): FoundRows {
  const { rows: firstPage, total } = highestRows(rows, keyOf, PAGE_SIZE);
  const slice = (from: number, to: number) =>
    (to <= PAGE_SIZE ? firstPage : highestRows(rows, keyOf, to).rows).slice(from, to);
  return { inCell: total, total, slice };
}

function fieldNamed({ file, stackedModel }: ListedSet, name: string): Field {
  const { field } = listColumns(file.dataset).find((column) => column.name === name) ?? {
    field: requireField(file.dataset.tables.fields, name, { kind: 'slice' }),
  };
  return stackedModel === 0 ? field : field.ofModel({ index: stackedModel, name });
}

async function filterTest(set: ListedSet, filters: readonly Filter[]): Promise<(row: number) => boolean> {
  if (filters.length === 0) return () => true;
  const { tables } = set.file.dataset;
  const byColumn = [...groupBy(filters, ({ column }) => column)].map(([name, tests]) => ({
    field: fieldNamed(set, name),
    tests,
  }));
  await set.file.loadColumns(wantedByFilters(byColumn));
  const { status } = select(tables.predictions.rows, byColumn, tables);
  return (row) => status[row] === KEPT;
}

/** Higher for a row that comes earlier. A row without a value comes last in either direction. */
async function sortKeys(
  set: ListedSet,
  { column, descending }: NonNullable<Find['sort']>,
  rows: readonly number[],
): Promise<Float64Array> {
  const { tables } = set.file.dataset;
  const keyOf = (value: number) => (Number.isNaN(value) ? -Infinity : descending ? value : -value);
  if (column === '') return Float64Array.from(set.describe(rows), ({ score = NaN }) => keyOf(score));
  const field = fieldNamed(set, column);
  await set.file.loadColumns(field.kind === 'number' ? { numbers: [field] } : { texts: [field] });
  if (field.kind === 'number') return gather(tables.numbers(field), Int32Array.from(rows), Float64Array).map(keyOf);
  const { codes, levels } = tables.texts(field);
  const { compare } = new Intl.Collator('en', { numeric: true });
  const used = [...new Set(rows.map((row) => codes[row]))]
    .filter((code) => code > 0)
    .sort((a, b) => compare(levels[a], levels[b]));
  const ranks = new Map(used.map((code, rank) => [code, rank]));
  return Float64Array.from(rows, (row) => keyOf(ranks.get(codes[row]) ?? NaN));
}

/** Only the rows whose raw text leaves doubt are parsed. */
async function matchingRows(
  { file, stackedModel }: ListedSet,
  rows: readonly number[],
  search: string,
  pattern: RegExp,
  signal?: AbortSignal,
): Promise<number[]> {
  const matches = (cell: Cell): boolean => {
    if (isList(cell)) return cell.some(matches);
    if (isRecord(cell)) return Object.values(cell).some(matches);
    const parsed = typeof cell === 'string' && /^[[{]/.test(cell) ? parseLiteral(cell) : undefined;
    return parsed ? matches(parsed) : pattern.test(cellText(cell).normalize('NFC'));
  };
  const { tables } = file.dataset;
  const isFound = new Uint8Array(tables.predictions.rows);
  for (const store of tables.stores) {
    await store.checkUnchanged();
    const answers = await store.table.search?.(search, signal);
    const rowIn = (row: number) => tables.rowIn(store.fields[0], row);
    const unsure = rows.filter((row) => {
      const answer = answers?.[store.stackedRows?.[stackedModel][row] ?? rowIn(row)];
      if (answer === MATCH) isFound[row] = 1;
      return isFound[row] === 0 && answer !== NO_MATCH;
    });
    for (let from = 0; from < unsure.length; from += BATCH_ROWS) {
      await setImmediate();
      signal?.throwIfAborted();
      const batch = unsure.slice(from, from + BATCH_ROWS);
      for (const [index, { cells }] of (await store.fetch(batch.map(rowIn), stackedModel)).entries())
        if (cells.some(matches)) isFound[batch[index]] = 1;
    }
    await store.checkUnchanged();
  }
  return rows.filter((row) => isFound[row] === 1);
}
