import type { Examples } from '../../dataset/examples';
import type { Selection } from '../../dataset/selection';
import { IGNORED_LABEL, type Field } from '../../infer/field';
import { polarityOf } from '../../infer/vocabulary';
import type { TextColumn } from '../../read/builders';
import {
  compareLabels,
  isLetterCode,
  isMissing,
  isNumeric,
  keepingCodesApart,
  keyOf,
  labelOf,
} from '../../read/cells/label';
import { LIMITS } from '../../read/limits';
import { InputError, problem, type Problem } from '../../shared/problem';
import { countText, quote, quoteList } from '../../shared/text';
import {
  agreeingRows,
  agreesFarBetter,
  areClassesSettled,
  classesIn,
  classMapper,
  crossCounts,
  mismatchQuestion,
  shifted,
  unlessConfirmed,
  type CrossCounts,
} from './agreement';
import { CHOOSE_SCORE, CHOOSE_TRUTH } from './guess';

/** A column of labels, each level read as a class. */
export interface LabelColumn extends TextColumn {
  readonly name: string;
  /** By level; `undefined` where the level is missing or malformed. Equal classes are equal strings in all columns. */
  readonly classes: readonly (string | undefined)[];
}

export interface NamedTexts extends TextColumn {
  readonly name: string;
  readonly labelOf: Field['labelOf'];
}

/**
 * Maps the truth and the predicted labels to one set of classes, spelled as in the truth. `scored` holds the names of
 * the classes that have score columns.
 */
export function readLabels(
  truth: NamedTexts,
  predicted: readonly NamedTexts[],
  scored: readonly string[],
  { selection, readOptions }: Pick<Examples, 'selection' | 'readOptions'>,
): { truth: LabelColumn; predicted: LabelColumn[]; warnings: Problem[] } {
  // If any column holds dotted codes, all do.
  const dotted = [truth, ...predicted].find((column) => column.labelOf !== labelOf)?.labelOf;
  const spell = keepingCodesApart(dotted ?? labelOf, truth.levels);
  const spelled = [truth, ...predicted].map((column) => {
    const counts = selection.tally(column);
    checkClassCount(new Set(column.levels.filter((text, level) => text !== '' && counts[level] > 0)).size, column.name);
    return { labels: column.levels.map(spell), counts };
  });
  const used = spelled.map(({ labels, counts }) => labels.filter((label, level) => label !== '' && counts[level] > 0));
  const fold = foldingOf(used[0]);
  const spelling = new Map<string, string>();
  for (const label of used.flat()) if (!spelling.has(fold(label))) spelling.set(fold(label), label);

  const inTruth = new Set(used[0].map(fold));
  const inPredictions = new Set([...used.slice(1).flat(), ...scored].map(fold));
  const [truthClasses, ...predictedClasses] = spelled.map(({ labels, counts }) => {
    const isClass = classTest(labels, counts, (label) => inTruth.has(fold(label)) && inPredictions.has(fold(label)));
    return mergeSides(
      labels.map((label) => (isClass(label) ? (spelling.get(fold(label)) ?? label) : undefined)),
      counts,
    );
  });

  const known = present(truthClasses, spelled[0].counts);
  const warnings: Problem[] = [];
  const aligned = predicted.map((column, index) => {
    const modelClasses = predictedClasses[index];
    const answers = present(modelClasses, spelled[index + 1].counts);
    const counts = () =>
      crossCounts(
        selection.status,
        classesIn({ ...column, classes: modelClasses }),
        classesIn({ ...truth, classes: truthClasses }),
      );
    const mapped = classMapper(readOptions.map, known);
    const ofFactor = areClassesSettled(readOptions) ? undefined : alignShifted(answers, known, column.name, counts);
    const { mapping, warning } = answers.every(mapped)
      ? { mapping: new Map<string, string>(), warning: undefined }
      : (ofFactor ?? align(answers, known, column.name));
    if (warning && !areClassesSettled(readOptions))
      warnings.push(ofFactor ? warning : unlessConfirmed(warning, counts(), (label) => mapping.get(label)));
    return { ...column, classes: modelClasses.map((label) => label && (mapped(label) ?? mapping.get(label) ?? label)) };
  });
  return { truth: { ...truth, classes: truthClasses }, predicted: aligned, warnings };
}

export function skipUnlabelled(field: Field, column: LabelColumn, selection: Selection): void {
  selection.skipLevels(
    field,
    column,
    column.classes.map((label) => label === undefined),
    'a class',
  );
}

/** The classes that have rows, in order. */
export function present(classes: readonly (string | undefined)[], counts: Float64Array): string[] {
  const found = classes.filter((label, level): label is string => label !== undefined && counts[level] > 0);
  return [...new Set(found)].sort(compareLabels);
}

export function checkClassCount(classes: number, column: string): void {
  if (classes <= LIMITS.classes) return;
  const message = `${quote(column)} has more than the limit of ${countText(LIMITS.classes)} classes; choose a column of classes, or merge the rare ones.`;
  throw new InputError('over-limit', message, CHOOSE_TRUTH);
}

/**
 * Pairs labels that both mean positive or both mean negative, such as `True` and `1`. The map is empty unless each list
 * has only such labels, and at most one for each side.
 */
