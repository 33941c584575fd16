import { setImmediate } from 'node:timers/promises';
import type { Comparison } from '../../shared/comparison';
import { isWorseThanBest, type Leaderboard } from '../../shared/leaderboard';
import type { MetricKey } from '../../shared/metrics';
import { SUMMARY_METRICS, type ModelSummary } from '../../shared/summary';
import type { Counterpart } from './counterpart';
import { differenceIn, PairedComparison } from './paired-comparison';

export interface Run extends Counterpart {
  readonly summary: ModelSummary;
  /** Its comparison with the first run, if that has been made. */
  readonly againstFirst?: Comparison;
}

/** Ranks the runs, and tests each against the best. `focus` is a class to compare against the rest. */
export async function leaderboardOf(runs: readonly Run[], focus?: string, signal?: AbortSignal): Promise<Leaderboard> {
  const { ranking, main } = SUMMARY_METRICS[runs[0].summary.task];
  const valueOf = ({ summary }: Run, key: MetricKey) =>
    summary.columns.find((column) => column.key === key)?.value ?? null;
  const metric = runs.every((run) => valueOf(run, ranking) !== null) ? ranking : main;
  const ranked = runs.toSorted((a, b) => (valueOf(b, metric) ?? -1) - (valueOf(a, metric) ?? -1));
  const differenceOf = async (base: Run, run: Run) => {
    const known = base === runs[0] ? run.againstFirst : run === runs[0] ? base.againstFirst : undefined;
    if (known?.verdict) {
      const difference = differenceIn({ ...known, permutation: known.pValues.permutation }, metric);
      const { delta, interval } = difference;
      return base === runs[0]
        ? difference
        : { ...difference, delta: delta && -delta, interval: interval && ([-interval[1], -interval[0]] as const) };
    }
    await setImmediate();
    signal?.throwIfAborted();
    return (await PairedComparison.of(base.side, run.side, focus)).difference([base.options, run.options], metric);
  };

  const standings: Leaderboard['standings'][number][] = [];
  for (const [place, run] of ranked.entries()) {
    const difference = place === 0 ? undefined : await differenceOf(ranked[0], run);
    const twin = ranked.slice(0, place).find((other) => valueOf(other, metric) === valueOf(run, metric));
    const isIdentical = twin && (twin === ranked[0] ? difference : await differenceOf(twin, run))?.identical;
    standings.push({
      index: runs.indexOf(run),
      model: run.side.name,
      againstBest: difference ? (isWorseThanBest(difference, runs.length) ? 'worse' : 'unclear') : null,
      identicalTo: isIdentical ? twin.side.name : undefined,
    });
  }
  return { metric, standings };
}
