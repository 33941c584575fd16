import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../../shared/problem';
import { countText } from '../../../shared/text';
import {
  BACKSLASH,
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  LF,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
  SLASH,
  SPACE,
  STAR,
} from '../../bytes/ascii';
import { checkNesting } from '../../cells/json';

// Finds the structure of a JSON document in its bytes, without parsing the values.

/**
 * The offsets of the brackets of the one list or object between `from` and `to`, and of the commas and colons directly
 * inside it. It checks that the brackets close, and overwrites comments and trailing commas with spaces.
 */
export function marksOf(bytes: Buffer, from: number, to: number): Uint32Array {
  const opening = skipComments(bytes, from, to);
  if (opening < to && bytes[opening] !== OPEN_LIST && bytes[opening] !== OPEN_OBJECT)
    throw invalid(bytes, opening, 'has text outside its brackets');
  let marks = Uint32Array.of(opening, 0);
  let count = 1;
  let mark = opening;
  do {
    mark = nextMark(bytes, mark + 1, to);
    if (mark >= to) throw invalid(bytes, lastBefore(bytes, to), 'ends too early');
    // A trailing comma was a mark until it was overwritten.
    if (bytes[marks[count - 1]] === SPACE) count--;
    if (count === marks.length) marks = doubled(marks);
    marks[count++] = mark;
  } while (bytes[mark] === COMMA || bytes[mark] === COLON);
  const rest = skipComments(bytes, mark + 1, to);
  if (rest < to) throw invalid(bytes, rest, 'has text outside its brackets');
  return marks.subarray(0, count);
}

/** By byte, 1 for those that `nextMark` must look at. */
const IS_SYNTAX = new Uint8Array(256).map((_, byte) => Number('"[]{},:/'.includes(String.fromCharCode(byte))));

/** The next comma, colon or closing bracket that is outside any string, comment or inner bracket; else `to` or more. */
function nextMark(bytes: Buffer, from: number, to: number): number {
  let at = from;
  for (let depth = 1; at < to; at++) {
    const byte = bytes[at];
    if (IS_SYNTAX[byte] === 0) continue;
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (byte === COMMA || byte === COLON) {
      if (depth === 1) break;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) checkNesting(++depth);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      const last = lastBefore(bytes, at);
      if (bytes[last] === COMMA) bytes[last] = SPACE;
      if (--depth === 0) break;
    } else blankComment(bytes, at);
  }
  return at;
}

function doubled(marks: Uint32Array): Uint32Array<ArrayBuffer> {
  const longer = new Uint32Array(2 * marks.length);
  longer.set(marks);
  return longer;
}

/** The offset of the last byte before `to` that is not white space. */
function lastBefore(bytes: Buffer, to: number): number {
  let at = to - 1;
  while (bytes[at] <= SPACE) at--;
  return at;
}

/** Passes white space and comments, and overwrites the comments. */
function skipComments(bytes: Buffer, from: number, to: number): number {
  let at = from;
  while (at < to && (bytes[at] <= SPACE || (bytes[at] === SLASH && blankComment(bytes, at)))) at++;
  return at;
}

export function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] <= SPACE) at++;
  return at;
}

/** Throws for a value that did not parse, naming the line of its first error. `text` mirrors the bytes at `from`. */
export function throwInvalidValue(bytes: Buffer, from: number, text: Buffer): never {
  // Offsets are preserved: Latin-1 has one character per byte, and `NaN` and `Infinity` become a padded zero.
  const strict = text.toString('latin1').replace(/-?(NaN|Infinity)/g, (word) => '0'.padEnd(word.length));
  visit(strict, {
    onError(error, offset) {
      throw invalid(bytes, from + offset, `is not valid (${printParseErrorCode(error)})`);
    },
  });
  throw invalid(bytes, from);
}

export function invalid(bytes: Buffer, offset: number, cause = 'is not valid'): InputError {
  let line = 1;
  for (let at = 0; at < offset; at++) if (bytes[at] === LF) line++;
  return new InputError('unreadable', `The JSON ${cause} on line ${countText(line)}; write the file again.`, { line });
}

function closingQuote(bytes: Buffer, opening: number): number {
  let at = opening + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return Math.min(at, bytes.length);
}

/** Overwrites a comment that starts here, and returns whether there was one. Line ends stay, to keep line numbers. */
function blankComment(bytes: Buffer, from: number): boolean {
  if (bytes[from + 1] !== SLASH && bytes[from + 1] !== STAR) return false;
  const closer = bytes[from + 1] === STAR ? '*/' : '\n';
  const found = bytes.indexOf(closer, from + 2);
  const to = found < 0 ? bytes.length : found + closer.length;
  for (let at = from; at < to; at++) if (bytes[at] !== LF) bytes[at] = SPACE;
  return true;
}
