import { labelFinder } from '../../infer/affixes';
import { isNumeric, keyOf, labelOf } from '../../read/cells/label';
import { InputError, problem, type Problem } from '../../shared/problem';
import { plural, quote, quoteList } from '../../shared/text';
import { CHOOSE_SCORE } from './guess';
import { bySide } from './labels';
import { conventionalPositive } from './positive';
import type { ScoreColumns } from './score-columns';

/** The class of each column of a set. */
export interface Matching {
  readonly classes: string[];
  readonly warning?: Problem;
}

/** `classes` must be sorted. A column may add a class that the truth lacks. */
export function matchColumns(columnSet: ScoreColumns, classes: readonly string[]): Matching {
  const keyLabels = columnSet.keys.map(labelOf);
  const named = byName(columnSet, classes);
  const matched = new Set(named.filter((label) => label !== undefined));
  const withOwn = { classes: named.map((label, i) => label ?? keyLabels[i]) };
  if (matched.size === classes.length) return withOwn;

  const sides = bySide(keyLabels, classes);
  if (sides.size > 0) return { classes: keyLabels.map((label) => sides.get(label) ?? label) };

  const spelledOut = byAbbreviation(keyLabels, classes) ?? byConvention(keyLabels, classes);
  if (spelledOut) return { classes: spelledOut };

  const numberedColumns = keyLabels.every(isNumeric);
  if (!numberedColumns && matched.size > 0) return withOwn;
  const inOrder = keyLabels.length === classes.length ? [...classes] : byNumber(keyLabels, classes);
  if (inOrder) {
    const message = `The columns of ${quote(columnSet.name)} were matched to the classes in order, so ${quote(columnSet.fields[0].name)} is for ${quote(inOrder[0])}.`;
    return { classes: inOrder, warning: problem('guessed-columns', message, CHOOSE_SCORE) };
  }
  if (matched.size * 2 > classes.length) return withOwn;
  const message = `${quote(columnSet.name)} has ${plural(keyLabels.length, 'column')}, which do not match the classes ${quoteList(classes)}; name each column after its class, or choose the score.`;
  throw new InputError('ambiguous-columns', message, CHOOSE_SCORE);
}

/** Limits the work of trying each column against each class. Nobody abbreviates more classes than this by hand. */
const MAX_ABBREVIATED = 50;

/** Gives each class at most one column: the one whose key is the class, or else one that starts or ends with it. */
function byName({ keys, fields }: ScoreColumns, classes: readonly string[]): (string | undefined)[] {
  const found = keys.map(classFinder(classes));
  const taken = new Set(found);
  const findLabel = labelFinder(classes);
  return found.map((label, i) => {
    if (label !== undefined || fields[i].place.parent?.isList || fields[i].place.header === '') return label;
    const loose = findLabel(fields[i].name)?.label;
    if (taken.has(loose)) return undefined;
    taken.add(loose);
    return loose;
  });
}

/** Returns a function that finds the class with a given name. It prefers an exact match, and otherwise ignores case. */
export function classFinder(classes: readonly string[]): (name: string) => string | undefined {
  const known = new Map([
    ...classes.map((label) => [keyOf(label), label] as const),
    ...classes.map((label) => [label, label] as const),
  ]);
  return (name) => known.get(name) ?? known.get(labelOf(name)) ?? known.get(keyOf(labelOf(name)));
}

/** Matches abbreviations such as `neg`, `neu` and `pos`. Each must fit exactly one class, and every class needs one. */
function byAbbreviation(keyLabels: readonly string[], classes: readonly string[]): string[] | undefined {
  if (keyLabels.length !== classes.length || keyLabels.length > MAX_ABBREVIATED || keyLabels.some(isNumeric))
    return undefined;
  const meanings = keyLabels.map((short) => classes.filter((label) => keyOf(label).startsWith(keyOf(short))));
  const found = meanings.flatMap((labels) => (labels.length === 1 ? labels : []));
  return new Set(found).size === classes.length ? found : undefined;
}

/** Matches names such as `fraud` and `not_fraud` to the classes 1 and 0, in whichever order they come. */
function byConvention(keyLabels: readonly string[], classes: readonly string[]): string[] | undefined {
  if (keyLabels.length !== 2 || keyLabels.some(isNumeric) || classes.join() !== '0,1') return undefined;
  const positive = conventionalPositive(keyLabels);
  return positive === undefined ? undefined : keyLabels.map((label) => (label === positive ? '1' : '0'));
}

/** Numbers the columns from 0 or from 1. This works for a numbered truth in which some classes never occur. */
function byNumber(keyLabels: readonly string[], classes: readonly string[]): string[] | undefined {
  const numbers = classes.map(Number);
  const first = [0, 1].find((from) =>
    numbers.every((number) => Number.isInteger(number) && number >= from && number < from + keyLabels.length),
  );
  return first === undefined ? undefined : keyLabels.map((_, i) => String(first + i));
}
