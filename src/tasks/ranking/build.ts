import { ColumnStore } from '../../dataset/column-store';
import { selectExamples, type Examples } from '../../dataset/examples';
import { JoinedTables } from '../../dataset/joined-tables';
import { countsBlankAsWrong, missingNote } from '../../dataset/missing';
import { regrouped, withRowsAdded } from '../../dataset/regroup';
import { findModelColumn } from '../../dataset/stacked-models';
import { Field } from '../../infer/field';
import { findField } from '../../infer/names';
import type { ColumnRoles } from '../../infer/reading';
import type { ReadOptions } from '../../shared/options';
import type { Problem } from '../../shared/problem';
import { forEachStacked, stackedField } from '../classification/stacked';
import { fieldsUnder, gatheredRoles, itemDataset, type Gathering } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { queryOfLists, type PairColumns } from './columns';
import type { Judged, Retrieved } from './data';
import { rankingPredictions } from './evaluation';
import { rankingData, rankingProblems } from './hits';
import { excludeUnjudged, idsIn, loadJudgements, pairQueries, unrankedQueries } from './judgements';
import { relevantIn, retrievedIn } from './lists';
import type { RankingLayout } from './propose';
import { findRuns, runColumns } from './runs';
import { judgedPairs, loadPairs, rankedPairs, type ByQuery } from './sources';

interface RankingSource {
  readonly name: string;
  readonly at: ByQuery<Retrieved>['at'];
}

/** A file as a table with a row for each query. */
interface Queries {
  readonly store: ColumnStore;
  /** The loaded column that names them, where one is needed. */
  readonly id: Field | undefined;
  readonly roles: Partial<ColumnRoles>;
  /** What is left to do of the read options. */
  readonly readOptions: ReadOptions;
  /** Whether a judged query that the file lacks would belong among its rows. */
  readonly isComplete: boolean;
  /** All that the file has, also those that a filter drops. */
  readonly allNames: readonly string[] | undefined;
  readonly gathering: Gathering;
  readonly problems: readonly Problem[];
  /** The judgements that the file itself holds. */
  judgedAt(examples: Examples): ByQuery<Judged>['at'];
  models(examples: Examples, judgedAt: ByQuery<Judged>['at']): Promise<readonly RankingSource[]>;
}

/** Whatever the layout, each query becomes one row. */
export async function buildRanking(layout: RankingLayout, input: BuildInput): Promise<Built> {
  const { files, readOptions, job } = input;
  const { truth } = layout;
  const queries = await ('pairs' in layout
    ? queriesOfPairs(layout.pairs, input)
    : queriesOfLists(layout.lists, layout, input));
  const judgements = files.labels && (await loadJudgements(files.labels, layout, input));
  const { added, problems: ofUnranked } = unrankedQueries(
    queries.allNames ?? [],
    judgements?.names ?? [],
    readOptions,
    queries.isComplete,
  );
  const store = queries.id && added.length > 0 ? withRowsAdded(queries.store, queries.id, added) : queries.store;

  const truthField =
    truth.is === 'list'
      ? truth.field
      : (truth.is === 'qrels' ? truth.columns : 'pairs' in layout ? layout.pairs : undefined)?.grade;
  const roles = gatheredRoles(truthField?.place.header || 'qrels', {
    ...queries.roles,
    otherLabels: queries.id ? [queries.id] : [],
  });
  const examples = await selectExamples(new JoinedTables(store, undefined), roles, queries.readOptions, job);
  const { selection } = examples;
  const problems = [...queries.problems, ...(judgements?.problems ?? []), ...ofUnranked];
  let judgedAt: ByQuery<Judged>['at'];
  if (files.labels && judgements) {
    const partners = pairQueries(queries.id && idsIn(store, queries.id), store.rows, judgements, files.labels);
    problems.push(...excludeUnjudged(partners, selection, files.labels));
    judgedAt = (row) => (partners[row] < 0 ? undefined : judgements.at(partners[row]));
  } else judgedAt = queries.judgedAt(examples);
  selection.skipWhere(
    roles.truth.at(0) ?? store.fields[0],
    (row) => !judgedAt(row),
    'a query with a list of relevant documents',
  );

  const models = await queries.models(examples, judgedAt);
  const isInFile = (row: number) => row < store.rows - added.length;
  for (const [model, { at }] of countsBlankAsWrong(readOptions) ? [] : models.entries())
    selection.skipWhere(roles.predicted.at(model) ?? store.fields[0], (row) => !at(row), 'a query with a ranking');
  const { dataset, evaluated } = await itemDataset(examples, files, queries.gathering);
  const data = rankingData(evaluated, models, judgedAt, readOptions.minGrade, job);
  problems.push(
    ...data.models.flatMap(({ name, hits }, model) =>
      missingNote(
        name,
        selection.status,
        (row) => hits[row].retrieved === 0 && isInFile(row) && !models[model].at(row),
      ),
    ),
    ...rankingProblems(data, truth.is === 'grades'),
  );
  const pairedBy = judgements?.names && dataset.pairedBy;
  return { dataset: { ...dataset, pairedBy }, predictions: rankingPredictions(data), problems };
}

