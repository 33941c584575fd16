import { InputError } from '../../../shared/problem';
import { COMMA, SPACE, TAB } from '../../bytes/ascii';
import type { Source } from '../../bytes/source';
import { readNumber } from '../../cells/number';
import { isBlank } from '../../cells/text';
import type { Row } from '../../table';
import { commonWidth } from '../header';
import type { OtherLine, Position } from '../line-syntax';
import { withWindow } from '../lines';
import { readRows } from '../scan-lines';
import { splitRecord } from './split';

export interface Dialect {
  readonly name: string;
  readonly delimiter: number;
  readonly top: readonly TopRecord[];
}

/** A record near the top of the file, and where it lies. */
export interface TopRecord extends Row {
  readonly cells: readonly string[];
  readonly start: Position;
  readonly end: Position;
  readonly firstBytes: Uint8Array;
}

type Rows = readonly (readonly string[])[];

export const SEMICOLON = 59;
/** In order of preference: a comma is the likeliest to be part of a cell. */
const DIALECTS = [
  { name: 'tab-separated text', delimiter: TAB },
  { name: 'semicolon-separated text', delimiter: SEMICOLON },
  { name: 'pipe-separated text', delimiter: 124 },
  { name: 'comma-separated text', delimiter: COMMA },
  { name: 'space-separated text', delimiter: SPACE },
];
const ONE_COLUMN = { name: 'text with one value a line', delimiter: -1 };

/** The delimiter that splits the first records into the most regular table, and those records. */
export async function sniffDialect(source: Source): Promise<Dialect> {
  let best: (Dialect & { fit: number }) | undefined;
  let inputError: InputError | undefined;
  for (const dialect of DIALECTS.filter(({ delimiter }) => source.head.includes(delimiter))) {
    try {
      const top = await likelierTop(source, dialect.delimiter);
      // Quotes that open and close at this delimiter outweigh any table that is written inside them.
      const fit = fitOf(uncommented(top), dialect.delimiter) * (top.some(spansLines) ? 1.25 : 1);
      if (fit > (best?.fit ?? 0)) best = { ...dialect, top, fit };
    } catch (error) {
      // Too many columns under one delimiter may be one long cell under another.
      if (!(error instanceof InputError)) throw error;
      inputError = error;
    }
  }
  if (inputError && !best) throw inputError;
  return best ?? { ...ONE_COLUMN, top: await topRecords(source, ONE_COLUMN.delimiter, true) };
}

export function spansLines({ start, end }: TopRecord): boolean {
  return end.line > start.line + 1;
}

/** Stray quotes can join many rows into one, so each line is a record if that is more regular, or too few would be left. */
async function likelierTop(source: Source, delimiter: number): Promise<TopRecord[]> {
  const records = await topRecords(source, delimiter, false);
  if (!records.some(spansLines)) return records;
  const lines = await topRecords(source, delimiter, true);
  const [ofRecords, ofLines] = [records, lines].map(uncommented).map((rows) => regularRows(rows).length / rows.length);
  return ofLines > ofRecords || (ofLines === ofRecords && records.length < 10) ? lines : records;
}

function uncommented(top: readonly TopRecord[]): Rows {
  const all = top.map(({ cells }) => cells);
  const rows = all.filter(([first]) => !first.startsWith('#'));
  return all.length < 4 || rows.length === 0 ? all : rows;
}

function regularRows(rows: Rows): Rows {
  const width = commonWidth(rows);
  return rows.filter(({ length }) => length === width);
}

function topRecords(source: Source, delimiter: number, oneLine: boolean): Promise<TopRecord[]> {
  return withWindow(source, 1 << 14, (window) => {
    const next = (): TopRecord | OtherLine | undefined => {
      const start = { offset: window.offset, line: window.line };
      const from = window.start;
      const cells = splitRecord(window, delimiter, oneLine);
      if (!cells) return undefined;
      if (cells.every(isBlank)) return 'blank';
      const firstBytes = Uint8Array.from(window.bytes.subarray(from, Math.min(from + 4, window.start - 1)));
      return { cells, start, end: { offset: window.offset, line: window.line }, firstBytes };
    };
    return readRows(window, { next }, (count) => count < 100 && (count < 10 || window.offset < 1 << 18));
  });
}

/** Rates a delimiter, mainly by the share of rows with the most common width. Numbers and a header row add a bonus. */
function fitOf(rows: Rows, delimiter: number): number {
  const width = commonWidth(rows);
  if (width < 2 || (delimiter === COMMA && isOneColumnOfDecimalCommas(rows))) return 0;
  const regular = regularRows(rows);
  const numbers = regular.map((cells) => cells.slice(0, 50).filter((cell) => !Number.isNaN(readNumber(cell))).length);
  const numericShare = numbers.reduce((sum, count) => sum + count) / regular.length / Math.min(width, 50);
  const regularShare = regular.length / rows.length;
  // Spaces are in all prose, so they need more evidence.
  if (delimiter === SPACE && numericShare === 0 && regularShare < 1) return 0;
  return regularShare + 0.1 * numericShare + (numbers.includes(0) ? 0.1 : 0) - (delimiter === SPACE ? 0.14 : 0);
}

/** Detects a single header above values such as `0,25`. The parts before the comma repeat, so are not row numbers. */
function isOneColumnOfDecimalCommas([header, ...body]: Rows): boolean {
  if (header.length > 1 || body.some((cells) => cells.length > 2)) return false;
  const numbers = body.filter((cells) => !Number.isNaN(readNumber(cells.join(','), 'comma')));
  return numbers.length > 0.8 * body.length && new Set(body.map(([whole]) => whole)).size < body.length;
}
