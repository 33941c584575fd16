import { pathOf, valueAt } from '../../shared/metrics';
import { policyOf } from '../../shared/policy-rules';
import { badOption } from '../../shared/problem';
import type { ModelResult, Result } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';
import { listText, quote } from '../../shared/text';

// What the gate knows about a metric from its path in the JSON: `f1`, `macro.f1`, `classes.cat.recall`, `rows`.

/** `null` where the metric is undefined. It throws if the model has no such field. `base` names a result that is a base's. */
export function gatedMetric(result: Result, model: number, name: string, base?: string): number | null {
  const ofModel = result.models[model];
  const { rows, skippedRows, baseline } = result;
  const withFile = { rows, skippedRows, baseline, ...ofModel };
  const value = metricIn(withFile, name);
  if (value !== undefined) return value;
  const lacking = whatIsLacking(ofModel, name, base);
  if (lacking) throw badOption(`${quote(name)} cannot be checked, because ${lacking}.`);
  const ofClass = ofModel.classes?.length ? [`classes.${ofModel.classes[0].label}.recall`] : [];
  const examples = [
    ...SUMMARY_METRICS[result.task].modelColumns
      .slice(0, 5)
      .map((key) => (key.endsWith('AtK') ? `${key}.10` : pathOf(key))),
    ...ofClass,
  ];
  throw badOption(
    `${quote(name)} is not a metric of ${/^[aeiou]/.test(result.task) ? 'an' : 'a'} ${result.task} file; use a name from the JSON, such as ${listText(examples, 'or')}.`,
  );
}

/** The clause that says which part of a policy a metric needs, if the model lacks it. */
function whatIsLacking(model: ModelResult, name: string, base: string | undefined): string | undefined {
  const { review, perDay } = policyOf(model);
  const lacks = (what: string, advice: string) =>
    base === undefined
      ? `${quote(model.name)} has no ${what}; ${advice}`
      : `${base} has no ${what}; give both sides one with a flag, or remove the limit on its drop`;
  if (isOfTheBand(name) && !review)
    return lacks('review band', 'pin one that starts before the threshold, or give it with --review');
  if (name.startsWith('perDay.') && !perDay)
    return lacks(
      'count by day',
      'that needs a review band or a daily capacity, and one column of dates or --date-column',
    );
  return undefined;
}

/** Whether it depends on where the review band starts. */
export function isOfTheBand(name: string): boolean {
  return /^(review|perDay\.(reviewed|passed))\./.test(name);
}

/** `null` where the metric is undefined, and `undefined` where there is no such field. */
export function metricIn(model: ModelResult, name: string): number | null | undefined {
  const { holder, path } = holderOf(model, name);
  const unknownCells = valueAt(holder, 'unknownCells');
  if (Array.isArray(unknownCells) && unknownCells.includes(path)) return null;
  const value = valueAt(holder, path);
  return typeof value === 'number' || value === null ? value : undefined;
}

/** The model or the class that a metric is of, and the rest of its path. The holder is `null` for an absent class. */
export function holderOf(model: ModelResult, name: string): { holder: object | null; path: string } {
  const classes: readonly { readonly label: string }[] | undefined = model.classes;
  if (!classes || !name.startsWith('classes.')) return { holder: model, path: name };
  // A label may have dots in it, so the longest label that starts the path is the one meant.
  const found = classes
    .filter(({ label }) => name.startsWith(`classes.${label}.`))
    .sort((a, b) => b.label.length - a.label.length)
    .at(0);
  return { holder: found ?? null, path: found ? name.slice(`classes.${found.label}.`.length) : name };
}

/** What a path measures, without its class, its average or its k: `recall` for `classes.cat.recall`. */
export function measureOf(name: string): string {
  return name.startsWith('errors.') ? 'errors' : (name.split('.').findLast((key) => !/^\d+$/.test(key)) ?? name);
}

/** Whether it describes the file, and so is the same for every model and means nothing for a slice. */
export function isOfTheFile(name: string): boolean {
  return ['rows', 'skippedRows', 'baseline'].includes(name.split('.')[0]);
}

export function isLowerBetter(name: string): boolean {
  if (name === 'review.rows' || name.startsWith('perDay.reviewed.')) return true;
  return ['logLoss', 'brier', 'fp', 'fn', 'errors', 'failed', 'cost', 'skippedRows'].includes(measureOf(name));
}

/** The lowest and the highest value that a metric can have. */
export function rangeOf(name: string): readonly [number, number] {
  const measure = measureOf(name);
  if (['mcc', 'kappa', 'quadraticKappa'].includes(measure)) return [-1, 1];
  if (measure === 'threshold' || measure === 'meanScore') return [-Infinity, Infinity];
  return AMOUNTS.includes(measure) || name.startsWith('perDay.') ? [0, Infinity] : [0, 1];
}

/** The counts and the other measures without a highest value. Any that is not listed is taken for a share. */
const AMOUNTS = `rows unlabelled skippedRows tp fp fn tn support flagged reviewed positives errors passed partial failed
  count k cost logLoss`.split(/\s+/);

/** The k in a metric name such as `precisionAtK.100`, which has to be requested for the metric to be computed. */
export function topKOf(name: string): number | undefined {
  const k = /^(?:\w+AtK|topKAccuracy)\.([1-9]\d*)$/.exec(name)?.[1];
  return k === undefined ? undefined : Number(k);
}
