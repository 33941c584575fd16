import { setImmediate } from 'node:timers/promises';
import { isRare } from '../../core/rare';
import { isWorseThanBest, type Leaderboard, type MetricDifference } from '../../shared/leaderboard';
import { goalCriterion, usualCriterion, type Criterion, type Run } from './criterion';

/**
 * Ranks the runs, and tests each against the best. A run that lacks more than a few rows is set aside, because it may
 * have stopped before the hard ones. `focus` is a class to compare against the rest.
 */
export async function leaderboardOf(runs: readonly Run[], focus?: string, signal?: AbortSignal): Promise<Leaderboard> {
  const rows = Math.max(...runs.map(rowsOf));
  const contenders = runs.filter((run) => isRare(rows - rowsOf(run), rows));
  const usual = withCachedGains(usualCriterion(contenders, runs[0], focus), signal);
  const atGoal = goalCriterion(contenders, focus);
  const criterion = atGoal ? withCachedGains(atGoal, signal) : usual;
  const ranked = await bestFirst(contenders, rows, criterion);
  const setAside = runs.filter((run) => !contenders.includes(run)).sort((a, b) => rowsOf(b) - rowsOf(a));

  const standings: Leaderboard['standings'][number][] = [];
  for (const [place, run] of [...ranked, ...setAside].entries()) {
    const isSetAside = place >= ranked.length;
    const { value, missesGoal } = criterion.resultOf(run);
    const gain = place === 0 || isSetAside ? undefined : await criterion.gainOf(ranked[0], run);
    const isTied = (other: Run) => usual.resultOf(other).value === usual.resultOf(run).value;
    const twin = isSetAside ? undefined : ranked.slice(0, place).find(isTied);
    standings.push({
      index: runs.indexOf(run),
      model: run.side.name,
      value,
      rows: rowsOf(run),
      againstBest: gain ? (isWorseThanBest(gain, ranked.length) ? 'worse' : 'unclear') : null,
      identicalTo: twin && (await usual.gainOf(twin, run))?.identical && twin.side.name,
      missesGoal: missesGoal || undefined,
      setAside: isSetAside || undefined,
    });
  }
  const { metric, label, isAtGoal } = criterion;
  return { metric, label, isAtGoal, standings };
}

function rowsOf({ side: { file } }: Run): number {
  return file.dataset.rows - file.impliedRows;
}

/**
 * Where runs are ranked at a goal, those that miss it come last. A run that lacks a few rows is placed by its gain over the
 * best complete run on the rows that they share, so that it gains nothing by skipping hard ones.
 */
async function bestFirst(runs: readonly Run[], rows: number, criterion: Criterion): Promise<Run[]> {
  const sign = criterion.metric === 'cost' ? -1 : 1;
  const merits = new Map(runs.map((run) => [run, sign * (criterion.resultOf(run).value ?? NaN)]));
  const meritOf = (run: Run) => {
    const merit = merits.get(run) ?? NaN;
    return Number.isNaN(merit) ? -Number.MAX_VALUE : merit;
  };
  const misses = (run: Run) => Number(criterion.isAtGoal && criterion.resultOf(run).missesGoal);
  const order = (a: Run, b: Run) => misses(a) - misses(b) || meritOf(b) - meritOf(a) || rowsOf(b) - rowsOf(a);

  const [bestComplete] = runs.filter((run) => rowsOf(run) === rows).sort(order);
  for (const run of runs.filter((other) => rowsOf(other) < rows)) {
    const merit = (merits.get(bestComplete) ?? NaN) + ((await criterion.gainOf(bestComplete, run))?.delta ?? NaN);
    if (!Number.isNaN(merit)) merits.set(run, merit);
  }
  return runs.toSorted(order);
}

/** Tests each pair once, and lets other work run or cancel it before each test. */
function withCachedGains(criterion: Criterion, signal: AbortSignal | undefined): Criterion {
  const known: { base: Run; run: Run; gain: MetricDifference | undefined }[] = [];
  return {
    ...criterion,
    async gainOf(base, run) {
      const found = known.find((pair) => pair.base === base && pair.run === run);
      if (found) return found.gain;
      await setImmediate();
      signal?.throwIfAborted();
      const gain = await criterion.gainOf(base, run);
      known.push({ base, run, gain });
      return gain;
    },
  };
}
