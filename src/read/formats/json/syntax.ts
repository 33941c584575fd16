import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../../shared/problem';
import { countText } from '../../../shared/text';
import { BACKSLASH, COMMA, LF, QUOTE, SPACE } from '../../bytes/ascii';
import { checkNesting } from '../../cells/json';

// Finds the structure of a JSON document in its bytes, without parsing the values.

export const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, COLON] = Buffer.from('[]{}:');
const [SLASH, STAR] = Buffer.from('/*');

/** Checks that the brackets close, and overwrites comments and trailing commas with spaces. Returns where the value is. */
export function tidy(bytes: Buffer): { from: number; to: number } {
  const span = { from: -1, to: -1 };
  let depth = 0;
  let last = 0;
  for (let at = bytes.subarray(0, 3).toString() === '\uFEFF' ? 3 : 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte <= SPACE) continue;
    if (byte === SLASH && blankComment(bytes, at)) continue;
    if (depth === 0) {
      if (span.to >= 0 || (byte !== OPEN_LIST && byte !== OPEN_OBJECT))
        throw invalid(bytes, at, 'has text outside its brackets');
      span.from = at;
    }
    if (byte === QUOTE) {
      at = closingQuote(bytes, at);
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      checkNesting(++depth);
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (bytes[last] === COMMA) bytes[last] = SPACE;
      if (--depth === 0) span.to = at + 1;
    }
    last = at;
  }
  if (span.to < 0) throw invalid(bytes, last, 'ends too early');
  return span;
}

/** Visits the offset of each comma and colon that lies directly inside the brackets at `from` and `to - 1`. */
export function forEachSeparator(bytes: Buffer, from: number, to: number, visitSeparator: (at: number) => void): void {
  for (let at = from + 1, depth = 0; at < to; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (depth === 0 && (byte === COMMA || byte === COLON)) visitSeparator(at);
  }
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