export function bySide(from: readonly string[], to: readonly string[]): Map<string, string> {
  const sides = (labels: readonly string[]) => labels.map((label) => polarityOf(keyOf(label)));
  const isPair = (labels: readonly string[]) =>
    !sides(labels).includes(0) && new Set(sides(labels)).size === labels.length;
  if (!isPair(from) || !isPair(to)) return new Map();
  return new Map(from.map((label, i) => [label, to[sides(to).indexOf(sides(from)[i])] ?? label]));
}

/**
 * Returns a function that ignores a label's case. Single letters keep their case if the truth has more than two of
 * them, because `a` and `A` may then be different classes.
 */
function foldingOf(truthLabels: readonly string[]): (label: string) => string {
  const letters = new Set(truthLabels.filter((label) => label.length === 1 && !isNumeric(label)).map(keyOf));
  return letters.size > 2 ? (label) => (label.length === 1 ? label : keyOf(label)) : keyOf;
}

/** Returns a test of whether a label is a class, rather than a missing value or a stray word among numbers. */
function classTest(labels: readonly string[], counts: Float64Array, isShared: (label: string) => boolean) {
  const rowsWith = (test: (label: string) => boolean) =>
    labels.reduce((sum, label, level) => sum + (test(label) ? counts[level] : 0), 0);
  const isWord = (label: string) => !isNumeric(label) && !isMissing(keyOf(label));
  const numbered = rowsWith(isNumeric) > 2 * rowsWith(isWord) || rowsWith(isWord) === 0;
  const sidesOnly = labels.every((label) => !isWord(label) || polarityOf(keyOf(label)) !== 0);
  return (label: string) => {
    if (label === '' || (numbered && label === IGNORED_LABEL)) return false;
    if (isMissing(keyOf(label))) return !numbered && !sidesOnly && isShared(label);
    return !numbered || isNumeric(label) || isLetterCode(label) || isShared(label) || sidesOnly;
  };
}

/** Merges spellings of one side, such as `Yes`, `Y` and `1`, into one class. -1, 0 and 1 stay three classes. */
function mergeSides(classes: readonly (string | undefined)[], counts: Float64Array): readonly (string | undefined)[] {
  const labels = present(classes, counts);
  const side = (label: string) => polarityOf(keyOf(label));
  const distinctNumbers =
    labels.filter(isNumeric).length > 2 || labels.every((label) => label.length === 1 && !isNumeric(label));
  if (labels.length <= 2 || distinctNumbers || labels.some((label) => side(label) === 0)) return classes;
  const rows = (label: string) => classes.reduce((sum, other, level) => sum + (other === label ? counts[level] : 0), 0);
  const commonest = labels.sort((a, b) => rows(b) - rows(a));
  return classes.map((label) => label && (commonest.find((other) => side(other) === side(label)) ?? label));
}

/**
 * Asks about classes that are numbered one off, if some answer is no class and the rows then agree far better. Only 1 and 2
 * for the classes 0 and 1 are known: they are R's codes for a factor.
 */
function alignShifted(
  answers: readonly string[],
  known: readonly string[],
  name: string,
  countRows: () => CrossCounts,
) {
  const isKnown = new Set<string | undefined>(known);
  if (known.length < 2 || answers.every((label) => isKnown.has(label))) return undefined;
  const by = [-1, 1].find((step) => answers.every((label) => isKnown.has(shifted(label, step))));
  if (by === undefined) return undefined;
  const [counts, rename] = [countRows(), (label: string) => shifted(label, by) ?? label];
  if (!agreesFarBetter(agreeingRows(counts, rename), agreeingRows(counts))) return undefined;
  const map = answers.map((label) => [label, rename(label)] as const);
  if (by > 0 || known.join() !== '0,1') throw mismatchQuestion(name, map);
  const message = `${quote(name)} holds the codes 1 and 2 of a factor, so its 1 was taken for 0.`;
  const fix = { kind: 'apply', title: 'Confirm that', readOptions: { map } } as const;
  return { mapping: new Map(map), warning: problem('guessed-columns', message, { fix }) };
}

/** Maps predicted labels to the truth's classes where the two are written in different terms. */
function align(
  answers: readonly string[],
  known: readonly string[],
  name: string,
): { mapping: Map<string, string>; warning?: Problem } {
  const mapping = bySide(answers, known);
  const isKnown = new Set(known);
  if (mapping.size > 0 || known.length < 2 || answers.length === 0 || answers.some((label) => isKnown.has(label)))
    return { mapping };

  // Hugging Face calls class 1 `LABEL_1`.
  const numbers = answers.map((label) => /^(?:(?:label|class)[ _-]?)?(\d+)$/i.exec(label)?.[1]);

  if (numbers.every((number) => number !== undefined && isKnown.has(number))) {
    return { mapping: new Map(answers.map((label, i) => [label, numbers[i] ?? label])) };
  }
  const byIndex = numbers.every((number) => Number(number) < known.length) && !known.some(isNumeric);
  if (byIndex || (answers.length === known.length && known.every((label, i) => label === String(i)))) {
    const pairs = answers.map((label, i) => [label, known[byIndex ? Number(numbers[i]) : i]] as const);
    const message = `${quote(name)} was matched to the truth's classes in alphabetical order, so ${quote(pairs[0][0])} is ${quote(pairs[0][1])}.`;
    return { mapping: new Map(pairs), warning: problem('guessed-columns', message, CHOOSE_SCORE) };
  }
  const message = `${quote(name)} has ${quoteList(answers, 'and', 3)} where the truth has ${quoteList(known, 'and', 3)}; write both with the same labels, or choose another column.`;
  throw new InputError('unknown-label', message, CHOOSE_SCORE);
}
