import { Refusal } from '../../../shared/problem';
import { countText, plural } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import type { TextWindow } from '../../bytes/window';
import { readNumber } from '../../cells/number';
import { isBlank } from '../../cells/text';
import type { Row, Table } from '../../table';
import { commonWidth, findLayout } from '../header';
import { lineAccess, sampleLines, type LineSyntax } from '../lines';
import { SEMICOLON, sniffDialect } from './dialect';
import { delimitedShortcut } from './shortcut';
import { splitRecord, splitUnquoted, TAB } from './split';

/** `chunk` is the size of one read, for tests of its boundaries. */
export async function openDelimited(source: Source, chunk?: number): Promise<Table> {
  const { name, delimiter, top } = await sniffDialect(source);
  const layout = findLayout(top.map(({ cells }) => cells));
  const header = layout.header === undefined ? undefined : top[layout.header];
  const body = header?.end ?? top.at(layout.body)?.start ?? { offset: 0, line: 1 };
  // A header of numbers cannot be told from a row, so it is not looked for again.
  const repeatable = header?.cells.some((cell) => !isBlank(cell) && Number.isNaN(readNumber(cell)))
    ? header
    : undefined;
  const width = Math.min(layout.names.length, commonWidth(top.slice(layout.body).map(({ cells }) => cells)));
  const shape = { delimiter, width, headerStart: repeatable?.firstBytes ?? new Uint8Array(0) };

  const syntax: LineSyntax = {
    next: (window) => nextRow(window, delimiter, layout.names.length, width, repeatable?.cells),
    shortcut: (targets) => delimitedShortcut(shape, targets),
  };
  const sample = await sampleLines(source, syntax, body);
  refuseIfAllFaulty(sample.rows);
  return {
    format: name,
    columns: layout.names.map((columnName) => ({ name: columnName })),
    sample: sample.rows.map(({ cells, fault }) => (fault ? [] : cells)),
    sampleIsWhole: sample.isWhole,
    expectedRows: sample.expectedRows,
    prefersDecimalComma: delimiter === SEMICOLON,
    ...lineAccess(source, syntax, body, sample.expectedRows, chunk),
  };
}

/** With no sound row there is nothing to infer from, and the cause would go unnamed. */
function refuseIfAllFaulty(rows: readonly Row[]): void {
  if (rows.length === 0 || !rows.every(({ fault }) => fault)) return;
  const [{ line = 1, fault = '' }] = rows;
  const message = `No row fits the header: line ${countText(line)} ${fault}; name every column, and quote cells that hold the separator.`;
  throw new Refusal('unreadable', message, { line });
}

function nextRow(
  window: TextWindow,
  delimiter: number,
  columns: number,
  usualWidth: number,
  header: readonly string[] | undefined,
): Row | 'not-a-row' | undefined {
  const { line, start } = window;
  const hashed = window.bytes[window.start] === 35;
  const record = splitRecord(window, delimiter);
  if (!record) return undefined;
  const spansLines = window.line > line + 1;
  const cells =
    (spansLines && delimiter === TAB ? splitUnquoted(window, { start, line }, columns) : undefined) ?? record;
  if (cells.every(isBlank) || (hashed && isComment(cells, usualWidth))) return 'not-a-row';
  if (header && repeatsHeader(cells, header)) return 'not-a-row';

  // Empty cells at the end of a row may be left off, but a last line that is short may also be cut mid-number.
  const cutShort = cells.length < usualWidth && window.unterminated && window.start >= window.linesEnd;
  if (cutShort) return { cells, line, fault: 'is cut short' };
  if (cells.slice(columns).every(isBlank)) return { cells, line };
  return { cells, line, fault: `has ${plural(cells.length, 'cell')} instead of ${columns}` };
}

/** A row of data may start with `#` too, as a hashtag or a spreadsheet's error does. */
function isComment(cells: readonly string[], width: number): boolean {
  if (cells.length < width) return true;
  return /^#+(\s|$)/.test(cells[0]) && (cells.length > width || cells.every((cell) => Number.isNaN(readNumber(cell))));
}

/** Appended runs repeat the header. With its names in another order, the rows below would land in the wrong columns. */
function repeatsHeader(cells: readonly string[], header: readonly string[]): boolean {
  if (cells.length !== header.length || !header.some((name) => name.trim() === cells[0].trim())) return false;
  const [own, names] = [cells, header].map((row) => row.map((cell) => cell.trim()));
  if (own.join() === names.join()) return true;
  if (own.sort().join() !== names.sort().join()) return false;
  const message =
    'The header is repeated further down with its columns in another order; write every row in one order.';
  throw new Refusal('unreadable', message);
}
