import { changeSinceLastSave } from '../live/change';
import { evidenceText, verdictWords } from '../shared/comparison';
import { isEstimated } from '../shared/estimates';
import { rowsText } from '../shared/groups-text';
import { incompleteText } from '../shared/incomplete';
import { slicesText } from '../shared/scope';
import { markOf, type FileState } from '../shared/state';
import { headlineOf, SUMMARY_METRICS } from '../shared/summary';
import { capitalised, intervalText, metricText, plural, quote, thresholdText } from '../shared/text';
import { withoutIcons } from './escape';

export interface StatusText {
  /** Holds no text from a file, so it needs no escaping. */
  readonly text: string;
  /** Plain text, never Markdown. */
  readonly tooltip: string;
  readonly spoken: string;
}

export function statusText(name: string, state: FileState): StatusText | undefined {
  const { status, view, preferences, comparisons, incomplete } = state;
  // While the reading is in question, even the last result may be that of the wrong columns.
  if (!view || (status.is === 'failed' && status.problem.readings)) return undefined;
  const { focused, narrowed, result } = view;
  const headline = headlineOf(focused ?? result, preferences.model);
  const { precision, recall, main, threshold, thresholdBy, missesGoal, columns, task } = headline;
  const value = `${capitalised(main.label)} ${metricText(main.value)}`;
  const since = changeSinceLastSave(state);
  const change = since && 'change' in since ? since.change : 0;
  const size = metricText(Math.abs(change));
  const arrow = size === '0.000' ? '' : ` ${change > 0 ? '▲' : '▼'}${size}`;
  const verdict = since && comparisons?.sinceLastSave;
  const isLong = status.is === 'reading' && status.share !== undefined;
  const extra = columns.find(({ key }) => key === SUMMARY_METRICS[task].inTooltip);
  const lines = [
    `${name}: ${headline.name}${focused ? `, ${quote(focused.positive ?? '')} against the rest` : ''}`,
    columns.some(({ key }) => key === precision.key)
      ? `${capitalised(precision.label)} ${metricText(precision.value)}, ${recall.shortLabel} ${metricText(recall.value)}`
      : main.interval !== null && `95% interval ${intervalText(main.interval)}`,
    extra !== undefined && `${capitalised(extra.label)} ${metricText(extra.value)}`,
    result.reading.pooled !== undefined && `Pooled with ${plural(result.reading.pooled.length, 'other file')}`,
    result.groups !== undefined && rowsText(result),
    result.unlabelledRows !== undefined &&
      `${isEstimated(result) ? 'Estimates that include' : 'Without'} ${plural(result.unlabelledRows, 'unlabelled row')}`,
    narrowed !== undefined && `Only the rows where ${slicesText(narrowed.slices)}`,
    thresholdBy !== undefined
      ? `Thresholds by ${quote(thresholdBy)}`
      : typeof threshold === 'number' && `Threshold ${thresholdText(threshold)}`,
    missesGoal && 'The goal is out of reach, so this is at the starting threshold.',
    since !== undefined && 'reason' in since && since.reason,
    verdict !== undefined && `Against the previous save: ${verdictWords(verdict)}. ${evidenceText(verdict)}`,
    status.is === 'failed' && `This is the last good result. ${status.problem.message}`,
    incomplete
      ? `${incompleteText(incomplete)} You can mark it as complete in its panel.`
      : status.is === 'ready' && !status.settled && 'The file may still be being written.',
    ...result.problems
      .filter(({ severity }) => severity === 'warning')
      .slice(0, 3)
      .map(({ message }) => message),
  ].filter((line) => line !== false);
  const mark = markText(markOf(state, missesGoal));
  return {
    text: `${isLong ? '$(sync~spin) ' : ''}${value}${arrow}${mark}`,
    tooltip: withoutIcons(lines.join('\n')),
    spoken: `${value}${arrow && `, ${change > 0 ? 'up' : 'down'} ${size}`}${mark}`,
  };
}

export function markText(mark: string | undefined): string {
  return mark ? ` (${mark})` : '';
}
