import { plural } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import type { TextWindow } from '../../bytes/window';
import { readNumber } from '../../cells/number';
import { isBlank } from '../../cells/text';
import type { Row, Table } from '../../table';
import { commonWidth, findLayout } from '../header';
import { lineAccess, sampleLines, type LineSyntax } from '../lines';
import { SEMICOLON, sniffDialect } from './dialect';
import { delimitedShortcut } from './shortcut';
import { splitRecord } from './split';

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

function nextRow(
  window: TextWindow,
  delimiter: number,
  columns: number,
  usualWidth: number,
  header: readonly string[] | undefined,
): Row | 'not-a-row' | undefined {
  const { line } = window;
  const hashed = window.bytes[window.start] === 35;
  const cells = splitRecord(window, delimiter);
  if (!cells) return undefined;
  if (cells.every(isBlank) || (hashed && isComment(cells, usualWidth))) return 'not-a-row';
  if (header?.length === cells.length && cells.every((cell, i) => cell.trim() === header[i].trim())) return 'not-a-row';

  // Empty cells at the end of a row may be left off, but a last line that is short may also be cut mid-number.
  const cutShort = cells.length < usualWidth && window.unterminated && window.start >= window.linesEnd;
  if (cutShort) return { cells, line, fault: 'is cut short' };
  if (cells.slice(columns).every(isBlank)) return { cells, line };
  return { cells, line, fault: `has ${plural(cells.length, 'cell')} instead of ${columns}` };
}

/** A row of data may start with `#` too, as a hashtag or a spreadsheet's error does. */
function isComment(cells: readonly string[], width: number): boolean {
  return (
    cells.length !== width || (/^#+(\s|$)/.test(cells[0]) && cells.every((cell) => Number.isNaN(readNumber(cell))))
  );
}
