import { groupBy } from '../../core/group-by';
import { isNumeric, keyOf } from '../../read/cells/label';
import { hasAffix, labelFinder } from '../../read/columns/affixes';
import { mostlyOne, SUM_TOLERANCE, sumToOne } from '../../read/columns/evidence';
import type { Field } from '../../read/columns/field';
import { isByRank, isNamedPrediction } from '../../read/columns/kinds';
import { partsOf, roleOf, wordsOf } from '../../read/columns/words';

/** One model's columns: a lone score, or one column for each class or label. */
export interface ScoreColumns {
  readonly name: string;
  readonly fields: readonly Field[];
  /** What is left of each field's name for its class: `cat` of `prob_cat`, `0` of `probs[0]`. */
  readonly keys: readonly string[];
}

export function singleScoreColumn(field: Field): ScoreColumns {
  return { name: field.name, fields: [field], keys: [field.name] };
}

/** The sets of class scores among numeric fields, given the classes seen in the truth. No field is in two sets. */
export function findClassScores(truthFields: readonly Field[], classes: readonly string[]): ScoreColumns[] {
  let free = truthFields.filter((field) => field.kind === 'number' && !isByRank(field));
  const found: ScoreColumns[] = [];
  const isClass = isOneOf(classes);
  for (const rule of [partsOfOneCell, namedForClasses, addingUpToOne, oneLogitPerClass]) {
    for (const fields of rule(free, classes)) found.push(scoreColumnsOf(fields, isClass));
    const taken = new Set(found.flatMap(({ fields }) => fields));
    free = free.filter((field) => !taken.has(field));
  }
  return found;
}

/**
 * Names the set by what its fields' names share, and each class by the rest. Where the rest is a number, the word
 * beside it stays with it if `isLabel` knows the result: `tag1` of `score_tag1`, but `1` of `xgb_1`.
 */
export function scoreColumnsOf(
  fields: readonly Field[],
  isLabel: (key: string) => boolean = () => false,
): ScoreColumns {
  const { parent } = fields[0].place;
  if (parent && fields.every(({ place }) => place.parent?.name === parent.name)) {
    return { name: parent.name, fields, keys: fields.map(({ place }) => place.parent?.key ?? '') };
  }
  const pieces = fields.map(({ name }) => name.match(/\p{L}+|-?\d+(?:\.\d+)?|[^\p{L}\d]/gu) ?? [name]);
  const [first] = pieces;
  const cut = (before: number, after: number): ScoreColumns => {
    const shared = [...first.slice(0, before), ...first.slice(first.length - after)].join('');
    const name = shared.replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '') || 'class scores';
    return { name, fields, keys: pieces.map((own) => own.slice(before, own.length - after).join('')) };
  };
  const spare = pieces.reduce((least, { length }) => Math.min(least, length), Infinity) - 1;
  const allShare = (at: number) => pieces.every((own) => own.at(at) === first.at(at));
  let before = 0;
  let after = 0;
  while (before < spare && allShare(before)) before++;
  while (before + after < spare && allShare(-1 - after)) after++;

  const bare = cut(before, after);
  if (!bare.keys.every(isNumeric)) return bare;
  const isOwnWord = (piece = '') => /\p{L}/u.test(piece) && wordsOf(piece).every((word) => !roleOf(word));
  const leading = [before - 1, before - 2].find((at) => /[\p{L}\d]/u.test(first[at] ?? '')) ?? -1;
  const whole = cut(
    isOwnWord(first[leading]) ? leading : before,
    isOwnWord(first[first.length - after]) ? after - 1 : after,
  );
  return whole.keys.some(isLabel) ? whole : bare;
}

/** The test for `scoreColumnsOf` that knows these labels, in any spelling. */
export function isOneOf(labels: readonly string[]): (key: string) => boolean {
  const known = new Set(labels.map(keyOf));
  return (key) => known.has(keyOf(key));
}

