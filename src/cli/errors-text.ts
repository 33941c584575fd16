import { sumOf } from '../core/counts';
import type { ErrorColumns, ErrorsResult } from '../engine/api';
import { csvLine } from '../shared/csv';
import { rowCountText } from '../shared/task-kinds';
import { countText, quote, thresholdText } from '../shared/text';
import { escapeControls } from './escape';
import { tableText } from './table';

const MAX_COLUMNS = 6;
/** The details that are short enough for a terminal. */
const SHORT_DETAILS = ['suggested', 'missed', 'extra', 'rows'];

export function errorsText({ task, model, threshold, total, fixed, broken, rows }: ErrorsResult): string {
  const at = typeof threshold === 'number' ? ` at threshold ${thresholdText(threshold)}` : '';
  const changes =
    fixed !== undefined && broken !== undefined ? ` (${countText(broken)} broken, ${countText(fixed)} fixed)` : '';
  const title = escapeControls(
    `${quote(model)}${at}: ${rowCountText(total, task)}${changes}${rows.length < total ? `, of which these are ${countText(rows.length)}` : ''}.`,
  );
  if (rows.length === 0) return title;
  const [header, ...lines] = tableOf(rows, rows[0]);
  const details = Object.keys(rows[0].details ?? {});
  const firstDetail = header.length - details.length;
  const firstCell = firstDetail - Object.keys(rows[0].cells).length;
  const lengthOf = (column: number) => sumOf(lines.map((line) => line[column].length));
  // A column that only repeats the truth, the prediction or the score is left out, and the longest texts are kept.
  const isRepeat = (column: number) =>
    header.some(
      (_, other) =>
        other < firstCell &&
        lines.every((line) => line[column] === line[other] || Number(line[column]) === Number(line[other] || NaN)),
    );
  const others = [...header.keys()]
    .filter((column) => column >= firstCell && column < firstDetail && !isRepeat(column))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MAX_COLUMNS);
  const shown = [...header.keys()]
    .filter(
      (column) => (column < firstCell || SHORT_DETAILS.includes(details[column - firstDetail])) && lengthOf(column) > 0,
    )
    .concat(others.reverse());
  const cells = [header, ...lines].map((line) => shown.map((column) => line[column].replace(/\s+/g, ' ')));
  return `${title}\n\n${tableText(cells, 'texts')}`;
}

export function errorsCsv({ rows }: ErrorsResult, columns: ErrorColumns): string[] {
  return tableOf(rows, columns).map((line) => csvLine(line.map((cell) => cell.replace(/[^\n\t]+/g, escapeControls))));
}

function tableOf(rows: ErrorsResult['rows'], { line, change, cells, details = {} }: ErrorColumns): string[][] {
  const header = [line === null ? 'row' : 'line', ...(change ? ['change'] : []), 'truth', 'predicted', 'score'];
  return [
    [
      ...header,
      ...Object.keys(cells).map((name) => (header.includes(name) ? `${name} (file)` : name)),
      ...Object.keys(details).map((name) => (Object.hasOwn(cells, name) ? `${name} (evaluated)` : name)),
    ],
    ...rows.map((row) => [
      String(row.line ?? row.row),
      ...(row.change ? [row.change] : []),
      row.truth,
      row.predicted,
      String(row.score ?? ''),
      ...Object.values(row.cells),
      ...Object.values(row.details ?? {}),
    ]),
  ];
}
