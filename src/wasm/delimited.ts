import { BOM_START, byteAt, CR, equal, HASH, LF, lineEnds, passLineEnd, POINT, QUOTE, SPACE, TAB } from './bytes';
import { readCell } from './caller';
import { parseDecimal } from './decimal';
import { KEY, parseKey } from './key';
import { codeOf, knownByte } from './labels';
import { columnAt, endAt } from './layout';

/**
 * Reads up to `most` ordinary rows that start before `stopAt` and end by `end`, and returns how many. It stops at any
 * other: a comment, another width, a missing value, or a row whose first four bytes under `headerMask` are the header's.
 */
export function scanDelimited(
  start: usize,
  stopAt: usize,
  end: usize,
  most: i32,
  width: i32,
  delimiter: i32,
  headerStart: i32,
  headerMask: i32,
): i32 {
  lastColumn = width - 1;
  let lines = 0;
  let row = 0;
  for (; row < most; row++) {
    if (start >= stopAt) break;
    if (byteAt(start) == HASH) break;
    if (byteAt(start) == BOM_START) break;
    if ((load<i32>(start) & headerMask) == headerStart) break;
    breaks = 0;
    const next = readRow(start, end, row, width - 1, delimiter);
    if (next - 1 >= end) break;

    start = next;
    lines += 1 + breaks;
  }
  endAt(start, lines);
  return row;
}

/** The line breaks inside the quoted cells of the row being read. */
let breaks = 0;
/** In a row with such breaks: whether its first line has enough delimiters to be a row by itself. */
let firstLineIsFull = false;

let lastColumn = 0;

/**
 * Returns where the next row starts, or 0. The most common kinds of cell are read inline. Each has its own branch, so
 * that branch prediction lets the processor start on the next cell before this one is done.
 */
function readRow(at: usize, end: usize, row: i32, last: i32, delimiter: i32): usize {
  for (let index = 0; index <= last; index++) {
    // Adjacent decimals, such as the scores of several classes, need none of the tests below.
    for (; index < last && columnAt(index).mark == POINT; index++) {
      const to = parseDecimal(at, POINT, columnAt(index).values + (usize(row) << 3));
      if (byteAt(to) != delimiter) break;
      at = to + 1;
    }

    // Skips unwanted cells 32 bytes at a time by counting delimiters, until it meets a quote or a line end.
    let left = columnAt(index).run;
    index += left;
    for (let from = at; left > 0; from += 32) {
      const first = v128.load(from);
      const second = v128.load(from, 16);
      const stops = bitsOf(quotesAndLineEnds(first), quotesAndLineEnds(second));
      let ends = bitsOf(equal(first, delimiter), equal(second, delimiter)) & (stops - 1) & ~stops;
      if (popcnt(ends) >= left) {
        for (; left > 1; left--) ends &= ends - 1;
        at = from + ctz(ends) + 1;
        break;
      }
      if (ends) at = from + 32 - clz(ends);
      left -= popcnt(ends);
      if (stops) {
        index -= left;
        break;
      }
    }

    const column = columnAt(index);
    const terminator = index < last ? delimiter : LF;
    if (column.mark) {
      if (column.mark != delimiter) {
        // A failed parse returns address 0, which holds no delimiter.
        const into = column.values + (usize(row) << 3);
        const to = column.mark == KEY ? parseKey(at, into) : parseDecimal(at, column.mark, into);
        if (byteAt(to) == terminator) {
          at = to + 1;
          continue;
        }
        if (index == last && byteAt(to) == CR) return passLineEnd(to);
      }
    } else if (column.values == 0) {
      // A first byte above a quote's shows that the cell is neither quoted nor padded.
      const to = byteAt(at) > QUOTE ? cellEnd(at, delimiter) : end;
      if (to < end && byteAt(to) == terminator) {
        at = to + 1;
        continue;
      }
    } else if (byteAt(at + 1) == terminator) {
      const code = knownByte(index, byteAt(at));
      if (code) {
        store<i32>(column.values + (usize(row) << 2), code);
        at += 2;
        continue;
      }
    }
    at = readAnyCell(at, end, row, index, delimiter, terminator);
    if (at == 0) return 0;
  }
  return at;
}

