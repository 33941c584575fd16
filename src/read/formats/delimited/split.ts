import { BACKSLASH, CR, LF, QUOTE, SPACE, TAB } from '../../bytes/ascii';
import type { TextWindow } from '../../bytes/window';
import { decodeText } from '../../cells/text';
import { checkColumnCount } from '../../limits';
import { passPartialLine } from '../scan-lines';

/**
 * Consumes one record and returns its cells, or `undefined` if the window does not hold all of it. `SPACE` as the
 * delimiter means any run of spaces and tabs.
 *
 * Quoting follows RFC 4180, with two extensions. A quote may be escaped by a backslash, as Spark and R do. An opening
 * quote is an ordinary character unless its closing quote ends the cell, so one stray quote cannot merge rows.
 * With `oneLine`, the closing quote must also be on the same line.
 */
export function splitRecord(window: TextWindow, delimiter: number, oneLine = false): string[] | undefined {
  const { bytes, linesEnd } = window;
  if (window.start >= linesEnd) return undefined;
  const spaced = delimiter === SPACE;
  const endsCell = cellEndTest(delimiter);
  const highestEnd = Math.max(delimiter, CR);
  const lineEnd = oneLine ? window.lineEnd() : undefined;
  const cells: string[] = [];
  let breaks = 0;
  let at = window.start;
  for (; ; at++) {
    while (bytes[at] === SPACE || (spaced && bytes[at] === TAB)) at++;
    if (spaced && (bytes[at] === LF || bytes[at] === CR)) break;
    const quoted = bytes[at] === QUOTE ? quotedCell(window, at, endsCell, lineEnd) : 'literal';
    if (quoted === 'incomplete') return undefined;
    if (quoted === 'literal') {
      const from = at;
      // Most bytes are above all that can end a cell, which one comparison shows.
      while (bytes[at] > highestEnd || !endsCell(bytes[at])) at++;
      cells.push(from === at ? '' : decodeText(bytes, from, at));
    } else {
      cells.push(quoted.text);
      for (; at < quoted.end; at++) if (bytes[at] === CR || (bytes[at] === LF && bytes[at - 1] !== CR)) breaks++;
    }
    checkColumnCount(cells.length);
    if (bytes[at] === LF || bytes[at] === CR) break;
  }
  window.line += breaks;
  window.passLineEnd(at);
  return cells;
}

/** A line with no closing quote in this many bytes below it is in no quoted cell, unless the file is known for long cells. */
const QUOTE_REACH = 1_000_000;
/** The same for a line that looks like a row. */
const QUOTE_REACH_OF_ROW = 60_000;

/**
 * See `LineSyntax.findRecordStart`. A line is inside a quoted cell only if the next quote that is not escaped could
 * close one. So this moves past the lines of such quotes, until the next quote is one that could not.
 */
export async function findRecordStart(
  window: TextWindow,
  maxBytes: number,
  { delimiter, hasMultilineCells }: { readonly delimiter: number; readonly hasMultilineCells: boolean },
  isLikeRow: boolean,
): Promise<boolean> {
  const reach = isLikeRow && !hasMultilineCells ? QUOTE_REACH_OF_ROW : QUOTE_REACH;
  for (const last = window.offset + maxBytes; window.offset <= last;) {
    const quote = window.bytes.subarray(0, window.linesEnd).indexOf(QUOTE, window.start);
    // The search for a closing quote starts one byte early, because that byte may escape it.
    const opening = Math.max(window.start, quote - 1) - 1;
    const cell = quote < 0 ? 'incomplete' : quotedCell(window, opening, cellEndTest(delimiter));
    if (cell === 'literal') return true;
    if (cell !== 'incomplete') {
      window.start = cell.end;
      await passPartialLine(window);
    } else if (window.linesEnd - window.start > reach) return !hasMultilineCells;
    else if (!(await window.fill())) return true;
  }
  return false;
}

function cellEndTest(delimiter: number): (byte: number) => boolean {
  const otherDelimiter = delimiter === SPACE ? TAB : delimiter;
  return (byte) => byte === delimiter || byte === otherDelimiter || byte === LF || byte === CR;
}

type Quoted = { readonly text: string; readonly end: number } | 'literal' | 'incomplete';

function quotedCell(
  window: TextWindow,
  opening: number,
  endsCell: (byte: number) => boolean,
  lineEnd?: number,
): Quoted {
  const { bytes } = window;
  const limit = lineEnd ?? window.linesEnd;
  for (const escape of [QUOTE, BACKSLASH]) {
    let closing = opening + 1;
    let hasEscapes = false;
    for (; closing < limit; closing++) {
      if (bytes[closing] === escape && bytes[closing + 1] === QUOTE) {
        hasEscapes = true;
        closing++;
      } else if (bytes[closing] === QUOTE) break;
    }
    if (closing >= limit) return window.done || lineEnd !== undefined ? 'literal' : 'incomplete';
    let end = closing + 1;
    while (bytes[end] === SPACE && !endsCell(SPACE)) end++;
    if (!endsCell(bytes[end])) continue;
    const text = hasEscapes ? unescaped(bytes, opening + 1, closing, escape) : decodeText(bytes, opening + 1, closing);
    return { text, end };
  }
  return 'literal';
}

const SHORT_CELL = Buffer.allocUnsafeSlow(1024);

/** Works on bytes, because replacing in a string keeps an object for every match. */
export function unescaped(bytes: Buffer, from: number, to: number, escape: number): string {
  const text = to - from <= SHORT_CELL.length ? SHORT_CELL : Buffer.allocUnsafe(to - from);
  let length = 0;
  for (let at = from; at < to; at++)
    text[length++] = bytes[bytes[at] === escape && bytes[at + 1] === QUOTE ? ++at : at];
  return decodeText(text, 0, length);
}
