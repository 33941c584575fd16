import { selectExamples } from '../../dataset/examples';
import { JoinedTables } from '../../dataset/joined-tables';
import { countsBlankAsWrong, missingNote } from '../../dataset/missing';
import { withRowsAdded } from '../../dataset/regroup';
import { gatheredRoles, itemDataset } from '../items/rows';
import type { BuildInput, Built, RowSource } from '../task';
import type { Judged } from './data';
import { rankingPredictions } from './evaluation';
import { rankingData, rankingProblems, requireMeetingIds } from './hits';
import { excludeUnjudged, idsIn, loadJudgements, pairQueries, unrankedQueries } from './judgements';
import type { RankingLayout } from './layout';
import { queriesOfLists, queriesOfPairs } from './queries';
import { selfHitCounter, selfHitRule, withoutSelf } from './self-hits';
import type { ByQuery } from './sources';

/** Whatever the layout, each query becomes one row. */
export async function buildRanking(layout: RankingLayout, input: BuildInput): Promise<Built> {
  const { files, readOptions, job } = input;
  const { truth } = layout;
  const queries = await ('pairs' in layout ? queriesOfPairs(layout.pairs, input) : queriesOfLists(layout, input));
  const hasOwnGrades = truth.is === 'grades' || truth.is === 'hit-grades';
  const judgements = files.labels && !hasOwnGrades ? await loadJudgements(files.labels, truth, input) : undefined;
  const { added, problems: ofUnranked } = unrankedQueries(
    queries.allNames ?? [],
    judgements?.names ?? [],
    readOptions,
    queries.isComplete,
  );
  const store = queries.id && added.length > 0 ? withRowsAdded(queries.store, queries.id, added) : queries.store;

  const roles = gatheredRoles(truthNameOf(layout) || 'qrels', {
    ...queries.roles,
    otherLabels: [...(queries.roles.otherLabels ?? []), ...(queries.id ? [queries.id] : [])],
  });
  const examples = await selectExamples(new JoinedTables(store, undefined), roles, queries.readOptions, input);
  const { selection } = examples;
  const problems = [...queries.problems, ...(judgements?.problems ?? []), ...ofUnranked];
  const ids = queries.id && idsIn(store, queries.id);
  let judgedAt: ByQuery<Judged>['at'];
  const judgingLines: RowSource[] = [];
  if (files.labels && judgements) {
    const partners = pairQueries(ids, store.rows, judgements, files.labels);
    problems.push(...excludeUnjudged(partners, selection, files.labels));
    judgedAt = (row) => (partners[row] < 0 ? undefined : judgements.at(partners[row]));
    judgingLines.push({
      store: files.labels,
      rowsOf: (row) => (partners[row] < 0 ? [] : judgements.rowsOf(partners[row])),
    });
  } else judgedAt = queries.judgedAt(examples);
  selection.skipWhere(
    roles.truth.at(0) ?? store.fields[0],
    (row) => !judgedAt(row),
    'a query with a list of relevant documents',
  );

  const models = (await queries.models(examples, judgedAt)).map((model) => ({
    ...model,
    sources: [...model.sources, ...judgingLines],
  }));
  const isInFile = (row: number) => row < store.rows - added.length;
  for (const [model, { at }] of countsBlankAsWrong(readOptions) ? [] : models.entries())
    selection.skipWhere(roles.predicted.at(model) ?? store.fields[0], (row) => !at(row), 'a query with a ranking');
  const { dataset, evaluated } = await itemDataset(examples, files, queries.gathering);
  const counter = selfHitCounter(ids ?? []);
  let data = rankingData(evaluated, models, judgedAt, readOptions.minGrade, job, ids && counter.count);
  const selfHits = selfHitRule(counter.counts, layout, readOptions);
  if (ids && selfHits.drops) {
    const others = models.map((model) => ({ ...model, at: (row: number) => withoutSelf(model.at(row), ids[row]) }));
    data = rankingData(evaluated, others, judgedAt, readOptions.minGrade, job);
  }
  if (hasOwnGrades) data = { ...data, listedGrades: { haveIds: namesHits(layout) } };
  if (!hasOwnGrades && readOptions.missing !== 'wrong') await requireMeetingIds(data);
  problems.push(
    ...selfHits.problems,
    ...data.models.flatMap(({ name, hits }, model) =>
      missingNote(
        name,
        selection.status,
        (row) => hits[row].retrieved === 0 && isInFile(row) && !models[model].at(row),
      ),
    ),
    ...rankingProblems(data, hasOwnGrades),
  );
  const pairedBy = judgements?.names && dataset.pairedBy;
  return {
    dataset: { ...dataset, pairedBy },
    predictions: rankingPredictions({ ...data, heading: queries.heading?.name }),
    problems,
  };
}

function namesHits(layout: RankingLayout): boolean {
  if ('pairs' in layout) return layout.pairs.document !== undefined;
  return layout.lists.every(({ idKey, gradeKey }) => idKey !== undefined || gradeKey === undefined);
}

function truthNameOf(layout: RankingLayout): string | undefined {
  const { truth } = layout;
  if (truth.is === 'hit-grades') return truth.name;
  if (truth.is === 'list') return truth.column.field.place.header;
  return (truth.is === 'qrels' ? truth.columns : 'pairs' in layout ? layout.pairs : undefined)?.grade?.place.header;
}
