import { comesInTurns, findModelColumn, MAX_MODELS, rowsByModel, variesAsLabel } from '../../dataset/stacked-models';
import { Field } from '../../infer/field';
import type { ReadOptions } from '../../shared/options';
import { badOption } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { PairColumns } from './columns';
import type { Pairs } from './sources';

// A table of queries and documents may hold the lines of several runs, with a column that names the run.

export interface Runs {
  readonly field: Field;
  readonly names: readonly string[];
  /** By run and query, the rows of the file. */
  readonly rows: readonly Int32Array[][];
}

/** The most queries in which runs are looked for. */
const MAX_EXAMINED = 200;

/** The columns that may name runs. `isNamed` is set for one whose name says so, and for the tag of a TREC file. */
export function runColumns(unused: readonly Field[], { tag }: PairColumns, readOptions: ReadOptions) {
  if (readOptions.modelColumn === '') return [];
  const named = findModelColumn(unused, readOptions) ?? tag;
  const mayNameRuns = (field: Field) =>
    variesAsLabel(field) && comesInTurns(field) && field.levels.length * 4 <= field.keys.length;
  const others = unused.filter((field) => field !== named && mayNameRuns(field)).slice(0, 2);
  return [
    ...(named && (readOptions.modelColumn || variesAsLabel(named)) ? [named] : []),
    ...(readOptions.modelColumn ? [] : others),
  ].map((field) => ({ field, isNamed: field === named }));
}

/** Values of a column are runs if they rank the same document for one query. A telling name needs only the same query. */
export function findRuns(
  pairs: Pairs,
  columns: ReturnType<typeof runColumns>,
  { modelColumn }: ReadOptions,
): Runs | undefined {
  for (const { field, isNamed } of columns) {
    const { names, modelOf } = rowsByModel(pairs.store.texts(field), pairs.status);
    const step = Math.ceil(pairs.rows.length / MAX_EXAMINED);
    const showsRuns = (rows: Int32Array, query: number) => {
      if (query % step !== 0) return false;
      const runs = new Set(Array.from(rows, (row) => modelOf[row]));
      const keys = pairs.keysOf(rows);
      const runOfDocument = new Map(Array.from(keys, (key, place) => [key, modelOf[rows[place]]]));
      const sharesDocument = keys.some((key, place) => runOfDocument.get(key) !== modelOf[rows[place]]);
      return sharesDocument || (isNamed && runs.size > 1 && rows.length >= 2 * runs.size);
    };
    if (names.length > MAX_MODELS || names.length < 2 || !(modelColumn ?? pairs.rows.some(showsRuns))) continue;
    if (!pairs.columns.document)
      throw badOption(
        `${quote(field.name)} names several runs, but no column names the documents; call that column "doc_id", or keep one run with a filter.`,
      );
    const rows = names.map((_, run) => pairs.rows.map((ofQuery) => ofQuery.filter((row) => modelOf[row] === run)));
    return { field, names, rows };
  }
  return undefined;
}
