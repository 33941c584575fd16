import { headlineOf } from '../shared/headline';
import type { FileState } from '../shared/state';
import { metricText, quote, thresholdText } from '../shared/text';
import { withoutIcons } from './plain';

export interface StatusText {
  /** Holds no text from a file, so it needs no escaping. */
  readonly text: string;
  /** Plain text, never Markdown. */
  readonly tooltip: string;
  readonly spoken: string;
}

export function statusText(name: string, { status, view, preferences }: FileState): StatusText | undefined {
  if (!view) return undefined;
  const { focused, narrowed, result } = view;
  const { model, isMacro, precision, recall, f1, threshold } = headlineOf(focused ?? result, preferences.model);
  const value = `${isMacro ? 'Macro F1' : 'F1'} ${metricText(f1)}`;
  const isLong = status.is === 'reading' && status.share !== undefined;
  const lines = [
    `${name}: ${model}${focused ? `, ${quote(focused.positive)} against the rest` : ''}`,
    `${isMacro ? 'Macro precision' : 'Precision'} ${metricText(precision)}, recall ${metricText(recall)}`,
    narrowed !== undefined && `Only the rows whose ${narrowed.column} is ${quote(narrowed.value)}`,
    threshold !== null && `Threshold ${thresholdText(threshold)}`,
    status.is === 'failed' && `This is the last good result. ${status.problem.message}`,
    status.is === 'ready' && !status.settled && 'The file may still be being written.',
    ...result.problems
      .filter(({ severity }) => severity === 'warning')
      .slice(0, 3)
      .map(({ message }) => message),
  ].filter((line) => line !== false);
  const stale = status.is === 'failed' ? ' (stale)' : '';
  return {
    text: `${isLong ? '$(sync~spin) ' : ''}${value}${stale}`,
    tooltip: withoutIcons(lines.join('\n')),
    spoken: `${value}${stale}`,
  };
}
