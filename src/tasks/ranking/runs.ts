import { sumOf } from '../../core/counts';
import { hasNaN } from '../../core/floats';
import {
  findModelColumn,
  MAX_MODELS,
  rowsByModel,
  unnamedModelColumns,
  variesAsLabel,
} from '../../dataset/stacked-models';
import { Field } from '../../infer/field';
import type { ReadOptions } from '../../shared/options';
import { badOption, note } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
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
export function runColumns(unused: readonly Field[], { tag, rank }: PairColumns, readOptions: ReadOptions) {
  if (readOptions.modelColumn === '') return [];
  const named = findModelColumn(unused, readOptions) ?? tag;
  const others = unnamedModelColumns(
    unused.filter((field) => field !== rank),
    named,
    false,
  );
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

/** A model for each run and each column in which that run has scores, with the rows that it ranks for each query. */
export function rankingsIn({ store, columns, rows: all }: Pairs, runs: Runs | undefined) {
  const sizeOf = (rows: readonly Int32Array[]) => sumOf(rows.map(({ length }) => length));
  const found = columns.scores.flatMap(({ field }, score) => {
    const values = store.numbers(field);
    const hasBlanks = columns.scores.length > 1 && hasNaN(values);
    return (runs?.rows ?? [all]).flatMap((listed, run) => {
      const rows = hasBlanks ? listed.map((ofQuery) => ofQuery.filter((row) => !Number.isNaN(values[row]))) : listed;
      const blanks = sizeOf(listed) - sizeOf(rows);
      return sizeOf(rows) > 0 ? { column: field.place.header || 'run', score, run, rows, blanks } : [];
    });
  });
  return found.map((ranking) => {
    const { column, score, run, rows, blanks } = ranking;
    const isFirst = found.find((other) => other.run === run) === ranking;
    const name = !runs ? column : isFirst ? runs.names[run] : `${runs.names[run]} (${column})`;
    const message = `${plural(blanks, 'row has', 'rows have')} no score for ${quote(name)}; such a document counts as not retrieved by it.`;
    return { name, score, rows, problems: blanks > 0 ? [note('missing-as-wrong', message)] : [] };
  });
}
