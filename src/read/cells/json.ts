import { InputError } from '../../shared/problem';
import { LIMITS } from '../limits';

/**
 * Parses JSON as Python writes it, with `NaN` and `Infinity`. Whole numbers too long for a double become strings, so
 * that ids stay distinct. Returns `undefined` for text that is not JSON.
 */
export function tryParseJson(text: string): unknown {
  if (text.length > LIMITS.jsonDepth) checkDepth(text);
  return tryParseShallowJson(text);
}

/** `tryParseJson`, for text whose nesting is already checked. */
export function tryParseShallowJson(text: string): unknown {
  try {
    return JSON.parse(needsRepair(text) ? outsideStrings(text, repair) : text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return !Array.isArray(value) && !ArrayBuffer.isView(value) && !(value instanceof Date);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Reads an own property only, so that a key such as `constructor` is not found on the prototype. */
export function entryOf(record: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function checkNesting(depth: number): void {
  if (depth <= LIMITS.jsonDepth) return;
  const message = `The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels; save flat records instead.`;
  throw new InputError('over-limit', message);
}

/** V8 skips ahead in the text only if a repeat is written out. */
const LONG_DIGITS = new RegExp('\\d'.repeat(16));

function needsRepair(text: string): boolean {
  return text.includes('NaN') || text.includes('Infinity') || (LONG_DIGITS.test(text) && /[:[,]\s*-?\d{16}/.test(text));
}

function repair(part: string): string {
  return part
    .replace(/-?NaN/g, 'null')
    .replaceAll('Infinity', '1e999')
    .replace(/(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g, '"$&"');
}

function outsideStrings(text: string, change: (part: string) => string): string {
  const parts: string[] = [];
  for (let at = 0; at < text.length;) {
    const opening = text.indexOf('"', at);
    if (opening < 0) return parts.join('') + change(text.slice(at));
    const end = stringEnd(text, opening);
    parts.push(change(text.slice(at, opening)), text.slice(opening, end));
    at = end;
  }
  return parts.join('');
}

function stringEnd(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function checkDepth(text: string): void {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = stringEnd(text, at) - 1;
    else if (char === ']' || char === '}') depth--;
    else if (char === '[' || char === '{') checkNesting(++depth);
  }
}
