import { sumOf } from '../../core/counts';
import { mixHash } from '../../core/hash';
import { rowsWhere } from '../../core/partition';
import { POSITIVE } from '../../core/sorted-scores';
import type { Job } from '../../read/job';
import { problem, question, type Problem } from '../../shared/problem';
import { rowCountText } from '../../shared/task-kinds';
import { countText, plural, quote, shorten } from '../../shared/text';
import type { PairColumns } from './columns';
import { hitFinder, type Hits, type Judged, type RankingData, type Retrieved } from './data';
import { EXAMPLE_LINE } from './layout';
import { shapeOf } from './pairing';
import type { ByQuery, RankingSource } from './sources';

const NOTHING_JUDGED: Judged = { keys: [], grades: [], describe: () => Promise.resolve([]) };
const NOTHING_RETRIEVED: Retrieved = { keys: new Float64Array(0), describe: () => Promise.resolve([]) };
/** About what one query's hits take on the heap. */
const BYTES_PER_QUERY = 250;

/** Finds each model's hits. Only those are kept, and the documents are looked up again when a query is shown. */
export function rankingData(
  evaluated: Uint8Array,
  rankings: readonly RankingSource[],
  judgedAt: ByQuery<Judged>['at'],
  minGrade: number | undefined,
  job: Job,
  observe?: (row: number, retrieved: Retrieved, judged: Judged) => void,
): RankingData {
  job.budget.take(evaluated.length * (1 + rankings.length) * BYTES_PER_QUERY);
  const findHits = hitFinder(minGrade);
  const models = rankings.map(({ name, at, sources }) => ({
    name,
    sources,
    hits: new Array<Hits>(),
    retrievedAt: (row: number) => at(row) ?? NOTHING_RETRIEVED,
  }));
  const truthHashes = new Int32Array(evaluated.length);
  const ideal = Array.from(evaluated, (side, row) => {
    const judged = (side === POSITIVE ? judgedAt(row) : undefined) ?? NOTHING_JUDGED;
    judged.keys.forEach((key, index) => (truthHashes[row] += mixHash(mixHash(1, key), judged.grades[index] * 1000)));
    for (const { hits, retrievedAt } of models) {
      const retrieved = side === POSITIVE ? retrievedAt(row) : NOTHING_RETRIEVED;
      if (side === POSITIVE) observe?.(row, retrieved, judged);
      hits.push(findHits(retrieved.keys, judged));
    }
    return judged.grades.toSorted((a, b) => b - a);
  });
  return { evaluated, ideal, truthHashes, models, judgedAt: (row) => judgedAt(row) ?? NOTHING_JUDGED };
}

/** In fewer queries than this, ids that are written alike may well never meet. */
const FEW_QUERIES = 10;

/** Asks if no hit of any query is relevant to any query, because the two are then likely to be different kinds of id. */
export async function requireMeetingIds(data: RankingData): Promise<void> {
  const { models, ideal } = data;
  if (models.some(({ hits }) => hits.some(({ gains }) => gains.places.length > 0))) return;
  const rows = [...rowsWhere(ideal.length, (row) => ideal[row].length > 0)];
  const shown = rows.find((row) => models[0].hits[row].retrieved > 0);
  if (shown === undefined) return;
  const [{ id }] = await models[0].retrievedAt(shown).describe([0]);
  const [{ id: judged }] = await data.judgedAt(shown).describe();
  const kindOf = (text: string) => `${shapeOf(text)} ${/^\d+$/.test(text)} ${text.startsWith('0')}`;
  if (rows.length < FEW_QUERIES && kindOf(id) === kindOf(judged)) return;
  const relevant = new Set(rows.flatMap((row) => data.judgedAt(row).keys));
  const isMet = (row: number) => models.some((model) => model.retrievedAt(row).keys.some((key) => relevant.has(key)));
  if (rows.some(isMet)) return;
  throw question(
    'unmatched-ids',
    `No retrieved id, such as ${quote(shorten(id, 60))}, is among the relevant ones, such as ${quote(shorten(judged, 60))}; save the same kind of id on both sides, as in ${EXAMPLE_LINE}.`,
    [{ title: 'The ids are right, and nothing was found', readOptions: { missing: 'wrong' } }],
  );
}

/** `gradesOwnRows` says that each hit has its own grade, so that no ids are matched and none can be missed. */
export function rankingProblems({ evaluated, models }: RankingData, gradesOwnRows: boolean): Problem[] {
  const queries = [...rowsWhere(evaluated.length, (row) => evaluated[row] === POSITIVE)];
  const answerable = queries.filter((row) => models[0].hits[row].relevant > 0).length;
  if (answerable === 0)
    return [
      problem('one-class', 'No document is relevant to any query, so every number is 0.', {
        fix: { kind: 'choose', what: 'truth' },
      }),
    ];
  const unanswerable = `${plural(queries.length - answerable, 'query has', 'queries have')} no relevant document; such a query scores 0.`;
  const depth = queries.reduce((most, row) => Math.max(most, models[0].hits[row].retrieved), 0);
  const findsAll = models.every(({ hits }) => queries.every((row) => hits[row].places.length === hits[row].relevant));
  const byConstruction = `Only the listed documents are judged, so recall at ${countText(depth)} is 1 by construction for each query with a relevant one; to count those that were missed, give all the judgements as a labels file.`;
  const notes = [
    ...(answerable < queries.length ? [problem('unanswerable-queries', unanswerable)] : []),
    ...(gradesOwnRows && findsAll ? [problem('recall-by-construction', byConstruction)] : []),
  ];
  const warnings = models.flatMap(({ name, hits }) => {
    const repeats = sumOf(hits.map((list) => list.repeats));
    const found = hits.filter(({ places }, row) => evaluated[row] === POSITIVE && places.length > 0).length;
    const repeated = `${quote(name)} lists ${plural(repeats, 'document')} again for the same query; each counts once, at its first place.`;
    const unmet = `${quote(name)} has a relevant document for only ${countText(found)} of ${rowCountText(answerable, 'ranking')}; check that its ids are written as in the truth, as 00533 is not 533.`;
    return [
      ...(repeats > 0 ? [problem('duplicate-ids', repeated)] : []),
      ...(!gradesOwnRows && found <= 0.02 * answerable ? [problem('unmatched-ids', unmet)] : []),
    ];
  });
  return [...warnings, ...notes];
}

/** Warns if the file's own ranks put the worst scores first, as they do where the scores are distances. */
export function reversedScoreWarnings({ query, rank, scores }: PairColumns): Problem[] {
  if (!rank || scores.length !== 1) return [];
  const [{ field, sign }] = scores;
  const steps = query.cells.flatMap((cell, row) => {
    const step = (rank.numbers[row] - rank.numbers[row - 1]) * sign * (field.numbers[row] - field.numbers[row - 1]);
    return step && cell === query.cells[row - 1] ? step : [];
  });
  if (steps.length < 3 || steps.some((step) => step < 0)) return [];
  const [better, lowerIsPositive] = [sign === 1 ? 'lower' : 'higher', sign === 1];
  const message = `The ranks in ${quote(rank.name)} put the ${better} scores first, but the documents were ordered the other way round.`;
  return [
    problem('inverted-scores', message, {
      fix: { kind: 'apply', title: `Put ${better} scores first`, readOptions: { lowerIsPositive } },
    }),
  ];
}
