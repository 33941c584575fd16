import type { CorrectionCounts } from './corrections';
import { metricOf } from './metrics';
import type { Result } from './result';
import { SUMMARY_METRICS } from './summary';
import { capitalised, countText, metricText } from './text';

/** "30 relabelled, 5 excluded". */
export function correctionsText({ relabelled, excluded, stale }: CorrectionCounts): string {
  const counts = Object.entries({ relabelled, excluded, stale }).filter(([, count]) => count > 0);
  return counts.map(([what, count]) => `${countText(count)} ${what}`).join(', ') || 'no label changed';
}

/** Each model's main metric with and without the corrections, and the caveat that goes with the two. */
export function flatteryText({ task, models }: Result): string[] {
  const { main } = SUMMARY_METRICS[task];
  const figures = models.flatMap((model) => {
    if (!model.uncorrected) return [];
    const [{ label, value }, before] = [metricOf(model, main), metricOf(model.uncorrected, main)];
    const subject = models.length > 1 ? `${model.name}: ${label}` : capitalised(label);
    return `${subject} is ${metricText(value)} with the corrections, and ${metricText(before.value)} without.`;
  });
  const caveat =
    "Correcting only a model's errors flatters it; also review a sample of its right rows (--cell sample).";
  return figures.length > 0 ? [...figures, caveat] : [];
}
