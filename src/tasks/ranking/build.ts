import { rowsWhere } from '../../core/partition';
import type { ColumnStore } from '../../dataset/column-store';
import { selectExamples } from '../../dataset/examples';
import { joinTexts } from '../../dataset/join';
import { JoinedTables } from '../../dataset/joined-tables';
import { regrouped } from '../../dataset/regroup';
import { EXCLUDED, KEPT, type Selection } from '../../dataset/selection';
import { idOf } from '../../read/cells/key';
import type { Job } from '../../read/job';
import type { ReadOptions } from '../../shared/options';
import { inFile, InputError, problem, type Problem } from '../../shared/problem';
import { rowCountText } from '../../shared/task-kinds';
import { countText, fileName, plural, quote } from '../../shared/text';
import { fieldsUnder, gatheredRoles, itemDataset } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { queryOfLists } from './columns';
import type { Judged, Retrieved } from './data';
import { rankingPredictions } from './evaluation';
import { rankingData, rankingWarnings } from './hits';
import { relevantIn, retrievedIn } from './lists';
import type { RankingLayout } from './propose';
import { judgedPairs, loadPairs, rankedPairs, type ByQuery, type Pairs } from './sources';

/** Whatever the layout, each query becomes one row. */
export async function buildRanking(layout: RankingLayout, input: BuildInput): Promise<Built> {
  const { files, readOptions, job } = input;
  const { predictions: store, labels } = files;
  const pairs = 'pairs' in layout ? await loadPairs(store, layout.pairs, readOptions.where, job) : undefined;
  const lists = 'lists' in layout ? layout.lists : [];
  const trueLists = layout.truth.is === 'list' && !labels ? [layout.truth.field] : [];
  await store.load({ texts: [...lists, ...trueLists] }, job);
  const names = pairs?.names ?? (labels && (await queryNames(store, readOptions, job)));
  const queries = pairs?.names.length ?? store.rows;
  const { judgements, problems } = await loadJudgements(labels ?? store, layout, pairs, readOptions, job);
  const partners = labels ? pairQueries(names, queries, judgements, labels) : undefined;
  const judgedAt = (row: number) => {
    const partner = partners ? partners[row] : row;
    return partner < 0 ? undefined : judgements.at(partner);
  };

  const models: { name: string; at: ByQuery<Retrieved>['at'] }[] = lists.map((field) => ({
    name: field.name,
    at: retrievedIn(store.texts(field), { field, idKey: layout.idKey }, readOptions.lowerIsPositive ? -1 : 1),
  }));
  for (const [index, { field }] of pairs?.columns.scores.entries() ?? [])
    if (pairs)
      models.push({ name: field.place.header || 'run', at: (await rankedPairs(pairs, index, judgedAt, job)).at });

  const used = [
    pairs?.columns.query,
    pairs?.columns.document,
    pairs?.columns.grade,
    ...(pairs?.columns.scores ?? []).map(({ field }) => field),
  ];
  const table = pairs
    ? await regrouped(
        store,
        pairs.rows,
        [{ name: 'query_id', cellAt: (row) => pairs.names[row] }],
        store.fields.filter((field) => !used.includes(field) && field.name !== 'query_id'),
      )
    : store;
  const truthField =
    layout.truth.is === 'list'
      ? layout.truth.field
      : (layout.truth.is === 'qrels' ? layout.truth.columns : pairs?.columns)?.grade;
  const roles = gatheredRoles(truthField?.place.header || 'qrels', {
    otherLabels: pairs ? table.fields.slice(0, 1) : [],
    hiddenInLists: fieldsUnder(table.fields, [...lists, ...trueLists]),
  });
  const ofQueries = { ...readOptions, ...(pairs && { where: undefined, id: undefined }), modelColumn: '' };
  const examples = await selectExamples(new JoinedTables(table, undefined), roles, ofQueries, job);
  const { selection } = examples;
  const unpaired = unmatchedQueries(partners, judgements, selection, labels);
  for (const [index, field] of readOptions.missing === 'wrong' ? [] : lists.entries())
    selection.skipWhere(field, (row) => !models[index].at(row), 'a list of documents');
  selection.skipWhere(
    trueLists.at(0) ?? table.fields[0],
    (row) => !judgedAt(row),
    'a query with a list of relevant documents',
  );

  const query =
    names && judgements.names && labels && (pairs?.columns.query ?? queryOfLists(store.fields, readOptions));
  const gathering = { pairedBy: query?.name, modelField: pairs?.columns.tag, lines: pairs };
  const { dataset, evaluated } = await itemDataset(examples, input, gathering);
  const data = rankingData(evaluated, models, judgedAt, job);
  return {
    dataset,
    predictions: rankingPredictions(data),
    problems: [
      ...(pairs?.problems ?? []),
      ...problems,
      ...unpaired,
      ...rankingWarnings(data, layout.truth.is !== 'grades'),
    ],
  };
}

