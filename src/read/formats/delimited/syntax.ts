import { InputError } from '../../../shared/problem';
import { plural } from '../../../shared/text';
import { HASH, QUOTE, SPACE, TAB } from '../../bytes/ascii';
import type { TextWindow } from '../../bytes/window';
import { decodeText, isBlank } from '../../cells/text';
import { LIMITS } from '../../limits';
import type { Row, Target } from '../../table';
import { fastPathBy, type FastPath, type FastPathFormat } from '../fast-path/fast-path';
import type { LineSyntax, OtherLine } from '../line-syntax';
import { contradicts, looksLikeRow, type RowProfile } from '../row-profile';
import { findRecordStart, splitRecord, unescaped } from './split';

interface RowShape {
  readonly delimiter: number;
  readonly width: number;
  /** The first bytes of the header line, used to detect a repeated header. */
  readonly headerStart: Uint8Array;
}

export interface DelimitedParserConfig extends RowShape {
  readonly format: 'delimited';
  /** The number of columns in the header, which may be more than the usual `width` of a row. */
  readonly columns: number;
  /** The header's cells. Absent if a repeated header could not be distinguished from a data row. */
  readonly header: readonly string[] | undefined;
  readonly profile: RowProfile;
  /** Whether a record at the top of the file takes several lines. */
  readonly hasMultilineCells: boolean;
  /** Whether the file's writer is known to quote the cells that need it, so that no quote is a stray one. */
  readonly trustsQuotes?: boolean;
}

export function delimitedSyntax(config: DelimitedParserConfig): LineSyntax {
  return {
    next: (window) => nextRow(window, config),
    fastPath: (targets) => delimitedFastPath(config, targets),
    findRecordStart: (window, maxBytes) => findRecordStart(window, maxBytes, config, startsLikeRow(window, config)),
  };
}

/** It consumes nothing. A long line is not split, because inside a quoted cell it might pass the limit of columns. */
function startsLikeRow(window: TextWindow, { delimiter, width, profile }: DelimitedParserConfig): boolean {
  const { start, line } = window;
  if (window.lineEnd() - start >= LIMITS.columns) return false;
  const cells = splitRecord(window, delimiter, true);
  window.rewind(start, line);
  return cells?.length === width && looksLikeRow(profile, cells);
}

function nextRow(window: TextWindow, config: DelimitedParserConfig): Row | OtherLine | undefined {
  const { delimiter, columns, width, header } = config;
  const { line, start } = window;
  const record = splitRecord(window, delimiter);
  if (!record) return undefined;
  const spansLines = window.line > line + 1;
  const startsWithHash = window.bytes[start] === HASH;
  const hasStrayQuote = spansLines && !config.trustsQuotes && joinsRows(window, start, line, config);
  const keepsFirstLine = hasStrayQuote || (spansLines && startsWithHash && record.length !== width);
  if (keepsFirstLine) window.rewind(start, line);
  const cells = keepsFirstLine ? (splitRecord(window, delimiter, true) ?? []) : record;
  if (startsWithHash && isComment(cells, config)) return 'comment';
  if (cells.every(isBlank)) return 'blank';
  if (header && repeatsHeader(cells, header)) return 'header';

  const row = hasStrayQuote ? { cells, line, hasStrayQuote } : { cells, line };
  // Empty cells at the end of a row may be left off, but a last line that is short may also be cut mid-number.
  const cutShort = cells.length < width && window.unterminated && window.start >= window.linesEnd;
  if (cutShort) return { ...row, fault: 'is cut short' };
  if (cells.slice(columns).every(isBlank)) return row;
  return { ...row, fault: `has ${plural(cells.length, 'cell')} instead of ${columns}` };
}

/**
 * Whether the record just consumed, which started at `start` and `line`, is really several rows between two stray
 * quotes. Text that is written without any quoting often has them.
 */
function joinsRows(
  window: TextWindow,
  start: number,
  line: number,
  { delimiter, columns, width, profile }: DelimitedParserConfig,
): boolean {
  const end = { start: window.start, line: window.line };
  window.rewind(start, line);
  const tally = { lines: 0, full: 0, likeRows: 0, endsAreFull: true, startsLikeRow: false };
  while (window.start < end.start && tally.endsAreFull) {
    const isFirst = window.start === start;
    const cells = splitRecord(window, delimiter, true) ?? [];
    const isFull =
      (cells[0]?.startsWith('#') ? cells.length === width : cells.length >= width) && !contradicts(profile, cells);
    if (isFirst || window.start >= end.start) tally.endsAreFull = isFull && cells.slice(columns).every(isBlank);
    if (isFirst) tally.startsLikeRow = isFull && looksLikeRow(profile, cells);
    if (isFirst || cells.every(isBlank) || (cells[0].startsWith('#') && !isFull)) continue;
    tally.lines++;
    if (cells.length === width) tally.full++;
    if (isFull && looksLikeRow(profile, cells)) tally.likeRows++;
  }
  window.rewind(end.start, end.line);
  // Prose has commas, but hardly ever the same number of tabs or of words on every line.
  const isRegular = (width === 1 || delimiter === TAB || delimiter === SPACE) && tally.full === tally.lines;
  // The last line of a rightly quoted first cell always looks like a row, so it is no evidence alone.
  const areRows = tally.likeRows * 2 > tally.lines && (tally.startsLikeRow || tally.likeRows > 1);
  return tally.endsAreFull && (isRegular || areRows);
}

/** A row of data may start with `#` too: a hashtag, a Markdown heading, a token, or a spreadsheet's error. */
function isComment(cells: readonly string[], { width, profile }: DelimitedParserConfig): boolean {
  if (cells.length < width) return true;
  if (!/^#+(\s|$)/.test(cells[0])) return false;
  // In a table of free text, nothing speaks for a row but its width, and nothing against it.
  const isRow = looksLikeRow(profile, cells) || (width > 1 && profile.every((column) => column === null));
  return cells.length > width || !isRow;
}

/** Appended runs repeat the header. With its names in another order, the rows below would land in the wrong columns. */
function repeatsHeader(cells: readonly string[], header: readonly string[]): boolean {
  if (cells.length !== header.length || !header.some((name) => name.trim() === cells[0].trim())) return false;
  const [found, names] = [cells, header].map((row) => row.map((cell) => cell.trim()));
  if (found.join() === names.join()) return true;
  if (found.sort().join() !== names.sort().join()) return false;
  const message =
    'The header is repeated further down with its columns in another order; write every row in one order.';
  throw new InputError('unreadable', message);
}

/**
 * Stops at any row that is not ordinary (a comment, another width, a missing value) and leaves that row to
 * `splitRecord`, which alone defines what such rows mean.
 */
export function delimitedFastPath(shape: RowShape, targets: readonly Target[]): FastPath | undefined {
  const { delimiter, width } = shape;
  const headerMask = Buffer.alloc(4).fill(255, 0, Math.min(4, shape.headerStart.length)).readInt32LE();
  // With no header, the mask is 0 and must match nothing.
  const headerStart = headerMask ? Buffer.concat([shape.headerStart], 4).readInt32LE() : 1;
  const format: FastPathFormat = {
    width,
    skips: delimiter !== SPACE,
    decimalComma: true,
    scan: ({ exports }, batch) => exports.scanDelimited(...batch, delimiter, headerStart, headerMask),
    cellOf(bytes, from, to) {
      const text =
        bytes[from] === QUOTE && from < to ? unescaped(bytes, from + 1, to, QUOTE) : decodeText(bytes, from, to);
      return isBlank(text) ? undefined : text;
    },
  };
  return fastPathBy(format, targets);
}
