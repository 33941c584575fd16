import { hasNaN } from '../../core/floats';
import { groupBy } from '../../core/group-by';
import { gather, joinRows, rowsAmong, rowsByGroup } from '../../core/partition';
import type { ColumnStore } from '../../dataset/column-store';
import { findFilters, wantedByFilters } from '../../dataset/filters';
import { selectRows } from '../../dataset/regroup';
import { areAllKept, KEPT } from '../../dataset/selection';
import { placeOf } from '../../dataset/skipped';
import { Field } from '../../infer/field';
import { cellOfField } from '../../infer/whole-cells';
import { idOf } from '../../read/cells/key';
import { cellText, compareBytes, isBlank } from '../../read/cells/text';
import type { Job } from '../../read/job';
import type { ReadOptions } from '../../shared/options';
import type { PairColumns } from './columns';
import { relevantOnly, type Judged, type RankingModel, type Retrieved, type WrittenDocument } from './data';
import { gradeOf } from './grades';
import { passageColumn } from './texts';

// The rankings and the judgements of a file, by query.

/** What a file says about each of its queries. */
export interface ByQuery<T> {
  /** Each query's id; `undefined` where the file's lists have none. */
  readonly names: readonly string[] | undefined;
  /** `undefined` for a query whose cell is missing or is no list. */
  readonly at: (query: number) => T | undefined;
}

/** One model's rankings. */
export interface RankingSource extends Pick<RankingModel, 'name' | 'sources'> {
  readonly at: ByQuery<Retrieved>['at'];
}

/** Reads a table of pairs, and finds the rows of each query. */
export async function loadPairs(
  store: ColumnStore,
  columns: PairColumns,
  where: ReadOptions['where'],
  job: Job,
  others: readonly Field[] = [],
) {
  const { query, document, scores, grade } = columns;
  const filters = findFilters(store.fields, where);
  const ofFilters = wantedByFilters(filters);
  const worded = grade?.kind === 'text' ? [grade] : [];
  const numbers = [...scores.map(({ field }) => field), ...(grade && grade.kind !== 'text' ? [grade] : [])];
  const documentKeys = document?.asKeys();
  await store.load(
    {
      texts: [query, ...worded, ...others, ...ofFilters.texts],
      numbers: [...numbers, ...(documentKeys ? [documentKeys] : []), ...ofFilters.numbers],
    },
    job,
  );
  const { codes, levels } = store.texts(query);
  const grades = grade && gradesIn(store, grade);
  const selected = await selectRows(store, filters, (selection) => {
    selection.skipLevels(query, { codes, levels }, levels.map(isBlank), 'a query');
    // A row may have the score of only one model, as where each stacked system has its own column.
    const scored = scores.map(({ field }) => store.numbers(field));
    if (scored.length > 0 && scored.every(hasNaN))
      selection.skipWhere(scores[0].field, (row) => scored.every((values) => Number.isNaN(values[row])), 'a number');
    if (grade && grades) selection.skipNaN(grade, grades);
    if (grade && grades?.includes(Infinity))
      selection.skipWhere(grade, (row) => grades[row] === Infinity, 'a finite grade');
  });
  job.budget.take(4 * store.rows * (1 + scores.length));
  const keepsAll = areAllKept(selected.status);
  const ofLevels = rowsByGroup(codes, levels.length);
  const spellings = groupBy([...levels.keys()], (level) => idOf(levels[level].trim()));
  const all = Array.from(spellings.values(), (same) => {
    const rows = joinRows(same.map((level) => ofLevels[level]));
    return keepsAll ? rows : rowsAmong(rows, (row) => selected.status[row] === KEPT);
  });
  const names = [...spellings.keys()].filter((_, index) => all[index].length > 0);
  const allKeys = documentKeys && store.numbers(documentKeys);
  const passage = passageColumn(store.fields, query, document);
  return {
    ...selected,
    store,
    columns,
    grades,
    names,
    allNames: [...spellings.keys()],
    rows: all.filter(({ length }) => length > 0),
    /** Without ids, each row is a document of its own. */
    keysOf: (rows: Int32Array) => (allKeys ? valuesAt(allKeys, rows) : Float64Array.from(rows)),
    describe: async (rows: readonly number[]): Promise<WrittenDocument[]> =>
      (await store.fetch(rows)).map((row, index) => ({
        id: document ? cellText(cellOfField(document, row)).trim() : placeOf(row, rows[index]),
        ...(passage && { text: cellText(cellOfField(passage, row)) }),
      })),
  };
}

