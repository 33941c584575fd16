import { sumOf } from '../../core/counts';
import { groupedInterval, type Groups } from '../../core/groups';
import { degreesOfFreedom } from '../../core/leverage';
import type { Interval } from '../../core/wilson';
import { USUAL_K } from '../../shared/metrics';
import type { AtKMetric, RankingMeans } from '../../shared/result';
import type { RankCurve } from '../../shared/view';
import { unitsOf } from '../items/rows';
import type { Hits, RankingData, RankingModel } from './data';

// One query's metrics, as trec_eval defines them. A query with nothing relevant has 0 for each.

type AtK = (hits: Hits, ideal: readonly number[], k: number) => number;
type Mean = Readonly<{ value: number; interval: Interval }>;

const foundIn = ({ places }: Pick<Hits, 'places'>, k: number) => places.findLastIndex((place) => place < k) + 1;
const discounted = (grade: number, place: number) => grade / Math.log2(place + 2);

export const AT_K: Readonly<Record<AtKMetric, AtK>> = {
  precisionAtK: (hits, _, k) => foundIn(hits, k) / k,
  recallAtK: (hits, _, k) => foundIn(hits, k) / (hits.relevant || 1),
  hitRateAtK: (hits, _, k) => Number(foundIn(hits, k) > 0),
  ndcgAtK({ gains }, ideal, k) {
    const gain = sumOf(
      gains.grades.slice(0, foundIn(gains, k)).map((grade, index) => discounted(grade, gains.places[index])),
    );
    return gain === 0 ? 0 : gain / sumOf(ideal.slice(0, k).map(discounted));
  },
};

function averagePrecision({ places, relevant }: Hits): number {
  return sumOf(places.map((place, index) => (index + 1) / (place + 1))) / (relevant || 1);
}

/** The means over some queries, with their intervals. `alpha` is the chance that an interval misses. */
export function rankingMeans(
  { ideal }: RankingData,
  { hits }: RankingModel,
  rows: Int32Array,
  top: readonly number[],
  groups: Groups | undefined,
  alpha = 0.05,
): RankingMeans {
  const units = unitsOf(rows, groups);
  const mean = (valueOf: (hits: Hits, ideal: readonly number[]) => number) => {
    const values = Float64Array.from(rows, (row) => valueOf(hits[row], ideal[row]));
    return meanOver(values, units, alpha);
  };
  const atEachK = (atK: AtK) => top.map((k) => mean((found, best) => atK(found, best, k)));
  const [precision, recall, hitRate, ndcg] = [AT_K.precisionAtK, AT_K.recallAtK, AT_K.hitRateAtK, AT_K.ndcgAtK].map(
    atEachK,
  );
  const [map, mrr] = [mean(averagePrecision), mean(({ places }) => (places.length > 0 ? 1 / (places[0] + 1) : 0))];
  const byMetric = <Part extends keyof Mean>(part: Part) => {
    const byK = (means: readonly Mean[]) => Object.fromEntries(top.map((k, index) => [k, means[index][part]]));
    return {
      precisionAtK: byK(precision),
      recallAtK: byK(recall),
      hitRateAtK: byK(hitRate),
      ndcgAtK: byK(ndcg),
      meanAveragePrecision: map[part],
      meanReciprocalRank: mrr[part],
    };
  };
  return { k: top[0], ...byMetric('value'), intervals: byMetric('interval') };
}

/** The values lie between 0 and 1, so their mean is a share, with Wilson's interval at the size that gives its variance. */
function meanOver(values: Float64Array, { of, count }: Groups, alpha: number): Mean {
  // Sorting makes the sum the same in any order of the queries.
  const value = sumOf(values.toSorted()) / values.length;
  const [residuals, sizes] = [0, 1].map(() => new Float64Array(count));
  for (const group of of) sizes[group]++;
  values.forEach((ofQuery, index) => (residuals[of[index]] += (ofQuery - value) / values.length));
  const variance = Math.fround((sumOf(residuals.map((residual) => residual * residual)) * count) / (count - 1));
  const size = variance > 1e-24 ? (value * (1 - value)) / variance : count;
  return {
    value,
    interval: groupedInterval({ share: value, size, degrees: degreesOfFreedom(sizes, sizes, residuals) }, alpha),
  };
}

/** The slider reaches this far. A larger k can be typed. */
const MAX_CURVE_K = 1000;

/** The means at every k, in one pass. A query's values change only up to its last hit or its last relevant document. */
export function rankCurve({ ideal }: RankingData, { hits }: RankingModel, rows: Int32Array): RankCurve {
  const length = Math.min(
    MAX_CURVE_K,
    rows.reduce((most, row) => Math.max(most, hits[row].retrieved), USUAL_K),
  );
  const [found, recall, hit, ndcg] = [0, 1, 2, 3].map(() => new Float64Array(length));
  for (const row of rows) {
    const [{ gains, relevant }, best] = [hits[row], ideal[row]];
    hits[row].places.forEach((place, index) => {
      found[place]++;
      recall[place] += 1 / relevant;
      if (index === 0) hit[place]++;
    });
    const { places, grades } = gains;
    const last = Math.min(length - 1, Math.max(places.at(-1) ?? -1, places.length > 0 ? best.length - 1 : -1));
    for (let place = 0, next = 0, gain = 0, bestGain = 0, before = 0; place <= last; place++) {
      if (place < best.length) bestGain += discounted(best[place], place);
      if (places[next] === place) gain += discounted(grades[next++], place);
      ndcg[place] += gain / bestGain - before;
      before = gain / bestGain;
    }
  }
  const running = (changes: Float64Array) => {
    let sum = 0;
    return changes.map((change) => (sum += change) / rows.length);
  };
  return {
    precisionAtK: running(found).map((sum, place) => sum / (place + 1)),
    recallAtK: running(recall),
    hitRateAtK: running(hit),
    ndcgAtK: running(ndcg),
  };
}
