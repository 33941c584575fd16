import { sumOf } from '../../core/counts';
import type { Groups } from '../../core/groups';
import { FEW_POSITIVES } from '../../core/intervals';
import { memoize } from '../../core/memoize';
import { rowsWhere } from '../../core/partition';
import { POSITIVE } from '../../core/sorted-scores';
import { USUAL_K } from '../../shared/metrics';
import { badOption, problem, type Problem } from '../../shared/problem';
import type {
  AtKMetric,
  RankingModelResult,
  RankingResult,
  RankingSlice,
  Slice,
  TaskResult,
} from '../../shared/result';
import type { RankedDocument, RowItems } from '../../shared/rows';
import { rowCountText } from '../../shared/task-kinds';
import { countText, plural } from '../../shared/text';
import type { Plots } from '../../shared/view';
import { itemPair } from '../items/paired-test';
import { keptRows, refuseAggregating, unitsOf } from '../items/rows';
import { metricLines } from '../metric-lines';
import type { ResolvedOptions } from '../resolved-options';
import { findingAlpha, sliceHead, worstFirst, type Slicing } from '../slices';
import type { Description, Evaluation, MatrixRows, ModelPair, Pair, Predictions, RowSet } from '../task';
import { rankingOfRows, type Judged, type RankingData, type Retrieved } from './data';
import { AT_K, rankCurve, rankingMeans } from './metrics';

export function rankingPredictions(data: RankingData): Predictions {
  return {
    kind: 'ranking',
    models: data.models.map(({ name }) => ({ name, hasScores: false })),
    positive: undefined,
    classes: [],
    whyNoThreshold: 'a ranking is cut at its top k; use --top K',
    rowContent: { is: 'items', errorKinds: [], options: ['hitId', 'minGrade'], slicings: new Map(), impliedRows: 0 },
    evaluatedRows: () => data.evaluated,
    subset: (keeps) => rankingPredictions({ ...data, evaluated: keptRows(data.evaluated, keeps) }),
    extractor: () => (rows) => rankingPredictions(rankingOfRows(data, rows)),
    aggregate: refuseAggregating,
    evaluate: (context) => Promise.resolve(new RankingEvaluation(data, context.groups)),
  };
}

function topOf({ top }: ResolvedOptions): readonly number[] {
  return top?.length ? top : [USUAL_K];
}

/** Every number is a mean over queries. */
class RankingEvaluation implements Evaluation {
  private readonly queries: Int32Array;
  private last: { readonly key: string; readonly models: RankingModelResult[] } | undefined;

  constructor(
    private readonly data: RankingData,
    private readonly groups: Groups | undefined,
  ) {
    this.queries = rowsWhere(data.evaluated.length, (row) => data.evaluated[row] === POSITIVE);
  }

  result(options: ResolvedOptions): TaskResult<RankingResult> {
    const { data, queries, groups } = this;
    const top = topOf(options);
    if (this.last?.key !== top.join())
      this.last = {
        key: top.join(),
        models: data.models.map((model) => ({ name: model.name, ...rankingMeans(data, model, queries, top, groups) })),
      };
    const few = problem(
      'few-positives',
      `With only ${rowCountText(queries.length, 'ranking')}, these numbers are rough.`,
    );
    return {
      task: 'ranking',
      queries: queries.length,
      depth: Math.max(
        ...data.models.map(({ hits }) => queries.reduce((most, row) => Math.max(most, hits[row].retrieved), 0)),
      ),
      models: this.last.models,
      problems: queries.length < FEW_POSITIVES ? [few] : [],
    };
  }

  warnings(): Problem[] {
    return [];
  }

  describe(options: ResolvedOptions): Description {
    const { models } = this.result(options);
    const keys = [
      'precisionAtK',
      'recallAtK',
      'hitRateAtK',
      'ndcgAtK',
      'meanAveragePrecision',
      'meanReciprocalRank',
    ] as const;
    const table = [['', ...models.flatMap(({ name }) => [name, '95%'])], ...metricLines(models, ...keys)];
    const relevant = sumOf(Array.from(this.queries, (row) => this.data.ideal[row].length));
    return {
      truth: plural(relevant, 'relevant document'),
      blocks: [{ table }, { lines: ['Each number is a mean over the queries.'] }],
    };
  }

  readonly rankCurve = memoize((model: number) => rankCurve(this.data, this.data.models[model], this.queries));

  plots(): Partial<Plots> {
    return { rankCurves: this.data.models.map((_, model) => this.rankCurve(model)) };
  }

