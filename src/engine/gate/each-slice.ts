import type { MetricLimit } from '../../config/settings';
import { valueAt } from '../../shared/metrics';
import type { EvaluateOptions } from '../../shared/options';
import type { Slice } from '../../shared/result';
import { countText, plural, quote, quoteList } from '../../shared/text';
import type { EvaluatedFile } from '../evaluated-file';
import type { CheckedModel } from './checked-model';
import { checkLimit, type CheckOutcome } from './checks';
import { gatedMetric } from './metric-path';

/** These describe the file, and mean nothing for a slice. */
const OF_THE_FILE = ['rows', 'skippedRows', 'groups'];

/** Applies the limits to each slice of a column that is large enough to judge. */
export async function checkEachSlice(
  file: EvaluatedFile,
  model: number,
  column: string,
  limits: readonly MetricLimit[],
  options: EvaluateOptions,
  checked: CheckedModel,
): Promise<CheckOutcome[]> {
  const { slices } = await file.slices(column, model, options);
  const large = slices.filter(({ finding }) => finding !== 'too-few');
  const tooSmall = slices.filter(({ finding }) => finding === 'too-few').map(({ value }) => value);
  const valueIn = async (slice: Slice, metric: string) => {
    const value = valueAt(slice, metric);
    if (typeof value === 'number' || value === null) return value;
    const narrowed = await file.narrowedTo(column, slice.value, options);
    return narrowed ? gatedMetric(narrowed.result(options), model, metric) : null;
  };

  const outcomes: CheckOutcome[] = [];
  for (const limit of limits.filter(({ metric }) => !OF_THE_FILE.includes(metric))) {
    const failed: CheckOutcome[] = [];
    for (const slice of large) {
      const subject = `${checked.subject} where ${quote(slice.column)} is ${quote(slice.value)}`;
      const outcome = checkLimit(limit, await valueIn(slice, limit.metric), { ...checked, subject, caveats: '' });
      if (!outcome.passed) failed.push({ ...outcome, column: slice.column, slice: slice.value });
    }
    const met = `${limit.metric} meets its ${limit.kind}imum of ${limit.limit} in ${countText(large.length - failed.length)} of ${plural(large.length, 'slice')} of ${quote(column)}.`;
    const unjudged = tooSmall.length > 0 ? ` Too small to judge: ${quoteList(tooSmall, 'and', 20)}.` : '';
    const passed = failed.length === 0 && large.length > 0;
    outcomes.push(...failed, {
      ...checked.fields,
      ...limit,
      kind: 'each',
      column,
      tooSmall,
      passed,
      message: met + unjudged,
    });
  }
  return outcomes;
}
