import { BACKSLASH, byteAt, CLOSE_BRACE, COLON, COMMA, CR, equal, isDigit, LETTER_E, LF, MINUS } from './bytes';
import { OPEN_BRACE, passLineEnd, PLUS, POINT, QUOTE, SPACE, wordAt, ZERO } from './bytes';
import { readCell } from './caller';
import { parseDecimal } from './decimal';
import { KEY, parseKey } from './key';
import { codeOf } from './labels';
import { columnAt, endAt } from './layout';

/**
 * Reads up to `most` lines that start before `stopAt` and end by `end`, and returns how many. It takes flat objects
 * with all the keys in their usual order, and stops at any other line, valid or not. With `asciiOnly`, it also stops
 * at a line with any other byte.
 */
export function scanJsonLines(start: usize, stopAt: usize, end: usize, most: i32, width: i32, asciiOnly: bool): i32 {
  let row = 0;
  for (; start < stopAt && row < most; row++) {
    const lineEnd = findValues(start, width);
    if (lineEnd == 0 || passLineEnd(lineEnd) > end || (asciiOnly && !isAscii(start, lineEnd))) break;
    putValues(row, width);
    start = passLineEnd(lineEnd);
  }
  endAt(start, row);
  return row;
}

/** Records where each value lies. Returns where the line ends, or 0. It never moves past a line end. */
function findValues(at: usize, width: i32): usize {
  for (let index = 0; index < width; index++) {
    const column = columnAt(index);
    if (byteAt(at++) != (index == 0 ? OPEN_BRACE : COMMA)) return 0;
    if (byteAt(at) == SPACE) at++;
    for (let i: usize = 0, length = column.keyBytes; i < length; i += 8) {
      if (wordAt(at + i, length - i) != wordAt(column.key + i, length - i)) return 0;
    }
    at += column.keyBytes;
    if (byteAt(at++) != COLON) return 0;
    if (byteAt(at) == SPACE) at++;
    column.from = at;
    at = byteAt(at) == QUOTE ? passString(at + 1) : byteAt(at) < COLON ? passNumber(at) : passWord(at);
    if (at == 0) return 0;
    column.to = at;
  }
  return byteAt(at++) == CLOSE_BRACE && (byteAt(at) == LF || byteAt(at) == CR) ? at : 0;
}

function putValues(row: i32, width: i32): void {
  for (let index = 0; index < width; index++) {
    const column = columnAt(index);
    if (column.mark) {
      const into = column.values + (usize(row) << 3);
      const isParsed =
        column.mark == KEY
          ? byteAt(column.from) == QUOTE && parseKey(column.from + 1, into) == column.to - 1
          : parseDecimal(column.from, POINT, into) == column.to;
      if (!isParsed) store<f64>(into, readCell(index, column.from, column.to));
    } else if (column.values) {
      store<i32>(column.values + (usize(row) << 2), codeOf(index, column.from, column.to));
    }
  }
}

function passString(at: usize): usize {
  while (true) {
    const block = v128.load(at);
    const controls = i8x16.lt_u(block, i8x16.splat(i8(SPACE)));
    const stops = i8x16.bitmask(v128.or(v128.or(equal(block, QUOTE), equal(block, BACKSLASH)), controls));
    at += ctz(stops | (1 << 16));
    if (!stops) continue;
    if (byteAt(at) != BACKSLASH) return byteAt(at) == QUOTE ? at + 1 : 0;
    at = passEscape(at + 1);
    if (at == 0) return 0;
  }
}

const ESCAPES = '"\\/bfnrt';
const LETTER_A = 97;
const LETTER_U = 117;

function passEscape(at: usize): usize {
  for (let i = 0; i < ESCAPES.length; i++) if (byteAt(at) == ESCAPES.charCodeAt(i)) return at + 1;
  for (let i = 1; i <= 4; i++) if (!isDigit(byteAt(at + i)) && u32((byteAt(at + i) | 32) - LETTER_A) > 5) return 0;
  return byteAt(at) == LETTER_U ? at + 5 : 0;
}

/** A longer whole number may be an id, which the caller's JSON parser keeps as text. */
const MAX_WHOLE_DIGITS: usize = 15;

function passNumber(from: usize): usize {
  const first = from + usize(byteAt(from) == MINUS);
  let at = passDigits(first);
  if (at == 0 || at - first > (byteAt(first) == ZERO ? 1 : MAX_WHOLE_DIGITS)) return 0;
  if (byteAt(at) == POINT) at = passDigits(at + 1);
  if (at == 0 || (byteAt(at) | 32) != LETTER_E) return at;
  return passDigits(at + (byteAt(at + 1) == MINUS || byteAt(at + 1) == PLUS ? 2 : 1));
}

/** Returns the address after the digits, or 0 if there are none. */
function passDigits(at: usize): usize {
  if (!isDigit(byteAt(at))) return 0;
  while (true) {
    const others = i8x16.bitmask(i8x16.gt_u(i8x16.sub(v128.load(at), i8x16.splat(i8(ZERO))), i8x16.splat(9)));
    if (others) return at + ctz(others);
    at += 16;
  }
}

// "true", "null" and "false" as words.
const TRUE: u64 = 0x65757274;
const NULL: u64 = 0x6c6c756e;
const FALSE: u64 = 0x65736c6166;

function passWord(at: usize): usize {
  if (wordAt(at, 4) == TRUE || wordAt(at, 4) == NULL) return at + 4;
  return wordAt(at, 5) == FALSE ? at + 5 : 0;
}

function isAscii(from: usize, to: usize): bool {
  for (let at = from; at < to; at++) if (byteAt(at) > 127) return false;
  return true;
}
