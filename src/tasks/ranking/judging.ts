import type { Field } from '../../infer/field';
import type { ReadOptions } from '../../shared/options';
import { documentColumns, qrelsColumns, queryColumns } from './columns';
import { thoseThatFit } from './document-ids';
import type { Judging } from './layout';
import { relevantLists } from './list-columns';
import { marksBetween, sampledIds, type ListColumn } from './lists';
import { idsOfColumn, matchingColumns, meet } from './pairing';

/** The sampled ids of one column of hits, and the mark that joins them in a cell, if any. */
export interface SampledHits {
  readonly ids: readonly string[];
  readonly marks: readonly string[];
}

/** The column with the ids of the judged documents. */
export function judgedColumn(truth: Judging): Field | undefined {
  return truth.is === 'list' ? truth.column.field : truth.columns.document;
}

export function judgedIds(truth: Judging): string[] {
  if (truth.is === 'list') return sampledIds(truth.column);
  return truth.columns.document ? idsOfColumn(truth.columns.document) : [];
}

/** The surest columns of relevant documents that share an id with the hits, or else the surest of all. */
export function listJudgings(
  { named, plain }: ReturnType<typeof relevantLists>,
  hits: readonly SampledHits[],
  idKey: string | undefined,
): Judging[] {
  const columnOf = (field: Field, { ids, marks }: SampledHits): ListColumn => ({
    field,
    idKey,
    marks: marksBetween(ids, marks),
  });
  const meeting = (field: Field) =>
    hits
      .map((modelHits) => columnOf(field, modelHits))
      .find((column, list) => meet(sampledIds(column), hits[list].ids)) ?? [];
  for (const group of [...named, plain]) {
    const columns = group.flatMap(meeting);
    if (columns.length > 0) return columns.map((column) => ({ is: 'list', column }));
  }
  return named.slice(0, 1).map(([field]) => ({ is: 'list', column: columnOf(field, hits[0]) }));
}

/** What a labels file says, with the column of `queries` by which the run pairs with it. */
export function judgingsIn(
  labels: readonly Field[],
  queries: readonly Field[],
  hits: readonly SampledHits[],
  given: ReadOptions,
  idKey?: string,
): { truth: Judging; query: Field | undefined }[] {
  const hasLists = labels.some(({ kind, place, separator }) => (kind === 'list' && !separator) || place.list);
  const qrels = hasLists ? undefined : qrelsColumns(labels, given);
  const ofLabels = qrels?.query.place.header === '' ? [qrels.query] : queryColumns(labels, given, !qrels);
  const [query, judged] = matchingColumns(queries, ofLabels) ?? [queries.at(0), ofLabels.at(0)];
  const named = qrels && [...new Set([qrels.document, ...documentColumns(labels, qrels.query)])];
  if (named && qrels.grade) {
    const ids = hits.flatMap((list) => list.ids);
    return thoseThatFit(named, (field) => [ids, idsOfColumn(field)]).map((document) => ({
      truth: { is: 'qrels', columns: { ...qrels, query: judged ?? qrels.query, document } },
      query,
    }));
  }
  // Without grades, a cell of a table may join several relevant documents.
  const columns = named ? { named: [named], plain: [] } : relevantLists(labels, given, true);
  return listJudgings(columns, hits, idKey).map((truth) => ({ truth: { ...truth, query: judged }, query }));
}