/** A list or an object of numbers, unless it is something else such as an embedding. */
function partsOfOneCell(fields: readonly Field[], classes: readonly string[]): Field[][] {
  const findLabel = labelFinder(classes);
  return [...groupBy(fields, ({ place }) => place.parent?.name).values()].filter((parts) => {
    if (parts.length < 2 || !parts.some((part) => part.isContinuous || part.hasRole('score', 'margin'))) return false;
    const [first] = parts;
    if (first.hasRole('unrelated') && !isNamedPrediction(first)) return false;
    if (sumToOne(parts)) return true;
    if (first.place.parent?.isList) return isNamedPrediction(first) || first.place.header === '';
    return parts.filter(({ place }) => findLabel(place.parent?.key ?? '')?.affix === '*').length >= 2;
  });
}

/** `p0` and `p1`, `prob_cat` and `prob_dog`, or just `cat` and `dog`, with any like them for classes not yet seen. */
function namedForClasses(fields: readonly Field[], classes: readonly string[]): Field[][] {
  const findLabel = labelFinder(classes);
  const words = fields.map(({ name }) => partsOf(name).join(' '));
  return [...groupBy(fields, ({ name }) => findLabel(name)?.affix)].flatMap(([affix, named], index) => {
    if (sumToOne(named)) return [named];
    if (index >= MAX_AFFIXES) return [];
    const alike =
      affix === '*'
        ? fields.filter((field) => (field.isProbability && field.isContinuous) || findLabel(field.name)?.affix === '*')
        : fields.filter((_, place) => hasAffix(words[place], affix));
    if (sumToOne(alike)) return [alike];
    // Two such columns that do not add up are two models, as `score_0` and `score_1` may be, unless they are logits.
    const roles = affix.split(' ').map(roleOf);
    const areScores = affix === '*' || roles.some((role) => role === 'score' || role === 'predicted');
    const areSeveralClasses = roles.includes('label') && classes.length > 2;
    const isSet =
      roles.includes('margin') ||
      areSeveralClasses ||
      (areScores && (classes.length > 2 || !/\d/.test(classes.join())));
    return isSet && named.length >= 2 && named.some((field) => field.isContinuous)
      ? [affix === '*' ? named : alike]
      : [];
  });
}

/** Each affix is looked for in every name. */
const MAX_AFFIXES = 200;

/** Each start adds up its neighbours anew, which over thousands of small numbers would take minutes. */
const MAX_ADDED = 200_000;

/** Neighbouring probabilities that add up to 1, whatever their names. */
function addingUpToOne(fields: readonly Field[]): Field[][] {
  const runs: Field[][] = [];
  const usable = fields.filter((field) => field.isProbability && (field.isContinuous || isNamedPrediction(field)));
  for (let start = 0, added = 0; start < usable.length - 1 && added < MAX_ADDED; start++) {
    const sums = new Float64Array(usable[start].numbers.length);
    let end = start;
    for (; end < usable.length; end++) {
      const { numbers } = usable[end];
      if (numbers.filter((number, row) => sums[row] + number > 1 + SUM_TOLERANCE).length > 0.05 * sums.length) break;
      numbers.forEach((number, row) => (sums[row] += number));
    }
    added += end - start;
    const run = usable.slice(start, end);
    if (run.length >= 2 && run.some((field) => field.isContinuous) && mostlyOne(sums)) {
      runs.push(run);
      start = end - 1;
    } else if (end === usable.length) {
      break;
    }
  }
  return runs;
}

/** As many logits as classes, named in other terms than the truth. Two may be two models, unless numbered from 0. */
function oneLogitPerClass(fields: readonly Field[], classes: readonly string[]): Field[][] {
  const logits = fields.filter((field) => field.isContinuous && field.hasRole('margin'));
  if (logits.length < 2 || logits.length !== classes.length) return [];
  return logits.length > 2 || scoreColumnsOf(logits).keys.join() === '0,1' ? [logits] : [];
}
