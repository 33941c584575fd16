import type { GateOptions } from '../../config/settings';
import type { Metric } from '../../core/counts';
import { rowsWhere } from '../../core/partition';
import type { Comparison } from '../../shared/comparison';
import type { EvaluateOptions } from '../../shared/options';
import { problem, type Problem } from '../../shared/problem';
import { summarise } from '../../shared/summary';
import { metricText, thresholdText } from '../../shared/text';
import type { Counterpart } from '../compare/counterpart';
import { PairedComparison, type ComparedModel } from '../compare/paired-comparison';
import { checkedModelIn, type CheckedModel } from './checked-model';
import { checkComparison, checkDrop } from './checks';
import { gatedMetric } from './metric-path';

// The checks of one model against its counterpart in a base.

/** One model's main metrics beside its base's, at the threshold in force. It is public: add fields, never change one. */
export interface Differences {
  readonly file: string;
  readonly model: string;
  readonly base: string;
  readonly metrics: readonly {
    readonly metric: string;
    readonly label: string;
    readonly base: Metric;
    readonly candidate: Metric;
  }[];
}

export async function checkAgainstBase(
  { side: base, options: baseOptions }: Counterpart,
  candidate: ComparedModel,
  checked: CheckedModel,
  options: EvaluateOptions,
  { maxDrop: drops = [], allowNewRows = false }: GateOptions,
) {
  const paired = await PairedComparison.of(base, candidate, undefined, allowNewRows);
  const comparison = await paired.compare([baseOptions, options]);

  // New rows could hide a drop, or feign one, so a drop is measured on the rows that both have.
  const { partners, isEnough } = paired.alignment;
  const hasNewRows = isEnough && comparison.unmatchedRows > 0 && allowNewRows;
  const sharedRows = hasNewRows && rowsWhere(partners.length, (row) => partners[row] >= 0);
  const shared = sharedRows ? await candidate.file.subset(sharedRows, options) : candidate.file;
  const [before, after] = [base.file.result(baseOptions), shared.result(options)];
  const valuesOf = (metric: string) => ({
    base: gatedMetric(before, base.model, metric),
    candidate: gatedMetric(after, candidate.model, metric),
  });
  const columns = summarise(after.task, after.models[candidate.model]).columns.slice(0, 4);

  const lostRows = base.file.dataset.rows - base.file.impliedRows - comparison.sharedRows - comparison.relabelledRows;
  const { threshold } = checkedModelIn(before, base.model).fields;
  const baseText =
    threshold === undefined || threshold === checked.fields.threshold
      ? base.name
      : `${base.name} at threshold ${thresholdText(threshold)}`;
  const checks = [
    checkComparison(comparison, checked, allowNewRows && lostRows === 0),
    ...drops.map(([metric, limit]) => checkDrop(metric, limit, valuesOf(metric), baseText, checked)),
  ];
  const differences: Differences = {
    file: candidate.name,
    model: checked.fields.model,
    base: base.name,
    metrics: columns.map(({ path, label }) => ({ metric: path, label, ...valuesOf(path) })),
  };
  const passesOnVerdict = drops.length === 0 && checks[0].passed && comparison.basis !== 'ndcg';
  const warnings = passesOnVerdict ? worseAtThreshold(comparison, differences, checked) : [];
  return { comparison, checks, differences, warnings };
}

function worseAtThreshold(
  { intervals, pValues, fixed, broken }: Comparison,
  { base, metrics }: Differences,
  { subject }: CheckedModel,
): Problem[] {
  const hasMoreErrors = (pValues.mcnemar ?? 1) <= 0.05 && (broken ?? 0) > (fixed ?? 0);
  if (!hasMoreErrors && !(intervals.f1 && intervals.f1[1] < 0 && pValues.permutation === undefined)) return [];
  const fallOf = (metric: (typeof metrics)[number]) => (metric.base ?? 0) - (metric.candidate ?? 0);
  const worst = metrics.reduce((most, metric) => (fallOf(metric) > fallOf(most) ? metric : most));
  const change = `${worst.label} goes from ${metricText(worst.base)} to ${metricText(worst.candidate)}`;
  const message = `The errors of ${subject} are clearly worse than those of ${base}: ${change}. To fail on that, add --max-drop ${worst.metric}=0.02.`;
  return [problem('worse-at-threshold', message)];
}