async function queryNames(store: ColumnStore, readOptions: ReadOptions, job: Job): Promise<string[] | undefined> {
  const field = queryOfLists(store.fields, readOptions);
  if (!field) return undefined;
  await store.load({ texts: [field] }, job);
  const { codes, levels } = store.texts(field);
  return Array.from(codes, (code) => idOf(levels[code].trim()));
}

async function loadJudgements(
  store: ColumnStore,
  { truth, idKey }: RankingLayout,
  ofRun: Pairs | undefined,
  readOptions: ReadOptions,
  job: Job,
) {
  if (truth.is === 'list') {
    await store.load({ texts: [truth.field] }, job);
    const names = readOptions.labels ? await queryNames(store, readOptions, job) : undefined;
    return {
      judgements: { names, count: store.rows, at: relevantIn(store.texts(truth.field), { field: truth.field, idKey }) },
      problems: [],
    };
  }
  const pairs = truth.is === 'qrels' ? await loadPairs(store, truth.columns, undefined, job) : ofRun;
  if (!pairs) throw new Error('Grades need a table of pairs');
  const problems = pairs === ofRun ? [] : pairs.problems.map((found) => inFile(store.path, found));
  return { judgements: { ...judgedPairs(pairs), count: pairs.names.length }, problems };
}

type Judgements = ByQuery<Judged> & { readonly count: number };

/** For each query of the predictions, its index in the labels file, or -1. Without ids, lists pair by position. */
function pairQueries(
  names: readonly string[] | undefined,
  count: number,
  judgements: Judgements,
  labels: ColumnStore,
): Int32Array {
  const [file, fix] = [quote(fileName(labels.path)), { kind: 'labels-file' } as const];
  if (!names || !judgements.names) {
    if (count === judgements.count && !judgements.names) return new Int32Array(count).map((_, row) => row);
    throw new InputError(
      'row-mismatch',
      `There are ${rowCountText(count, 'ranking')} here and ${countText(judgements.count)} in ${file}, and no column names them in both; give both files a "query_id".`,
      { fix },
    );
  }
  const partners = joinTexts(names, judgements.names);
  if (partners.some((partner) => partner >= 0)) return partners;
  throw new InputError(
    'row-mismatch',
    `No query, such as ${quote(names[0])}, is among those of ${file}, such as ${quote(judgements.names[0])}; choose another labels file.`,
    { fix },
  );
}

/** Leaves out the queries that nobody judged, and reports those that are in only one of the files. */
function unmatchedQueries(
  partners: Int32Array | undefined,
  { count }: Judgements,
  { status }: Selection,
  labels: ColumnStore | undefined,
): Problem[] {
  if (!partners || !labels) return [];
  const lacking = count - new Set(partners.filter((partner) => partner >= 0)).size;
  const unjudged = rowsWhere(partners.length, (row) => partners[row] < 0 && status[row] === KEPT);
  for (const row of unjudged) status[row] = EXCLUDED;
  const file = quote(fileName(labels.path));
  const parts = [
    unjudged.length > 0 && `${plural(unjudged.length, 'query has', 'queries have')} no judgements in ${file}`,
    lacking > 0 && `${plural(lacking, 'query', 'queries')} of ${file} ${lacking === 1 ? 'has' : 'have'} no ranking`,
  ].filter((part) => part !== false);
  const details = { fix: { kind: 'labels-file' }, passesCheck: lacking === 0 } as const;
  return parts.length > 0
    ? [problem('unmatched-ids', `${parts.join(', and ')}; only the queries in both are evaluated.`, details)]
    : [];
}
