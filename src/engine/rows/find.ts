import { groupBy } from '../../core/group-by';
import { gather } from '../../core/partition';
import { highestAmong, highestRows, type HighestRows } from '../../core/top-rows';
import { select, wantedByFilters } from '../../dataset/filters';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { requireField } from '../../infer/names';
import type { Filter } from '../../shared/filter';
import type { Find } from '../../shared/queries';
import { PAGE_SIZE, searchPattern } from '../../shared/rows';
import { listColumns, type ListedSet } from './columns';
import { matchingRows } from './search';

/** The rows of a cell that a search and its filters leave, in order. */
export interface FoundRows {
  readonly inCell: number;
  readonly total: number;
  slice(from: number, to: number): number[];
  /** Whether a row of the file, in a group that was found, itself passes the search and the filters. */
  readonly isMemberFound: (member: number) => boolean;
}

export async function findRows(
  set: ListedSet,
  { search = '', filters = [], sort }: Find,
  signal?: AbortSignal,
): Promise<FoundRows> {
  const { file, keyOf } = set;
  const { rows: count } = file.dataset.tables.predictions;
  const pattern = searchPattern(search);
  if (!pattern && filters.length === 0 && !sort)
    return wholeCell(set.highest ?? ((most) => highestRows(count, keyOf, most)));
  const passes = await filterTest(set, filters);
  const { membersOf } = file.dataset;
  // A group is found by any of its members.
  let members: number[] = [];
  const groups: number[] = [];
  let inCell = 0;
  for (let row = 0; row < count; row++) {
    if (Number.isNaN(keyOf(row))) continue;
    inCell++;
    if (membersOf) groups.push(row);
    for (const member of membersOf?.(row) ?? [row]) if (passes(member)) members.push(member);
  }
  if (pattern) members = await matchingRows(set, members, search, pattern, signal);
  const isFound = new Uint8Array(count);
  for (const member of members) isFound[member] = 1;
  const isMemberFound = (member: number) => isFound[member] === 1;
  const found = membersOf ? groups.filter((row) => membersOf(row).some(isMemberFound)) : members;
  const keys = sort ? await sortKeys(set, sort, found) : Float64Array.from(found, keyOf);
  const slice = (from: number, to: number) => highestAmong(found, (place) => keys[place], to).rows.slice(from);
  return { inCell, total: found.length, slice, isMemberFound };
}

/** A page of a huge cell needs no list of its rows. One pass both counts them and finds the first page. */
function wholeCell(highest: (count: number) => HighestRows): FoundRows {
  const { rows: firstPage, total } = highest(PAGE_SIZE);
  const slice = (from: number, to: number) => (to <= PAGE_SIZE ? firstPage : highest(to).rows).slice(from, to);
  return { inCell: total, total, slice, isMemberFound: () => true };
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
