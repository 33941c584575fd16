import { metricsOf } from '../../shared/metrics';
import type { TaskResult } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';

/** Gives each model its main metrics without the corrections, if those were computed in the same way. */
export function withUncorrected<R extends TaskResult>(result: R, uncorrected: TaskResult | undefined): R {
  if (uncorrected?.task !== result.task || uncorrected.positive !== result.positive) return result;
  const { modelColumns, main, area } = SUMMARY_METRICS[result.task];
  const keys = [...modelColumns, main, area, 'accuracy' as const];
  const models = result.models.map((model) => {
    const before = uncorrected.models.find(({ name }) => name === model.name);
    const metrics = before && keys.flatMap((key) => metricsOf(before, key));
    return { ...model, uncorrected: metrics && nestedByPath(metrics) };
  });
  return { ...result, models };
}

/** A path has one part, or two as in `macro.f1`. */
function nestedByPath(metrics: readonly { path: string; value: number | null }[]): object {
  const nested = new Map<string, object | number | null>();
  for (const { path, value } of metrics) {
    const [outer, ...inner] = path.split('.');
    nested.set(outer, inner.length > 0 ? Object.assign({}, nested.get(outer), { [inner[0]]: value }) : value);
  }
  return Object.fromEntries(nested);
}
