import { groupBy } from '../core/group-by';
import { metricOf } from '../shared/metrics';
import type { ModelResult, Slice, TaskKind } from '../shared/result';
import { SUMMARY_METRICS } from '../shared/summary';
import { countText, intervalText, metricText, quote } from '../shared/text';
import { escapeControls } from './escape';
import { tableText } from './table';

const MAX_SLICES = 25;
const FINDINGS = { worse: 'clearly worse', none: '', 'too-few': 'too few to tell' };

/** A table for each model and each column that it is sliced by. */
export function slicesText(task: TaskKind, models: readonly ModelResult[]): string[] {
  return models.flatMap(({ name, slices = [] }) =>
    [...groupBy(slices, ({ column }) => column)].map(([column, own]) => {
      const title = escapeControls(`${quote(name)} by ${quote(column)}, the worst first`);
      const more =
        own.length > MAX_SLICES
          ? [`These are the worst ${MAX_SLICES} of ${countText(own.length)} groups; --json lists all.`]
          : [];
      return [title, sliceTable(task, own.slice(0, MAX_SLICES)), ...more].join('\n');
    }),
  );
}

/** An interval is shown only for the metric that the findings are based on. */
function sliceTable(task: TaskKind, slices: readonly Slice[]): string {
  const { sliceColumns, sliceFinding } = SUMMARY_METRICS[task];
  const header = sliceColumns.flatMap((key) => [
    metricOf(slices[0], key).label,
    ...(key === sliceFinding ? ['95%'] : []),
  ]);
  const cellsOf = (slice: Slice) =>
    sliceColumns.flatMap((key) => {
      const { value, interval } = metricOf(slice, key);
      return [metricText(value), ...(key === sliceFinding ? [interval ? intervalText(interval) : ''] : [])];
    });
  const rows = slices.map((slice) => [
    slice.value || '(no value)',
    countText(slice.rows),
    ...cellsOf(slice),
    FINDINGS[slice.finding],
  ]);
  return tableText([['', 'rows', ...header], ...rows]);
}
