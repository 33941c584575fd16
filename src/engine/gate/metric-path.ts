import { valueAt } from '../../shared/metrics';
import { badOption } from '../../shared/problem';
import type { Result } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';
import { listText, quote } from '../../shared/text';

/** A metric by its path in the JSON: `f1`, `macro.f1`, `classes.cat.recall`, `rows`. `null` where it is undefined. */
export function gatedMetric(result: Result, model: number, name: string): number | null {
  const ofModel = result.models[model];
  const { rows, skippedRows, baseline } = result;
  const value =
    ofModel.classes && name.startsWith('classes.')
      ? classMetric(ofModel.classes, name.slice('classes.'.length))
      : valueAt({ rows, skippedRows, baseline, ...ofModel }, name);
  if (typeof value === 'number' || value === null) return value;
  const ofClass = ofModel.classes?.length ? [`classes.${ofModel.classes[0].label}.recall`] : [];
  const examples = [
    ...SUMMARY_METRICS[result.task].modelColumns.slice(0, 5).map((key) => (key.endsWith('AtK') ? `${key}.10` : key)),
    ...ofClass,
  ];
  throw badOption(
    `${quote(name)} is not a metric of a ${result.task} file; use a name from the JSON, such as ${listText(examples, 'or')}.`,
  );
}

/** A label may have dots in it, so the longest label that starts the path is the one meant. */
function classMetric(classes: readonly { readonly label: string }[], path: string): unknown {
  const found = classes
    .filter(({ label }) => path.startsWith(`${label}.`))
    .sort((a, b) => b.label.length - a.label.length)
    .at(0);
  return found ? valueAt(found, path.slice(found.label.length + 1)) : null;
}

/** The k in a metric name such as `precisionAtK.100`, which has to be requested for the metric to be computed. */
export function topKOf(name: string): number | undefined {
  const k = /^(?:\w+AtK|topKAccuracy)\.([1-9]\d*)$/.exec(name)?.[1];
  return k === undefined ? undefined : Number(k);
}
