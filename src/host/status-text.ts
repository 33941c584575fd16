import { difference } from '../core/counts';
import { PREVIOUS_SAVE } from '../shared/compared-files';
import { evidenceText, verdictWords } from '../shared/comparison';
import type { FileState } from '../shared/state';
import { headlineOf } from '../shared/summary';
import { capitalised, metricText, quote, thresholdText } from '../shared/text';
import { withoutIcons } from './escape';

export interface StatusText {
  /** Holds no text from a file, so it needs no escaping. */
  readonly text: string;
  /** Plain text, never Markdown. */
  readonly tooltip: string;
  readonly spoken: string;
}

export function statusText(
  name: string,
  { status, view, preferences, comparisons }: FileState,
): StatusText | undefined {
  if (!view) return undefined;
  const { focused, narrowed, result } = view;
  const { name: model, precision, recall, main, threshold } = headlineOf(focused ?? result, preferences.model);
  const value = `${capitalised(main.label)} ${metricText(main.value)}`;
  // Comparisons made for an older revision are ignored, because they would show the change from an earlier save.
  const current = comparisons?.stamp === view.stamp && !narrowed ? comparisons : undefined;
  const previous = current?.comparedFiles.find(({ key }) => key === PREVIOUS_SAVE)?.model;
  const change = difference(previous?.main.value ?? null, main.value) ?? 0;
  const size = metricText(Math.abs(change));
  const arrow = size === '0.000' ? '' : ` ${change > 0 ? '▲' : '▼'}${size}`;
  const verdict = current?.sinceLastSave;
  const isLong = status.is === 'reading' && status.share !== undefined;
  const lines = [
    `${name}: ${model}${focused ? `, ${quote(focused.positive ?? '')} against the rest` : ''}`,
    `${capitalised(precision.label)} ${metricText(precision.value)}, ${recall.shortLabel} ${metricText(recall.value)}`,
    narrowed !== undefined && `Only the rows whose ${narrowed.column} is ${quote(narrowed.value)}`,
    typeof threshold === 'number' && `Threshold ${thresholdText(threshold)}`,
    verdict !== undefined && `Against the previous save: ${verdictWords(verdict)}. ${evidenceText(verdict)}`,
    status.is === 'failed' && `This is the last good result. ${status.problem.message}`,
    status.is === 'ready' && !status.settled && 'The file may still be being written.',
    ...result.problems
      .filter(({ severity }) => severity === 'warning')
      .slice(0, 3)
      .map(({ message }) => message),
  ].filter((line) => line !== false);
  const stale = status.is === 'failed' ? ' (stale)' : '';
  return {
    text: `${isLong ? '$(sync~spin) ' : ''}${value}${arrow}${stale}`,
    tooltip: withoutIcons(lines.join('\n')),
    spoken: `${value}${arrow && `, ${change > 0 ? 'up' : 'down'} ${size}`}${stale}`,
  };
}