async function queriesOfLists(
  lists: readonly Field[],
  { truth, idKey }: RankingLayout,
  { files, readOptions, job }: BuildInput,
): Promise<Queries> {
  const { predictions: store, labels } = files;
  const id = labels && queryOfLists(store.fields, readOptions);
  const trueLists = truth.is === 'list' && !labels ? [truth.field] : [];
  if (id) await store.load({ texts: [...lists, id] }, job);
  const sign = readOptions.lowerIsPositive ? -1 : 1;
  return {
    store,
    id,
    roles: { truth: trueLists, predicted: lists, hiddenInLists: fieldsUnder(store.fields, [...lists, ...trueLists]) },
    readOptions,
    isComplete: !readOptions.where?.length && !findModelColumn(store.fields, readOptions) && !id?.place.path.length,
    allNames: id && idsIn(store, id),
    gathering: { pairedBy: id?.name },
    problems: [],
    judgedAt: ({ tables }) => relevantIn(tables.texts(trueLists[0]), { field: trueLists[0], idKey }),
    models: ({ tables, stack }) =>
      Promise.resolve(
        forEachStacked(stack?.names, lists, true, stackedField).map((field) => ({
          name: field.modelName,
          at: retrievedIn(tables.texts(field), { field, idKey }, sign),
        })),
      ),
  };
}

async function queriesOfPairs(columns: PairColumns, { files, readOptions, job }: BuildInput): Promise<Queries> {
  const { query, document, grade, scores } = columns;
  const { where = [] } = readOptions;
  const { fields } = files.predictions;
  const used = [query, document, grade, ...scores.map(({ field }) => field)];
  const unused = fields.filter((field) => !used.includes(field) && field.name !== 'query_id');
  const mayNameRuns = runColumns(unused, columns, readOptions);
  const pairs = await loadPairs(
    files.predictions,
    columns,
    where,
    job,
    mayNameRuns.map(({ field }) => field),
  );
  const runs = findRuns(pairs, mayNameRuns, readOptions);
  const store = await regrouped(
    files.predictions,
    pairs.rows,
    [{ name: 'query_id', cellAt: (row) => pairs.names[row] }],
    unused,
  );
  return {
    store,
    id: store.fields[0],
    roles: {},
    readOptions: { ...readOptions, where: undefined, id: undefined, modelColumn: '' },
    isComplete: where.every(({ column }) => mayNameRuns.some(({ field }) => field === findField(fields, column))),
    allNames: pairs.allNames,
    gathering: { pairedBy: query.name, where, modelColumn: runs?.field.name, lines: pairs },
    problems: pairs.problems,
    judgedAt: () => judgedPairs(pairs).at,
    async models(_, judgedAt) {
      const models: RankingSource[] = [];
      for (const [score, { field }] of scores.entries())
        for (const [run, rows] of (runs?.rows ?? [pairs.rows]).entries()) {
          const { at } = await rankedPairs({ ...pairs, rows }, score, judgedAt, job);
          const column = field.place.header || 'run';
          const name = !runs ? column : score === 0 ? runs.names[run] : `${runs.names[run]} (${column})`;
          models.push({ name, at: (row) => (rows.at(row)?.length ? at(row) : undefined) });
        }
      return models;
    },
  };
}