  openClass(): undefined {
    return undefined;
  }

  sortedScores(): undefined {
    return undefined;
  }

  slicedScores(): undefined {
    return undefined;
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const { data, groups } = this;
    const top = topOf(options);
    const overall = this.result(options).models[model].ndcgAtK[top[0]];
    const slices = slicing.rows.map((rows, slice): RankingSlice => {
      const strict = rankingMeans(data, data.models[model], rows, top.slice(0, 1), groups, findingAlpha(slicing));
      const evidence = { size: unitsOf(rows, groups).count, interval: strict.intervals.ndcgAtK[top[0]], overall };
      return {
        ...sliceHead(slicing, slice, undefined, evidence),
        ...rankingMeans(data, data.models[model], rows, top, groups),
      };
    });
    return worstFirst(slices, ({ ndcgAtK }) => ndcgAtK[top[0]]);
  }

  /** The errors are the queries whose top k is not ideal, the lowest nDCG first. */
  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    if (cell.of !== 'errors') throw badOption('A ranking has no cells; its errors are the worst queries.');
    const { data } = this;
    const [k] = topOf(options);
    const { hits } = data.models[model];
    const ndcgOf = (row: number) => AT_K.ndcgAtK(hits[row], data.ideal[row], k);
    return {
      // A query with nothing relevant comes last, because no model could do better on it.
      keyOf: (row) =>
        data.evaluated[row] !== POSITIVE || ndcgOf(row) > 1 - 1e-12
          ? NaN
          : data.ideal[row].length === 0
            ? 0
            : 1 - ndcgOf(row),
      describe: (rows) =>
        rows.map((row) => ({
          truth: `${countText(data.ideal[row].length)} relevant`,
          predicted: `${countText(hits[row].places.filter((place) => place < k).length)} in the top ${countText(k)}`,
          score: ndcgOf(row),
        })),
      async items(rows) {
        const items: RowItems[] = [];
        for (const row of rows)
          items.push({ documents: await documentsOf(data.models[model].retrievedAt(row), data.judgedAt(row), k) });
        return items;
      },
    };
  }

  /** A query is right if any of its top k is relevant. */
  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    if (!(base instanceof RankingEvaluation)) throw new Error('The base is not a ranking');
    const sides = [base, this];
    const hitsOf = (side: number) => sides[side].data.models[models[side]].hits;

    return itemPair({
      basis: 'ndcg',
      shape: 'queries',
      truths: [base.data.truthHashes, this.data.truthHashes],
      areIdentical: (baseRow, row) => hitsOf(0)[baseRow].hash === hitsOf(1)[row].hash,
      sideAt(side, options) {
        const [k] = topOf(options);
        const at = (metric: AtKMetric, row: number) => AT_K[metric](hitsOf(side)[row], sides[side].data.ideal[row], k);
        const value = sides[side].result(options).models[models[side]].ndcgAtK[k];
        return {
          value,
          partOf: (row) => at('ndcgAtK', row),
          wholeOf: () => 1,
          isRight: (row) => at('hitRateAtK', row) > 0,
        };
      },
    });
  }
}

/** The most documents that are shown of each kind: at the top, relevant further down, and never retrieved. */
const MAX_SHOWN = 50;

async function documentsOf(retrieved: Retrieved, judged: Judged, k: number): Promise<RankedDocument[]> {
  const grades = new Map(judged.keys.map((key, index) => [key, judged.grades[index]]));
  const firstPlaces = new Map<number, number>();
  retrieved.keys.forEach((key, index) => firstPlaces.has(key) || firstPlaces.set(key, index));
  const ranked = [...firstPlaces].map(([key, index], place) => ({
    index,
    place: place + 1,
    grade: grades.get(key) ?? 0,
  }));
  const head = Math.min(k, MAX_SHOWN);
  const shown = [
    ...ranked.slice(0, head),
    ...ranked
      .slice(head)
      .filter(({ grade }) => grade > 0)
      .slice(0, MAX_SHOWN),
  ];
  const described = await retrieved.describe(shown.map(({ index }) => index));
  const missed = (await judged.ids()).flatMap((id, index) =>
    firstPlaces.has(judged.keys[index]) ? [] : { id, place: null, grade: judged.grades[index] },
  );
  return [
    ...shown.map(({ place, grade }, index) => ({ ...described[index], place, grade })),
    ...missed.sort((a, b) => b.grade - a.grade).slice(0, MAX_SHOWN),
  ];
}
