import { evidenceWhere, type Evidence } from '../../infer/evidence';
import type { Field } from '../../infer/field';
import { findField } from '../../infer/names';
import { orRefusal, refusal, type Proposal, type Reading, type Sample } from '../../infer/reading';
import { recordKeysOf } from '../../infer/record-keys';
import { sumToOne } from '../../infer/relations';
import { hasRole, isCalled, mentions, wordsOf } from '../../infer/vocabulary';
import { mayHoldLists } from '../../infer/whole-cells';
import type { ReadOptions } from '../../shared/options';
import { InputError, note } from '../../shared/problem';
import { fileName, quote, quoteList } from '../../shared/text';
import { CHOOSE_SCORE } from '../classification/guess';
import { pairColumns, qrelsColumns, relevantList, retrievedLists, trecColumns, type PairColumns } from './columns';
import { reversedScoreWarnings } from './hits';
import { sampledIds } from './lists';

export type TruthLayout =
  | { readonly is: 'grades' }
  | { readonly is: 'list'; readonly field: Field }
  | { readonly is: 'qrels'; readonly columns: PairColumns };

export type RankingLayout = ({ readonly pairs: PairColumns } | { readonly lists: readonly Field[] }) & {
  readonly truth: TruthLayout;
  /** The key of a document's id, in lists of records. */
  readonly idKey?: string;
};

/** Documents ranked for each query, as a list in each row or as a row for each document. */
export function proposeRanking({ files }: Sample, given: ReadOptions): readonly Proposal<RankingLayout>[] {
  const isForced = given.task !== undefined || Boolean(given.query);
  const { table } = files.predictions[0].place;
  const mayHaveLists = files.predictions.some(mayHoldLists);
  const lists = mayHaveLists ? retrievedLists(table, given, isForced) : [];
  if (lists.length === 0)
    return mayHaveLists && !isForced ? [] : orRefusal(['rankings'], () => pairReadings(files, given, isForced));

  const field = files.labels ? undefined : relevantList(table, given, false);
  const truth = field ? ({ is: 'list', field } as const) : truthIn(files.labels, given);
  if (truth) return orRefusal(['rankings'], () => listReadings(lists, truth, given));
  const isRetrieval = isForced || lists.some(({ name }) => isCalled(name, 'retrieval'));
  return isRetrieval ? [refusal(['lone-structure'], noJudgements(given))] : [];
}

function readingOf(layout: RankingLayout, evidence: readonly Evidence[] = []): Reading<RankingLayout> {
  const options = { task: 'ranking', hitId: layout.idKey } as const;
  const warnings = 'pairs' in layout ? reversedScoreWarnings(layout.pairs) : [];
  return { is: 'reading', options, evidence: ['rankings', ...evidence], layout, roles: undefined, warnings };
}

function truthIn(labels: readonly Field[] | undefined, given: ReadOptions): TruthLayout | undefined {
  if (!labels) return undefined;
  const hasLists = labels.some(({ kind, place }) => kind === 'list' || place.list);
  const columns = hasLists ? undefined : qrelsColumns(labels, given);
  const field = columns ? undefined : relevantList(labels[0].place.table, given, true);
  return columns ? { is: 'qrels', columns } : field && { is: 'list', field };
}

/** A reading for each key that could hold the ids of the hits. */
function listReadings(lists: readonly Field[], truth: TruthLayout, { hitId, predicted, score }: ReadOptions) {
  const judged = truth.is === 'list' ? truth.field : truth.is === 'qrels' ? truth.columns.document : undefined;
  const keys = [...new Set(lists.flatMap(recordKeysOf))];
  if (hitId && !keys.includes(hitId)) {
    const message = `The hits have no key ${quote(hitId)}${keys.length > 0 ? `; they have ${quoteList(keys)}` : ''}.`;
    throw new InputError('unknown-column', message, { fix: { kind: 'choose', what: 'hitId' } });
  }
  const seen = new Set<string>();
  const tried = hitId ? [hitId] : keys.filter((key) => !isCalled(key, 'hitNumber') && !mentions(key, 'position'));
  return (tried.length > 0 ? tried : [undefined]).flatMap((idKey) => {
    const trueIds = new Set(judged && sampledIds({ field: judged, idKey }));
    const ids = lists.map((field) => sampledIds({ field, idKey }));
    const meets = ids.map((listed) => listed.some((id) => trueIds.has(id)));
    // Two keys with the same values are one reading.
    if (seen.size === seen.add(ids.join()).size) return [];
    // A list that never meets the truth is a model only if its items are written like the ids, and not like their texts.
    const shapes = new Set([...trueIds].map(shapeOf));
    const models = lists.filter(
      (_, list) =>
        meets[list] ||
        !meets.includes(true) ||
        ids[list].length === 0 ||
        ids[list].some((id) => shapes.has(shapeOf(id))),
    );
    const ofIds = models.filter((field) => field.hasRole('id'));
    const isGiven = Boolean(predicted?.length ?? score?.length);
    const subjects = wordsOf(idKey ?? '').filter((word) => !hasRole(word, 'id'));
    return readingOf(
      { lists: isGiven ? lists : ofIds.length > 0 ? ofIds : models, truth, idKey },
      evidenceWhere({
        'ids-meet': meets.includes(true),
        'id-name': idKey !== undefined && isCalled(idKey, 'identifier'),
        'has-counterpart': subjects.some((word) => judged?.words.includes(word)) && isCalled(idKey ?? '', 'identifier'),
      }),
    );
  });
}

