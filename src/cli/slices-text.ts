import { groupBy } from '../core/group-by';
import { driftText, pooledRemark, spreadOf, spreadText } from '../shared/across-slices';
import { metricOf, valueAt } from '../shared/metrics';
import type { ModelResult, Slice } from '../shared/result';
import { isJudged, SUMMARY_METRICS } from '../shared/summary';
import { ROW_NOUNS, type TaskKind } from '../shared/task-kinds';
import { countText, intervalText, metricText, quote } from '../shared/text';
import type { SliceList } from '../shared/view';
import { searchRemarks, type Searched } from '../shared/weak-slices';
import { escapeControls } from './escape';
import { tableText } from './table';

const MAX_SLICES = 25;
const FINDINGS = { worse: 'clearly worse', none: '', 'too-few': 'too few to tell' };

/** A table for each column that one model is sliced by. */
export function slicesText(task: TaskKind, model: string, lists: readonly SliceList[]): string[] {
  const { sliceOrder = 'the worst first' } = SUMMARY_METRICS[task];
  return lists.map(({ slices, total, time, folds }) => {
    const order = time ? `each ${time.period}, the newest first` : sliceOrder;
    const title = escapeControls(`${quote(model)} by ${quote(slices[0].column)}, ${order}`);
    const shown = time ? slices.slice(-MAX_SLICES).reverse() : slices.slice(0, MAX_SLICES);
    const spreads = folds?.pooled.map(({ key, label }) => `${label} ${spreadText(spreadOf(slices, key))}`);
    const remarks = [
      total > MAX_SLICES &&
        `These are the ${time ? 'last' : isJudged(task) ? 'worst' : 'first'} ${MAX_SLICES} of ${countText(total)} slices; --json lists all.`,
      spreads && `Mean ± SD over the ${total} folds: ${spreads.join(', ')}.`,
      folds && pooledRemark(folds.pooled, slices),
      time && isJudged(task) && driftText(time),
    ];
    return [title, sliceTable(task, shown), ...remarks.filter(Boolean)].join('\n');
  });
}

/** The findings of `--find-slices`, each with the flags that keep its rows. It is empty if there was no search. */
export function weakSlicesText(title: string, searched: Searched, isComparison = false): string[] {
  if (!searched.weakSlices) return [];
  const findings = searched.weakSlices.flatMap(({ text, where }) => [
    `  ${text}`,
    `    ${where.map((filter) => `--where ${shellWord(filter)}`).join(' ')}`,
  ]);
  const remarks = searchRemarks(searched, isComparison).map((remark) => `  ${remark}`);
  return [[title, ...findings, ...remarks].map(escapeControls).join('\n')];
}

/** Single quotes keep a shell from running anything in a value from the file. */
function shellWord(text: string): string {
  return /^[\w=.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The slices of a model's result, by column. */
export function sliceListsIn({ slices = [] }: ModelResult): SliceList[] {
  const isWorse = ({ finding }: Slice) => Number(finding === 'worse');
  const byColumn = [...groupBy(slices, ({ column }) => column).values()];
  return byColumn.map((all) => ({ slices: all.sort((a, b) => isWorse(b) - isWorse(a)), total: all.length }));
}

/** An interval is shown only for the metric that the findings are based on. */
function sliceTable(task: TaskKind, slices: readonly Slice[]): string {
  const { sliceFinding, sliceCounts = [] } = SUMMARY_METRICS[task];
  const counts = sliceCounts.filter((name) => valueAt(slices[0], name) !== undefined);
  const sliceColumns = SUMMARY_METRICS[task].sliceColumns.filter((key) =>
    slices.some((slice) => metricOf(slice, key).value !== null),
  );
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
    ...counts.map((name) => countText(Number(valueAt(slice, name)))),
    ...cellsOf(slice),
    FINDINGS[slice.finding],
  ]);
  return tableText([['', ROW_NOUNS[task][1], ...counts, ...header], ...rows]);
}
