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
  return JSON.stringify(document, finite, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped);
}