/** What is left of an id without its letters and digits: `a-a` for `doc-17`. */
function shapeOf(id: string): string {
  return id.slice(0, 100).replace(/[\p{L}\p{N}]+/gu, 'a');
}

/** It throws if the file holds rankings but lacks a part. */
function pairReadings({ predictions: fields, labels }: Sample['files'], given: ReadOptions, isForced: boolean) {
  const run = given.score ? undefined : trecColumns(fields, given);
  const pairs = run ?? pairColumnsIfAny(fields, given, isForced);
  if (!pairs) {
    if (!isForced) return [];
    const message = 'No column names the queries, and none holds lists of retrieved documents; choose the query.';
    throw new InputError('no-predictions', message, { fix: { kind: 'choose', what: 'query' } });
  }
  const truth = pairs.grade ? ({ is: 'grades' } as const) : truthIn(labels, given);
  const isJsonMap =
    fields[0].place.table.format === 'JSON' && fields.map(({ name }) => name).join() === 'query,document,score';
  if (!isForced && !run && !isJsonMap && !isClearlyRanking(pairs, truth, fields)) return [];
  if (pairs.scores.length === 0)
    throw new InputError('no-predictions', 'No column holds a score or a rank; choose one.', CHOOSE_SCORE);
  if (!truth) throw noJudgements(given);
  if (truth.is !== 'grades' && !pairs.document)
    throw new InputError(
      'no-predictions',
      'No column names the documents, so they cannot be found in the labels file; call that column "doc_id".',
    );
  const fix = { kind: 'apply', title: 'Evaluate as a classifier', readOptions: { task: 'binary' } } as const;
  const byQuery = note(
    'grouped-rows',
    `The rows are ranked within each ${quote(pairs.query.name)}, and judged by the mean over the queries.`,
    { fix },
  );
  const reading = readingOf({ pairs, truth });
  const mayBeClassifier = !isForced && pairs.grade?.levels.length === 2;
  return [mayBeClassifier ? { ...reading, warnings: [...reading.warnings, byQuery] } : reading];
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

/** Ids of queries and documents make a ranking. Without them, a truth of 0 and 1 is a classifier's, as is a score for each grade. */
function isClearlyRanking(
  { query, document, scores, grade }: PairColumns,
  truth: TruthLayout | undefined,
  fields: readonly Field[],
): boolean {
  if (scores.length === 0 || query.levels.length > 0.8 * query.keys.length) return false;
  const hasOnlyRanks = scores.every(({ field }) => !field.isContinuous && !field.hasRole('score', 'margin'));
  const isSearch = isCalled(query.name, 'searchQuery');
  const hasIds = document && (isSearch || [query, document].every(({ name }) => isCalled(name, 'identifier')));
  if (grade && hasIds && grade.levels.length <= 2) return !sumToOne(scores.map(({ field }) => field));
  if (grade) {
    const hasClasses =
      scores.length === grade.levels.length ||
      fields.some((field) => field.hasRole('predicted') && !field.isContinuous);
    return (
      !hasClasses &&
      !grade.isContinuous &&
      (grade.levels.length > 2 || hasOnlyRanks) &&
      (document !== undefined || isSearch)
    );
  }
  if (!document) return false;
  if (truth?.is !== 'qrels')
    return (
      query.place.header !== '' &&
      (truth !== undefined || !fields.some((field) => field.hasRole('truth', 'label'))) &&
      isSearch
    );
  const { document: judged, grade: given } = truth.columns;
  const isRowForRow =
    judged?.keys.slice(0, 10).join() === document.keys.slice(0, 10).join() && given?.levels.length === 2;
  return hasOnlyRanks || !isRowForRow || Boolean(hasIds);
}

function noJudgements({ labels }: ReadOptions): InputError {
  const message = labels
    ? `${quote(fileName(labels))} does not say which documents are relevant to each query; choose a file of qrels.`
    : 'This is a ranking, but nothing in it says which documents are relevant; choose a labels file, such as qrels.';
  return new InputError('no-truth', message, { fix: { kind: 'labels-file' } });
}
