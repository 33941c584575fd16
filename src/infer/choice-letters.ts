import type { Cell } from '../read/cells/cell';
import { isList } from '../read/cells/json';
import { isMissing, keyOf, labelOf } from '../read/cells/label';
import { unpack } from '../read/cells/nested';
import { cellText, halfWidth, isBlank } from '../read/cells/text';
import type { Field } from './field';
import { isNamedTruth, isPlainLabel } from './kinds';
import { mentions } from './vocabulary';

// Answers to questions with lettered choices, such as "B.", "(b)" or "The answer is B because…".

/** Where the truth is letters, the fields of answers that have more than a letter, each read as the letter that it names. */
export function readAsChoices(
  truthFields: readonly Field[],
  predictionFields: readonly Field[],
  given: { readonly truth?: string; readonly predicted?: readonly string[] },
): Map<Field, Field> {
  const mayBeTruth = (field: Field) =>
    given.truth === undefined
      ? isNamedTruth(field) || isPlainLabel(field) || (mentions(field.name, 'answer') && !field.hasRole('predicted'))
      : field.name === given.truth;
  const truth = truthFields.find((field) => mayBeTruth(field) && holdsChoices(field));
  if (!truth) return new Map();
  const spellings = new Map(truth.cells.map((cell) => [bareLetter(labelOf(cell)), labelOf(cell)]));
  const last = Math.max(...[...spellings.keys()].map((letter) => (letter ? placeOf(letter) : 0)));
  const classOf = (cell: Cell) => {
    const letter = choiceIn(cellText(cell), last + UNSEEN_CHOICES);
    return letter === undefined ? '' : (spellings.get(letter) ?? letter);
  };

  const texts = predictionFields.filter((field) => field !== truth && holdsTexts(field));
  const isAnswer = (field: Field) => mentions(field.name, 'answer', 'reply') && !field.hasRole('truth');
  const predicted = texts.filter((field) => given.predicted?.includes(field.name) ?? field.hasRole('predicted'));
  const isNamed = predicted.length > 0 || given.predicted?.length;
  const answers = isNamed ? predicted : texts.filter((field) => isAnswer(field) || isPlainLabel(field));
  const plain = answers.filter((field) => mostlyLetters(field));
  // An answer that is a choice's text, such as "Vitamin C", only happens to hold a letter.
  const read = answers
    .filter(({ cells }) => cells.filter(classOf).length > cells.filter((cell) => !isBlank(cell)).length / 3)
    .filter(({ cells }) => cells.some((cell) => classOf(cell) !== '' && keyOf(classOf(cell)) !== keyOf(labelOf(cell))))
    .map((field) => [field, field.readAs({ by: 'choice', classOf })] as const);
  // A reply whose letter another column already holds is not a second model.
  const isSource = (field: Field, { keys }: Field) =>
    !given.predicted?.length &&
    !plain.includes(field) &&
    plain.some((other) => keys.filter((key, row) => key === '' || key === other.keys[row]).length > 0.9 * keys.length);
  return new Map(read.filter(([field, letters]) => !isSource(field, letters)));
}

/** A few choices may never be right in the sample. */
const UNSEEN_CHOICES = 2;

/** Letters from the start of the alphabet, unlike Y and N, or B and M. */
function holdsChoices(field: Field): boolean {
  // The levels are found on first use, which takes long for a column of numbers.
  const levels = field.kind === 'text' ? field.levels : [];
  if (levels.length === 0 || levels.length > 26) return false;
  return levels.map(bareLetter).every((letter) => letter && placeOf(letter) < levels.length + UNSEEN_CHOICES);
}

/** Commas in a sentence make it look like joined labels, so only a real list and `A|B` are ruled out. */
function holdsTexts({ kind, separator, cells }: Field): boolean {
  return (
    kind === 'text' || (separator !== undefined && separator !== '|' && !cells.some((cell) => isList(unpack(cell))))
  );
}

function mostlyLetters({ cells }: Field): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return filled.filter((cell) => bareLetter(labelOf(cell))).length > 0.9 * filled.length;
}

function placeOf(letter: string): number {
  return letter.charCodeAt(0) - 'A'.charCodeAt(0);
}

function bareLetter(text: string): string | undefined {
  return /^[\s([*"'`]*([a-z])[\s)\]*"'`.:!。]*$/i.exec(text)?.[1].toUpperCase();
}

/** A letter that is no part of a word, a number, an abbreviation such as "e.g.", or a grade such as "B+". */
const LONE_LETTER = /(?<![\p{sc=Latin}\d_\\]|[\p{L}\d][-'’.])[a-z](?![\p{sc=Latin}\d_+#]|[-'’.]\p{L}|-(?!\s))/giu;
const STATES =
  /(?:(?:answer|choice|option)\W{0,3}(?:\bis|\b(?:would|must|should) be|[:=])(?:\W*(?:option|choice))?|answer|boxed(?:\{\\text\w*)?|答案[是为]?)\W*$/i;
const CONTINUES_LIST = /^[\s)\]*]*(?:,|\/|&|\||;|,?\s*(?:or|and))[\s([*]*$/i;
/** The words that follow the letter A or I, but never the article or the pronoun. */
const FOLLOWS_LETTER = /^ +(?:is|or|and|because|since|as|seems|fits|looks|appears|matches)\b/i;

/**
 * The one choice that an answer names, in upper case. A statement such as "the answer is B" outweighs a letter that opens
 * the text, as in "B. Vitamin C", and that outweighs any other. `last` is the place in the alphabet of the last choice.
 */
export function choiceIn(answer: string, last: number): string | undefined {
  const text = halfWidth(answer).trim();
  if (isMissing(keyOf(text))) return undefined;
  const bare = bareLetter(text);
  if (bare) return bare;
  const [stated, marked, others] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let previous: { end: number; among: Set<string> } | undefined;
  let opens = false;
  for (const { 0: written, index } of text.matchAll(LONE_LETTER)) {
    const letter = written.toUpperCase();
    const [before, after] = [text.slice(Math.max(0, index - 40), index), text.slice(index + 1, index + 20)];
    const isStated = STATES.test(before);
    if (placeOf(letter) > last || /\b(?:not|n't)[\s(*]+$/i.test(before)) continue;
    const startsSentence = /(?:^|[.!?:\n])[\s"'*]*$/.test(before);
    const mayBeWord = /^[aiI]$/.test(written) || (written === 'A' && startsSentence);
    if (mayBeWord && /^ +["'*]*[\p{L}\d]/u.test(after) && !FOLLOWS_LETTER.test(after)) continue;
    const isFirst = index < 5 && /^\W*$/.test(before);
    const isMarked = /^\**[).:\]]/.test(after) && (isFirst || /[\n(][\s*]*$/.test(before) || /^[).] +\S/.test(after));
    const listed = previous && CONTINUES_LIST.test(text.slice(previous.end, index)) ? previous.among : undefined;
    const isEnclosed = isMarked && (isFirst || after.startsWith(')'));
    if (written !== letter && !isStated && !isEnclosed && !listed) continue;
    const among = listed ?? (isStated ? stated : isMarked ? marked : others);
    opens ||= isFirst && isMarked;
    previous = { end: index + 1, among: among.add(letter) };
  }
  const named = stated.size > 0 ? [...stated] : opens ? [...marked] : [...new Set([...marked, ...others])];
  return named.length === 1 ? named[0] : undefined;
}
