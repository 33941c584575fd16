import { thresholdText } from '../shared/text';

/** Escapes the characters that a terminal would act on: control characters, line breaks and text direction controls. */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

function escaped(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON has no infinity, so an infinite threshold is the string "inf" or "-inf". */
export function jsonText(document: unknown): string {
  const finite = (_: string, value: unknown) =>
    value === Infinity || value === -Infinity ? thresholdText(value) : value;
  return JSON.stringify(document, hasInfinity(document) ? finite : undefined, 2).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    escaped,
  );
}

/** Looking first is several times as quick as replacing. */
function hasInfinity(value: unknown): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some(hasInfinity)
    : value === Infinity || value === -Infinity;
}

/** The text of `jsonText` and a line break, in pieces, because a whole document may be too long for one string. */
export function* jsonLines(document: object): Generator<string> {
  yield* jsonPieces(document, '');
  yield '\n';
}

/** Deep enough to reach each slice and each class of each model. */
const STREAMED_LEVELS = 4;

function* jsonPieces(value: unknown, indent: string): Generator<string> {
  const isStreamed = typeof value === 'object' && value !== null && indent.length < 2 * STREAMED_LEVELS;
  const entries = isStreamed ? Object.entries(value).filter(([, part]) => part !== undefined) : [];
  if (entries.length === 0) {
    yield jsonText(value).replaceAll('\n', `\n${indent}`);
    return;
  }
  const isList = Array.isArray(value);
  for (const [index, [key, part]] of entries.entries()) {
    yield `${index > 0 ? ',' : isList ? '[' : '{'}\n${indent}  ${isList ? '' : `${jsonText(key)}: `}`;
    yield* jsonPieces(part, `${indent}  `);
  }
  yield `\n${indent}${isList ? ']' : '}'}`;
}
