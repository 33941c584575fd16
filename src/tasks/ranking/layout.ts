import type { ColumnStore } from '../../dataset/column-store';
import type { JoinedTables } from '../../dataset/joined-tables';
import type { Field } from '../../infer/field';
import { findField } from '../../infer/names';
import { mayHoldLists } from '../../infer/whole-cells';
import type { ReadOptions } from '../../shared/options';
import { InputError } from '../../shared/problem';
import { fileName, quote } from '../../shared/text';
import { pairColumns, qrelsColumns, relevantList, retrievedLists, trecColumns, type PairColumns } from './columns';

// Decides whether a file holds rankings, and in which layout.

export type TruthLayout =
  | { readonly is: 'grades' }
  | { readonly is: 'list'; readonly field: Field }
  | { readonly is: 'qrels'; readonly columns: PairColumns };

export type Layout = ({ readonly pairs: PairColumns } | { readonly lists: readonly Field[] }) & {
  readonly truth: TruthLayout;
};

/** `undefined` leaves the file to another task. It throws if the file holds rankings but lacks a part. */
export function findRankingLayout({ predictions, labels }: JoinedTables, readOptions: ReadOptions): Layout | undefined {
  const isForced = readOptions.task !== undefined || Boolean(readOptions.query);
  const { fields, table } = predictions;
  const ofLabels = (): TruthLayout | undefined => {
    if (!labels) return undefined;
    const hasLists = labels.fields.some(({ kind, place }) => kind === 'list' || place.list);
    const columns = hasLists ? undefined : qrelsColumns(labels.fields, readOptions);
    const field = columns ? undefined : relevantList(labels.table, readOptions, true);
    return columns ? { is: 'qrels', columns } : field && { is: 'list', field };
  };

  const mayHaveLists = fields.some(mayHoldLists);
  const lists = mayHaveLists ? retrievedLists(table, readOptions, isForced) : [];
  if (lists.length > 0) {
    const field = labels ? undefined : relevantList(table, readOptions, false);
    const truth = field ? ({ is: 'list', field } as const) : ofLabels();
    if (truth) return { lists, truth };
    if (isForced || lists.some(({ name }) => /retriev|rank/i.test(name))) throw noJudgements(labels);
    return undefined;
  }

  const run = readOptions.score ? undefined : trecColumns(fields, readOptions);
  const pairs = run ?? (isForced || !mayHaveLists ? pairColumnsIfAny(fields, readOptions, isForced) : undefined);
  if (!pairs) {
    if (!isForced) return undefined;
    throw new InputError(
      'no-predictions',
      'No column names the queries, and none holds lists of retrieved documents; choose the query.',
      { fix: { kind: 'choose', what: 'query' } },
    );
  }
  const truth = pairs.grade ? ({ is: 'grades' } as const) : ofLabels();
  const isJsonMap = table.format === 'JSON' && fields.map(({ name }) => name).join() === 'query,document,score';
  if (!isForced && !run && !isJsonMap && !isClearlyRanking(pairs, truth, fields)) return undefined;
  if (pairs.scores.length === 0)
    throw new InputError('no-predictions', 'No column holds a score or a rank; choose one.', {
      fix: { kind: 'choose', what: 'score' },
    });
  if (!truth) throw noJudgements(labels);
  if (truth.is !== 'grades' && !pairs.document)
    throw new InputError(
      'no-predictions',
      'No column names the documents, so they cannot be found in the labels file; call that column "doc_id".',
    );
  return { pairs, truth };
}

/** A column that the user named for a classifier may well be missing from a table that is no ranking. */
function pairColumnsIfAny(
  fields: readonly Field[],
  readOptions: ReadOptions,
  isForced: boolean,
): PairColumns | undefined {
  const names = [readOptions.labels ? undefined : readOptions.truth, ...(readOptions.score ?? [])];
  const isClassifier =
    readOptions.positive !== undefined ||
    readOptions.predicted?.length ||
    names.some((name) => name && !findField(fields, name));
  return isClassifier && !isForced ? undefined : pairColumns(fields, readOptions);
}

/** A score with a truth of 0 and 1 for each row is a binary problem, and a score for each grade is a multiclass one. */
function isClearlyRanking(
  { query, document, scores, grade }: PairColumns,
  truth: TruthLayout | undefined,
  fields: readonly Field[],
): boolean {
  if (scores.length === 0 || query.levels.length > 0.8 * query.keys.length) return false;
  const hasOnlyRanks = scores.every(({ field }) => !field.isContinuous && !field.hasRole('score', 'margin'));
  if (grade) {
    const hasClasses =
      scores.length === grade.levels.length ||
      fields.some((field) => field.hasRole('predicted') && !field.isContinuous);
    return (
      !hasClasses &&
      !grade.isContinuous &&
      (grade.levels.length > 2 || hasOnlyRanks) &&
      (document !== undefined || /query|qid/i.test(query.name))
    );
  }
  if (!document) return false;
  if (truth?.is !== 'qrels')
    return (
      query.place.header !== '' &&
      (truth !== undefined || !fields.some((field) => field.hasRole('truth', 'label'))) &&
      /query|qid/i.test(query.name)
    );
  const { document: judged, grade: given } = truth.columns;
  const isRowForRow =
    judged?.keys.slice(0, 10).join() === document.keys.slice(0, 10).join() && given?.levels.length === 2;
  return hasOnlyRanks || !isRowForRow;
}

function noJudgements(labels: ColumnStore | undefined): InputError {
  const message = labels
    ? `${quote(fileName(labels.path))} does not say which documents are relevant to each query; choose a file of qrels.`
    : 'This is a ranking, but nothing in it says which documents are relevant; choose a labels file, such as qrels.';
  return new InputError('no-truth', message, { fix: { kind: 'labels-file' } });
}
