import { sumOf } from '../../core/counts';
import { mixHash } from '../../core/hash';
import { POSITIVE } from '../../core/sorted-scores';
import type { Job } from '../../read/job';
import { problem, type Problem } from '../../shared/problem';
import { rowCountText } from '../../shared/task-kinds';
import { countText, plural, quote } from '../../shared/text';
import type { PairColumns } from './columns';
import { hitFinder, type Hits, type Judged, type RankingData, type Retrieved } from './data';
import type { ByQuery } from './sources';

const NOTHING_JUDGED: Judged = { keys: [], grades: [], ids: () => Promise.resolve([]) };
const NOTHING_RETRIEVED: Retrieved = { keys: new Float64Array(0), describe: () => Promise.resolve([]) };
/** About what one query's hits take on the heap. */
const BYTES_PER_QUERY = 250;

/** Finds each model's hits. Only those are kept, and the documents are looked up again when a query is shown. */
export function rankingData(
  evaluated: Uint8Array,
  rankings: readonly { readonly name: string; readonly at: ByQuery<Retrieved>['at'] }[],
  judgedAt: ByQuery<Judged>['at'],
  job: Job,
): RankingData {
  job.budget.take(evaluated.length * (1 + rankings.length) * BYTES_PER_QUERY);
  const findHits = hitFinder();
  const models = rankings.map(({ name, at }) => ({
    name,
    hits: new Array<Hits>(),
    retrievedAt: (row: number) => at(row) ?? NOTHING_RETRIEVED,
  }));
  const truthHashes = new Int32Array(evaluated.length);
  const ideal = Array.from(evaluated, (side, row) => {
    const judged = (side === POSITIVE ? judgedAt(row) : undefined) ?? NOTHING_JUDGED;
    judged.keys.forEach((key, index) => (truthHashes[row] += mixHash(mixHash(1, key), judged.grades[index] * 1000)));
    for (const { hits, retrievedAt } of models)
      hits.push(findHits((side === POSITIVE ? retrievedAt(row) : NOTHING_RETRIEVED).keys, judged));
    return judged.grades.toSorted((a, b) => b - a);
  });
  return { evaluated, ideal, truthHashes, models, judgedAt: (row) => judgedAt(row) ?? NOTHING_JUDGED };
}

/** `pairsById` says whether the documents were found in the truth by their ids, which may be spelled differently. */
export function rankingWarnings({ evaluated, ideal, models }: RankingData, pairsById: boolean): Problem[] {
  const answerable = ideal.filter(({ length }) => length > 0).length;
  if (answerable === 0)
    return [
      problem('one-class', 'No document is relevant to any query, so every number is 0.', {
        fix: { kind: 'choose', what: 'truth' },
      }),
    ];
  return models.flatMap(({ name, hits }) => {
    const repeats = sumOf(hits.map((own) => own.repeats));
    const found = hits.filter(({ places }, row) => evaluated[row] === POSITIVE && places.length > 0).length;
    const repeated = `${quote(name)} lists ${plural(repeats, 'document')} again for the same query; each counts once, at its first place.`;
    const unmet = `${quote(name)} has a relevant document for only ${countText(found)} of ${rowCountText(answerable, 'ranking')}; check that its ids are written as in the truth, as 00533 is not 533.`;
    return [
      ...(repeats > 0 ? [problem('duplicate-ids', repeated)] : []),
      ...(pairsById && found <= 0.02 * answerable ? [problem('unmatched-ids', unmet)] : []),
    ];
  });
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
