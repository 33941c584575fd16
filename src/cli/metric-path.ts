import type { Result } from '../shared/result';
import { listText, quote } from '../shared/text';
import { badOption } from './problems';

/** A metric by its name in the JSON: `f1`, `macro.f1`, `classes.cat.recall`, `rows`. `null` where it is undefined. */
export function metricOf(result: Result, model: number, name: string): number | null {
  const own = result.models[model];
  const { rows, skippedRows, baseline } = result;
  // A label may have dots in it, so classes are looked up by the whole of their name.
  const ofClass =
    'classes' in own
      ? own.classes
          .filter(({ label }) => name.startsWith(`classes.${label}.`))
          .sort((a, b) => b.label.length - a.label.length)
          .at(0)
      : undefined;
  if ('classes' in own && name.startsWith('classes.') && !ofClass) return null;
  const [root, path] = ofClass
    ? [ofClass, name.slice(`classes.${ofClass.label}.`.length)]
    : [{ rows, skippedRows, baseline, ...own }, name];
  const value = path.split('.').reduce<unknown>((found, key) => (found === null ? null : entry(found, key)), root);
  if (typeof value === 'number' || value === null) return value;
  const examples =
    'classes' in own
      ? ['macro.f1', 'accuracy', `classes.${own.classes[0].label}.recall`]
      : ['f1', 'precision', 'recall', 'averagePrecision', 'rocAuc'];
  throw badOption(
    `${quote(name)} is not a metric of a ${result.task} file; use a name from the JSON, such as ${listText(examples, 'or')}.`,
  );
}

/** The k that a metric such as `precisionAtK.100` needs computed. */
export function topKOf(name: string): number | undefined {
  const k = /^(?:precisionAtK|topKAccuracy)\.([1-9]\d*)$/.exec(name)?.[1];
  return k === undefined ? undefined : Number(k);
}

function entry(holder: unknown, key: string): unknown {
  return typeof holder === 'object' && holder !== null ? new Map(Object.entries(holder)).get(key) : undefined;
}
