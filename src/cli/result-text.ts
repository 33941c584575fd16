import type { Description } from '../engine/api';
import { describeFilter } from '../shared/filter';
import { otherLinesText } from '../shared/remarks';
import type { Result } from '../shared/result';
import { plural, quote } from '../shared/text';
import { escapeControls } from './escape';
import { slicesText } from './slices-text';
import { tableText } from './table';

/** Formats a result for a terminal. */
export function resultText(file: string, result: Result, { truth, blocks }: Description): string {
  const body = blocks.map((block) =>
    'table' in block ? tableText(block.table) : block.lines.map(escapeControls).join('\n'),
  );
  return [readingText(file, result, truth), ...body, ...slicesText(result.task, result.models)].join('\n\n');
}

function readingText(file: string, result: Result, classes: string): string {
  const { format, labels, id, weight, count, where, tuneOn, config, lowerIsPositive, modelColumn, lines } =
    result.reading;
  const otherLines = lines && otherLinesText(lines);
  const extras = [
    labels !== undefined && `labels from ${labels}, paired by ${id === undefined ? 'position' : quote(id)}`,
    otherLines !== undefined && otherLines,
    modelColumn !== undefined && `one model for each value of ${quote(modelColumn)}`,
    lowerIsPositive && 'lower scores are positive',
    weight !== undefined && `weighted by ${quote(weight)}`,
    count !== undefined && `counted by ${quote(count)}`,
    where !== undefined && `where ${where.map(describeFilter).join(', ')}`,
    tuneOn !== undefined && `goal met on ${tuneOn}`,
    config !== undefined && `settings from ${config}`,
  ].filter((part) => part !== false);
  const head = `${file}: ${plural(result.rows, 'row')} of ${format}; truth ${quote(result.truth)}, ${classes}`;
  return [head, ...extras.map((extra) => `  ${extra}`)].map(escapeControls).join('\n');
}
