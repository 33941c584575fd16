import type { EvaluateOutput } from '../engine/api';
import { clinicalCells, clinicalRows, clinicalText } from '../shared/clinical-table';
import { correctionsText, flatteryText } from '../shared/corrections-text';
import { describeFilter } from '../shared/filter';
import { rowsText } from '../shared/groups-text';
import type { OptionValues } from '../shared/options';
import { badOption } from '../shared/problem';
import { otherLinesText } from '../shared/remarks';
import type { ModelResult, Result } from '../shared/result';
import { scopeText } from '../shared/scope';
import { quote } from '../shared/text';
import { escapeControls } from './escape';
import { slicesText, weakSlicesText } from './slices-text';
import { tableText } from './table';

/** Formats a result for a terminal. */
export function resultText(file: string, output: EvaluateOutput): string {
  const { result, sliceLists } = output;
  const { truth, truthNoun = 'truth', blocks } = output.describe();
  const slices = result.models.flatMap(({ name }, model) => slicesText(result.task, name, sliceLists[model]));
  const flattery = flatteryText(result).map(escapeControls);
  const findings = result.models.flatMap((model) => weakSlicesText(`Weak slices of ${quote(model.name)}`, model));
  const body = blocks.map((block) =>
    'table' in block ? tableText(block.table) : block.lines.map(escapeControls).join('\n'),
  );
  return [
    readingText(
      file,
      result,
      result.truth === '' && !result.baseline ? truth : `${truthNoun} ${quote(result.truth)}, ${truth}`,
    ),
    ...body,
    ...(flattery.length > 0 ? [flattery.join('\n')] : []),
    ...findings,
    ...slices,
  ].join('\n\n');
}

function readingText(file: string, result: Result, truth: string): string {
  const { reading } = result;
  const { labels, id, weight, count, where, tuneOn, thresholdFrom, config, modelColumn, lines } = reading;
  const otherLines = lines && otherLinesText(lines);
  const extras = [
    labels !== undefined && `labels from ${labels}, paired by ${id === undefined ? 'position' : quote(id)}`,
    otherLines !== undefined && otherLines,
    modelColumn !== undefined && `one model for each value of ${quote(modelColumn)}`,
    reading.classNames !== undefined && `class names from ${reading.classNames}`,
    reading.lowerIsPositive && 'lower scores are positive',
    weight !== undefined && `weighted by ${quote(weight)}`,
    count !== undefined && `counted by ${quote(count)}`,
    where !== undefined && `where ${where.map(describeFilter).join(', ')}`,
    result.corrections !== undefined &&
      `corrections from ${reading.corrections}: ${correctionsText(result.corrections)}`,
    tuneOn !== undefined && `goal met on ${tuneOn}`,
    thresholdFrom !== undefined && `the code's threshold is ${quote(thresholdFrom.name)} in ${thresholdFrom.file}`,
    config !== undefined && `settings from ${config}`,
  ].filter((part) => part !== false);
  const head = `${file}: ${rowsText(result)}${result.groups === undefined ? '' : ','} of ${reading.format}; ${truth}`;
  return [head, ...extras.map((extra) => `  ${extra}`)].map(escapeControls).join('\n');
}

/** The clinical table of every model. */
export function clinicalOutput(name: string, result: Result, format: OptionValues['format'] = 'text'): string {
  const { models } = result;
  const rows = models.flatMap((model: ModelResult) => {
    if (!('npv' in model)) throw badOption('The clinical table is for two classes; add --positive LABEL.');
    return clinicalRows(model, model.slices ?? [], models.length > 1 ? model.name : undefined);
  });
  const safe = rows.map((row) => ({ ...row, name: escapeControls(row.name) }));
  // Programs read the CSV by its header, so that has no caption.
  const caption = format === 'csv' ? '' : escapeControls(scopeText({ name, result }));
  return format === 'text' || format === 'json'
    ? tableText(clinicalCells(safe), 'texts')
    : clinicalText(safe, format, caption).trimEnd();
}