/** Returns where the next cell or row starts, or 0 if `terminator` does not end the cell. LF means any line end. */
function readAnyCell(at: usize, end: usize, row: i32, index: i32, delimiter: i32, terminator: i32): usize {
  const column = columnAt(index);
  while (byteAt(at) == SPACE) at++;
  const isQuoted = byteAt(at) == QUOTE;
  const from = at + usize(isQuoted);
  const breaksBefore = breaks;
  const to = isQuoted ? closingQuote(from, end) : cellEnd(from, delimiter);
  if (to == 0 || to >= end || (to == at && delimiter == SPACE)) return 0;
  if (breaks > breaksBefore) {
    if (delimiter == SPACE) return 0;
    if (breaksBefore == 0) firstLineIsFull = delimitersOnLine(from, 1, delimiter) >= lastColumn - index;
    // If the last line has too, two stray quotes may have joined several rows. The general parser decides.
    if (firstLineIsFull && delimitersOnLine(to, -1, delimiter) >= index) return 0;
  }
  const after = to + usize(isQuoted);
  if ((byteAt(after) == CR ? LF : byteAt(after)) != terminator) return 0;

  // The caller knows a cell with doubled quotes by its opening quote.
  const text = isQuoted && hasDoubledQuote ? at : from;
  if (column.mark) {
    const into = column.values + (usize(row) << 3);
    const mark = isQuoted || column.mark != delimiter ? column.mark : -1;
    if ((mark == KEY ? parseKey(from, into) : parseDecimal(from, mark, into)) != to) {
      store<f64>(into, readCell(index, text, to));
      if (isNaN(load<f64>(into))) return 0;
    }
  } else if (column.values) {
    const code = codeOf(index, text, to);
    if (code == 0) return 0;
    store<i32>(column.values + (usize(row) << 2), code);
  }
  return passLineEnd(after);
}

function quotesAndLineEnds(block: v128): v128 {
  return v128.or(equal(block, QUOTE), lineEnds(block));
}

/** One bit for each of the 32 bytes of two masks. */
function bitsOf(first: v128, second: v128): i32 {
  return i8x16.bitmask(first) | (i8x16.bitmask(second) << 16);
}

/** Counts the delimiters from `at` to the next line end, going forward (1) or backward (-1). There must be one. */
function delimitersOnLine(at: usize, step: i32, delimiter: i32): i32 {
  let count = 0;
  for (; byteAt(at) != LF && byteAt(at) != CR; at += step) count += i32(byteAt(at) == delimiter);
  return count;
}

/** If the delimiter is a space, a tab also ends a cell. */
function cellEnd(at: usize, delimiter: i32): usize {
  const other = delimiter == SPACE ? TAB : delimiter;
  while (true) {
    const block = v128.load(at);
    const ends = i8x16.bitmask(v128.or(v128.or(equal(block, delimiter), equal(block, other)), lineEnds(block)));
    if (ends) return at + ctz(ends);
    at += 16;
  }
}

/** Of the cell that `closingQuote` last passed. */
let hasDoubledQuote = false;

/** Returns 0 if there is no closing quote before `end`. */
function closingQuote(at: usize, end: usize): usize {
  hasDoubledQuote = false;
  while (at < end) {
    const stops = i8x16.bitmask(quotesAndLineEnds(v128.load(at)));
    at += ctz(stops | (1 << 16));
    if (!stops) continue;
    const byte = byteAt(at);
    if (byte == QUOTE && byteAt(at + 1) != QUOTE) return at;
    if (byte == QUOTE) hasDoubledQuote = true;
    else breaks++;
    at = byte == QUOTE ? at + 2 : passLineEnd(at);
  }
  return 0;
}
