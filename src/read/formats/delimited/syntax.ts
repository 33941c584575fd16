import { InputError } from '../../../shared/problem';
import { plural } from '../../../shared/text';
import { TAB } from '../../bytes/ascii';
import type { TextWindow } from '../../bytes/window';
import { readNumber } from '../../cells/number';
import { isBlank } from '../../cells/text';
import type { Row } from '../../table';
import type { LineSyntax } from '../line-syntax';
import { delimitedFastPath, type RowShape } from './fast-path';
import { splitRecord, splitUnquoted } from './split';

export interface DelimitedParserConfig extends RowShape {
  readonly format: 'delimited';
  /** The number of columns in the header, which may be more than the usual `width` of a row. */
  readonly columns: number;
  /** The header's cells. Absent if a repeated header could not be distinguished from a data row. */
  readonly header: readonly string[] | undefined;
}

export function delimitedSyntax(config: DelimitedParserConfig): LineSyntax {
  return { next: (window) => nextRow(window, config), fastPath: (targets) => delimitedFastPath(config, targets) };
}

function nextRow(
  window: TextWindow,
  { delimiter, columns, width: usualWidth, header }: DelimitedParserConfig,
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
  throw new InputError('unreadable', message);
}
