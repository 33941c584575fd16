import type { MetricLimit } from '../../config/settings';
import { sumOf } from '../../core/counts';
import { groupsOfRows } from '../../core/groups';
import { independentGroups, rowsAt } from '../../dataset/dataset';
import { weightingOf, type Weighting } from '../../dataset/weights';
import { valueAt } from '../../shared/metrics';
import type { EvaluateOptions } from '../../shared/options';
import { thresholdParts, type ModelResult } from '../../shared/result';
import { countText, plural, quote, quoteList } from '../../shared/text';
import type { ThresholdTarget } from '../../shared/threshold-names';
import type { ResolvedOptions } from '../../tasks/resolved-options';
import { MIN_ROWS, type Slicing } from '../../tasks/slices';
import type { EvaluatedFile } from '../evaluated-file';
import { checkedModelIn } from './checked-model';
import { checkLimit, type CheckOutcome } from './checks';
import { holderOf, isOfTheFile, measureOf, metricIn } from './metric-path';

/** Applies each limit to each slice of a column that has enough rows for its metric. */
export async function checkEachSlice(
  file: EvaluatedFile,
  model: number,
  column: string,
  allLimits: readonly MetricLimit[],
  options: EvaluateOptions,
): Promise<CheckOutcome[]> {
  // A goal is met on the whole file.
  const limits = allLimits.filter(({ metric }) => !isOfTheFile(metric) && !metric.split('.').includes('goal'));
  const slicing = await file.sliceBy(column, options, 'names');
  // By limit and slice; `undefined` where the slice is too small.
  const values = limits.map(() => new Array<number | null | undefined>());
  for await (const { result, unweighted, rows } of sliceResults(file, model, slicing, options))
    limits.forEach(({ metric }, index) =>
      values[index].push(sizeFor(metric, unweighted, rows) < MIN_ROWS ? undefined : (metricIn(result, metric) ?? null)),
    );

  const whole = file.result(options);
  return limits.flatMap((limit, index) => {
    const checked = checkedModelIn(whole, model, limit.metric);
    const failed = slicing.values.flatMap((slice, place) => {
      const value = values[index][place];
      if (value === undefined) return [];
      const subject = `${checked.subject} where ${quote(slicing.column)} is ${quote(slice)}`;
      const outcome = checkLimit(limit, value, { ...checked, subject, caveats: '' });
      return outcome.passed ? [] : { ...outcome, column: slicing.column, slice };
    });
    const tooSmall = slicing.values.filter((_, place) => values[index][place] === undefined);
    const judged = slicing.values.length - tooSmall.length;
    const met = `${limit.metric} of ${checked.subject} meets its ${limit.kind}imum of ${limit.limit} in ${countText(judged - failed.length)} of ${plural(judged, 'slice')} of ${quote(column)}.`;
    const unjudged = tooSmall.length > 0 ? ` Too small to judge: ${quoteList(tooSmall, 'and', 20)}.` : '';
    const passed = failed.length === 0 && judged > 0;
    return [
      ...failed,
      { ...checked.fields, ...limit, kind: 'each', column, tooSmall, passed, message: met + unjudged },
    ];
  });
}

/** A model's full result in each slice, at the whole file's thresholds. All slices together cost as much as their rows. */
async function* sliceResults(file: EvaluatedFile, model: number, slicing: Slicing, given: EvaluateOptions) {
  const { dataset } = file;
  const [extract, groups, options] = [
    file.predictions.extractor(),
    independentGroups(dataset),
    fixedThresholds(file, given),
  ];
  const { reviewRule, thresholdBy } = file.resolve(given);
  const hasPolicy = Boolean(reviewRule ?? thresholdBy);
  for (const [slice, rows] of slicing.rows.entries()) {
    const predictions = extract(rows, slicing.scopes?.[slice]);
    const resultWith = async (weighting: Weighting | undefined): Promise<ModelResult> => {
      const context = {
        weighting,
        groups: groups && groupsOfRows(groups, rows),
        options,
        pause: () => Promise.resolve(),
      };
      return (await predictions.evaluate(context)).result(options).models[model];
    };
    const weighting = weightingOf(dataset.weighting, rows);
    // A slice of a partly labelled file is weighted by its own unlabelled rows, and a policy needs the rows' other columns.
    const part =
      (dataset.labelling ?? hasPolicy) && (await file.subset(rows, given, undefined, slicing.unlabelled?.[slice]));
    const result = part ? part.result(given).models[model] : await resultWith(weighting);
    const counts = weighting?.counts;
    const unweighted =
      part || weighting?.weighted ? await resultWith(counts && { values: counts, counts, weighted: false }) : result;
    yield { result, unweighted, rows: sumOf(Array.from(rows, (row) => rowsAt(dataset, row))) };
  }
}

/** The options with the whole file's thresholds in place of the rules that found them. */
function fixedThresholds(file: EvaluatedFile, options: EvaluateOptions): ResolvedOptions {
  const byModel = file
    .result(options)
    .models.map(
      (model: ModelResult) => new Map(thresholdParts(model).map(({ label, threshold }) => [label, threshold])),
    );
  const ruleFor = ({ model, label }: ThresholdTarget) => {
    const threshold = byModel[model].get(label);
    return typeof threshold === 'number' ? { threshold, source: 'given' as const } : undefined;
  };
  return {
    ...file.resolve(options),
    perClass: undefined,
    reviewRule: undefined,
    thresholdBy: undefined,
    ruleFor,
    labelRuleFor: ruleFor,
  };
}

/** How many of a slice's rows, spans or boxes a metric rests on. A count of errors or of volumes is exact at any size. */
function sizeFor(metric: string, unweighted: ModelResult, rows: number): number {
  if (metric === 'review.rows' || metric.startsWith('perDay.')) return Infinity;
  const { holder } = holderOf(unweighted, metric);
  if (holder === null) return 0;
  if (valueAt(holder, 'tp') === undefined) return rows;
  const [tp, fp, fn, tn] = ['tp', 'fp', 'fn', 'tn'].map((cell) => Number(valueAt(holder, cell) ?? 0));
  const [positives, negatives] = [tp + fn, tn + fp];
  switch (measureOf(metric)) {
    case 'fp':
    case 'fn':
    case 'errors':
      return Infinity;
    case 'accuracy':
    case 'logLoss':
    case 'brier':
      return rows;
    case 'specificity':
    case 'tn':
      return negatives;
    case 'npv':
      return Math.max(negatives, tn + fn);
    case 'precision':
    case 'f1':
      return Math.max(positives, tp + fp);
    case 'mcc':
    case 'balancedAccuracy':
    case 'rocAuc':
      return Math.min(positives, negatives);
    default:
      return positives;
  }
}
