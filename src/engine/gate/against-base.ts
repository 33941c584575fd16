import type { GateOptions } from '../../config/settings';
import type { Metric } from '../../core/counts';
import { rowsWhere } from '../../core/partition';
import type { EvaluateOptions } from '../../shared/options';
import { problem } from '../../shared/problem';
import { summarise } from '../../shared/summary';
import { PairedComparison } from '../compare/paired-comparison';
import { checkedModelIn, type CheckedModel } from './checked-model';
import { checkComparison, checkDrop, type CheckOutcome } from './checks';
import { clearFalls } from './clear-falls';
import { certainByConstruction } from './limits';
import { gatedMetric, isOfTheBand } from './metric-path';
import type { CheckedPair } from './models';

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

/** `pairCount` is the number of pairs that the file's check compares. */
export async function checkAgainstBase(
  { base: { side: base, options: baseOptions }, candidate }: CheckedPair,
  options: EvaluateOptions,
  { maxDrop: drops = [], allowNewRows = false }: GateOptions,
  pairCount: number,
) {
  const whole = candidate.file.result(options);
  const checked = checkedModelIn(whole, candidate.model);
  const paired = await PairedComparison.of(base, candidate, undefined, allowNewRows);
  const comparison = await paired.compare([baseOptions, options]);

  // New rows could hide a drop, or feign one, so a drop is measured on the rows that both have.
  const { partners, isEnough } = paired.alignment;
  const hasNewRows = isEnough && comparison.unmatchedRows > 0 && allowNewRows;
  const sharedRows = hasNewRows && rowsWhere(partners.length, (row) => partners[row] >= 0);
  const shared = sharedRows ? await candidate.file.subset(sharedRows, options) : candidate.file;
  const [before, after] = [base.file.result(baseOptions), shared.result(options)];
  const valuesOf = (metric: string) => ({
    base: gatedMetric(before, base.model, metric, base.name),
    candidate: gatedMetric(after, candidate.model, metric),
  });
  const columns = summarise(after.task, after.models[candidate.model]).columns.slice(0, 4);

  const lostRows = base.file.dataset.rows - base.file.impliedRows - comparison.sharedRows - comparison.relabelledRows;
  const baseText = (ofCandidate: CheckedModel, metric?: string) => {
    const { at, fields } = checkedModelIn(before, base.model, metric);
    return at === ofCandidate.at || fields.threshold === undefined ? base.name : base.name + at;
  };
  const differences: Differences = {
    file: candidate.name,
    model: checked.fields.model,
    base: base.name,
    metrics: columns.map(({ path, label }) => ({ metric: path, label, ...valuesOf(path) })),
  };
  const hasOnlyNewRows = allowNewRows && lostRows === 0;
  const verdict = checkComparison(comparison, checked, { hasOnlyNewRows, hasDrops: drops.length > 0 });
  const ofDrops = drops.map(([metric, limit]): CheckOutcome => {
    const certain = certainByConstruction(metric, after);
    const ofBand = isOfTheBand(metric) ? metric : undefined;
    const judged = checkedModelIn(whole, candidate.model, ofBand);
    const outcome = checkDrop(metric, limit, valuesOf(metric), baseText(judged, ofBand), judged);
    return certain ? { ...outcome, passed: false, message: certain } : outcome;
  });
  // A model that has failed on the verdict needs no more tests.
  const falls = verdict.passed
    ? clearFalls(paired, [baseOptions, options], candidate, { limited: drops.map(([metric]) => metric), pairCount })
    : [];
  const start = `${checked.subject} is clearly worse than ${baseText(checked)}`;
  const ofFalls = falls.map(({ metric, evidence, advice }): CheckOutcome => ({
    ...checked.fields,
    kind: 'base',
    metric,
    passed: false,
    message: `${start}: ${evidence}.${advice}`,
  }));
  const warnings = falls.length > 0 ? [problem('worse-at-threshold', `${start}.`)] : [];
  return { comparison, checks: [verdict, ...ofFalls, ...ofDrops], differences, warnings };
}
