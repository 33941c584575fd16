/** Chinese and Japanese are written without spaces, so each Han character and each run of one kana counts as a word. */
const WORD =
  /\p{sc=Han}|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+/gu;
const ASCII_WORD = /[a-z0-9_]+/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;

/** A text's words in lower case. A word is a run of letters, digits and underscores. */
export function wordsIn(text: string): string[] {
  const lower = text.toLowerCase();
  return (BEYOND_ASCII.test(text) ? lower.normalize('NFC').match(WORD) : lower.match(ASCII_WORD)) ?? [];
}

/** Returns a test of whether a text has all the words of `phrase`, whole and in a row. */
export function phraseTest(phrase: string): (text: string) => boolean {
  const wanted = wordsIn(phrase);
  const spaced = ` ${wanted.join(' ')} `;
  // Most texts fail the quick test, and need not be split.
  const mayMatch = (text: string) => BEYOND_ASCII.test(text) || text.toLowerCase().includes(wanted[0]);
  return (text) => mayMatch(text) && ` ${wordsIn(text).join(' ')} `.includes(spaced);
}

/** The number of characters, without the spaces at either end. */
export function lengthOf(text: string): number {
  const trimmed = text.trim();
  return trimmed.length - (trimmed.match(/[\udc00-\udfff]/g)?.length ?? 0);
}
