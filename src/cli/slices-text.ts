import type { Metric } from '../core/counts';
import type { Interval } from '../core/intervals';
import type { Result, Slice } from '../shared/result';
import { countText, intervalText, metricText, quote } from '../shared/text';
import { inert } from './inert';
import { tableText } from './table';

const MOST_GROUPS = 25;
const FINDINGS = { worse: 'clearly worse', none: '', 'too-few': 'too few to tell' };

/** A table for each model and each column that it is sliced by. */
export function slicesText(models: readonly Result['models'][number][]): string[] {
  return models.flatMap(({ name, slices = [] }) => tablesOf(name, slices));
}

function tablesOf(model: string, slices: readonly Slice[]): string[] {
  return [...new Set(slices.map(({ column }) => column))].map((column) => {
    const groups = slices.filter((slice) => slice.column === column);
    const header =
      'tp' in groups[0] ? ['precision', 'recall', 'F1', '95%', 'avg precision'] : ['accuracy', '95%', 'macro F1'];
    const rows = groups
      .slice(0, MOST_GROUPS)
      .map((slice) => [slice.value || '(no value)', countText(slice.rows), ...cellsOf(slice), FINDINGS[slice.finding]]);
    const more =
      groups.length > MOST_GROUPS
        ? `\nThese are the worst ${MOST_GROUPS} of ${countText(groups.length)} groups; --json lists all.`
        : '';
    return `${inert(`${quote(model)} by ${quote(column)}, the worst first`)}\n${tableText([['', 'rows', ...header], ...rows])}${more}`;
  });
}

function cellsOf(slice: Slice): string[] {
  const estimate = (value: Metric, interval: Interval) => [metricText(value), interval ? intervalText(interval) : ''];
  if (!('tp' in slice)) return [...estimate(slice.accuracy, slice.intervals.accuracy), metricText(slice.macro.f1)];
  return [
    metricText(slice.precision),
    metricText(slice.recall),
    ...estimate(slice.f1, slice.intervals.f1),
    metricText(slice.averagePrecision),
  ];
}