/** Where the rows follow each other, as they do in most runs, it is a view instead of a copy. */
function valuesAt(values: Float64Array, rows: Int32Array): Float64Array {
  const first = rows.at(0) ?? 0;
  for (let place = 1; place < rows.length; place++)
    if (rows[place] !== first + place) return gather(values, rows, Float64Array);
  return values.subarray(first, first + rows.length);
}

function gradesIn(store: ColumnStore, field: Field): Float64Array {
  if (field.kind !== 'text') return store.numbers(field);
  const { codes, levels } = store.texts(field);
  return gather(Float64Array.from(levels, gradeOf), codes, Float64Array);
}

export type Pairs = Awaited<ReturnType<typeof loadPairs>>;

export function judgedPairs(pairs: Pairs): ByQuery<Judged> {
  const { grades, names, rows } = pairs;
  return {
    names,
    at: (query) =>
      relevantOnly(
        pairs.keysOf(rows[query]),
        Float64Array.from(rows[query], (row) => grades?.[row] ?? 1),
        (places) => pairs.describe(places.map((place) => rows[query][place])),
      ),
  };
}

/**
 * One model's rankings. As in trec_eval, a tie goes by document id in descending byte order. Without ids, the least
 * relevant goes first. Ids are read only for the ties that hold a relevant document, because no other tie changes a number.
 */
export async function rankedPairs(
  pairs: Pairs,
  model: number,
  judgedAt: (query: number) => Judged | undefined,
  job: Job,
): Promise<ByQuery<Retrieved>> {
  const { store, columns, names } = pairs;
  const { field, sign } = columns.scores[model];
  const scores = store.numbers(field);
  const allKeys = columns.document && store.numbers(columns.document.asKeys());
  const hasEmpty = allKeys !== undefined && hasNaN(allKeys);
  const ties: Int32Array[] = [];
  const ordered = pairs.rows.map((listed, query) => {
    // A row without a document stands for a query that retrieved nothing.
    const unordered = hasEmpty ? rowsAmong(listed, (row) => !Number.isNaN(allKeys[row])) : listed;
    const order = orderOf(unordered, scores, sign);
    if (order === 'falling') return unordered;
    const rows = unordered.slice();
    if (order === 'unsorted') rows.sort((a, b) => sign * (scores[b] - scores[a]) || a - b);
    ties.push(...relevantTies(rows, scores, pairs.keysOf(rows), judgedAt(query)));
    return rows;
  });
  await breakTies(pairs, ties, job);
  return {
    names,
    at: (query) => ({
      keys: pairs.keysOf(ordered[query]),
      async describe(places) {
        const rows = places.map((place) => ordered[query][place]);
        return (await pairs.describe(rows)).map((document, index) => ({
          ...document,
          score: sign === 1 ? scores[rows[index]] : undefined,
        }));
      },
    }),
  };
}

/** How the signed scores of some rows run. */
function orderOf(rows: Int32Array, scores: Float64Array, sign: number): 'falling' | 'falling-with-ties' | 'unsorted' {
  let hasTies = false;
  for (let place = 1; place < rows.length; place++) {
    const step = sign * (scores[rows[place - 1]] - scores[rows[place]]);
    if (step < 0) return 'unsorted';
    if (!(step > 0)) hasTies = true;
  }
  return hasTies ? 'falling-with-ties' : 'falling';
}

/** Views of the runs of equal scores that hold a relevant document. */
function relevantTies(
  rows: Int32Array,
  scores: Float64Array,
  keys: Float64Array,
  judged: Judged | undefined,
): Int32Array[] {
  const relevant = new Set(judged?.keys);
  const ties: Int32Array[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && scores[rows[end]] === scores[rows[start]]) end++;
    if (end - start > 1 && keys.subarray(start, end).some((key) => relevant.has(key)))
      ties.push(rows.subarray(start, end));
  }
  return ties;
}

/** More tied rows than this are quicker to read as a whole column. */
const MAX_FETCHED = 50_000;

async function breakTies(
  { store, columns: { document }, grades, describe }: Pairs,
  ties: readonly Int32Array[],
  job: Job,
): Promise<void> {
  if (ties.length === 0) return;
  if (!document) {
    for (const tie of ties) tie.sort((a, b) => (grades ? grades[a] - grades[b] : 0));
    return;
  }
  const rows = Array.from(joinRows(ties));
  const isWhole = rows.length > MAX_FETCHED;
  if (isWhole) await store.load({ texts: [document] }, job);
  const column = isWhole ? store.texts(document) : undefined;
  const fetched = new Map((isWhole ? [] : await describe(rows)).map(({ id }, index) => [rows[index], id]));
  const idAt = (row: number) => column?.levels[column.codes[row]].trim() ?? fetched.get(row) ?? '';
  for (const tie of ties) tie.sort((a, b) => compareBytes(idAt(b), idAt(a)));
}
