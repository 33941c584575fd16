import type { Metric } from '../core/counts';
import { Z_95, zForTail } from '../core/distributions';
import type { Interval } from '../core/wilson';
import { verdictWords } from './comparison';
import type { MetricKey } from './metrics';
import { countText, listText, plural } from './text';

/** One run's place. It is public: add fields, never change one. */
export interface Standing {
  readonly model: string;
  /** `null` for the best run itself, and for one that shares too few rows with it. */
  readonly againstBest: 'worse' | 'unclear' | null;
  /** A run further up that makes exactly the same predictions. */
  readonly identicalTo?: string;
}

export interface Leaderboard {
  readonly metric: MetricKey;
  /** The best first. `index` is the run's place among those that were given. */
  readonly standings: readonly (Standing & { readonly index: number })[];
}

/** A candidate's value of one metric minus a base's, with what says whether that is chance. */
export interface MetricDifference {
  readonly delta: Metric;
  readonly interval: Interval;
  /** Takes the place of the interval where there are few positives. */
  readonly permutation?: number;
  readonly identical?: true;
}

/** The best run was picked from all of them, so the 5% rate of false verdicts is divided among every pair of runs. */
export function isWorseThanBest({ delta, interval, permutation }: MetricDifference, runs: number): boolean {
  const alpha = 0.05 / ((runs * (runs - 1)) / 2);
  if (delta === null || delta >= 0) return false;
  if (permutation !== undefined) return permutation <= alpha;
  return interval !== null && delta + ((interval[1] - delta) * zForTail(alpha)) / Z_95 < 0;
}

export function standingText(
  { againstBest, identicalTo }: Standing,
  place: number,
  nameOf = (name: string) => name,
): string {
  if (identicalTo !== undefined) return `identical to ${nameOf(identicalTo)}`;
  return place === 0 ? 'best' : verdictWords({ verdict: againstBest });
}

export function leaderboardText(standings: readonly Standing[], metricLabel: string, best: string): string {
  const others = standings.slice(1);
  const counts = (['worse', 'unclear', null] as const).flatMap((verdict) => {
    const count = others.filter(({ againstBest }) => againstBest === verdict).length;
    return count > 0
      ? `${plural(count, 'is', 'are')} ${verdict === 'worse' ? 'clearly worse' : verdictWords({ verdict })}`
      : [];
  });
  return `${best} has the best ${metricLabel} of ${countText(standings.length)} runs. Of the others, ${listText(counts)}.`;
}
