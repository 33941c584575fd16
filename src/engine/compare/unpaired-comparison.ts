import { unpairedDifference } from '../../core/compare/unpaired';
import { verdictOf, type Unpaired } from '../../shared/comparison';
import { metricOf, type MetricKey } from '../../shared/metrics';
import type { ModelResult } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';
import type { TaskKind } from '../../shared/task-kinds';
import type { ModelPair, Pair } from '../../tasks/task';

/** Compares models on different rows, by the first of the task's metrics that has an interval on both sides. */
export function compareUnpaired(task: TaskKind, results: Pair<ModelResult>, models: ModelPair): Unpaired | undefined {
  for (const key of metricsFor(task, results)) {
    const [base, candidate] = results.map((result) => metricOf(result, key));
    if (base.path !== candidate.path || base.value === null || candidate.value === null) continue;
    if (!base.interval || !candidate.interval) continue;
    const { value: delta, interval } = unpairedDifference(
      { value: base.value, interval: base.interval },
      { value: candidate.value, interval: candidate.interval },
    );
    return {
      verdict: verdictOf(interval, delta, undefined).verdict,
      metric: candidate.path,
      label: candidate.label,
      delta,
      interval,
      prevalence: differingShares(models),
    };
  }
  return undefined;
}

function metricsFor(task: TaskKind, results: Pair<ModelResult>): MetricKey[] {
  const { ranking, main } = SUMMARY_METRICS[task];
  const [ofBase, ofCandidate] = results.map(({ classes }) => JSON.stringify(classes?.map(({ label }) => label).sort()));
  // Means over different classes do not measure the same thing.
  return main === 'macro.f1' && ofBase !== ofCandidate ? ['accuracy'] : [ranking, main];
}

function differingShares(models: ModelPair): Unpaired['prevalence'] {
  if (!models.positiveShares) return undefined;
  const [base, candidate] = models.positiveShares();
  return Math.abs(candidate.mean - base.mean) > Math.hypot(base.margin, candidate.margin)
    ? { base: base.mean, candidate: candidate.mean }
    : undefined;
}
