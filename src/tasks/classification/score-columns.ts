import { groupBy } from '../../core/group-by';
import { hasAffix, labelFinder } from '../../infer/affixes';
import type { Field } from '../../infer/field';
import { isByRank, isNamedPrediction } from '../../infer/kinds';
import { mostlyOne, SUM_TOLERANCE, sumTo, sumToOne } from '../../infer/relations';
import { roleOf, splitName, wordsOf } from '../../infer/vocabulary';
import { isNumeric, keyOf } from '../../read/cells/label';

/** One model's columns: a lone score, or one column for each class or label. */
export interface ScoreColumns {
  readonly name: string;
  readonly fields: readonly Field[];
  /** The part of each field's name that identifies its class: `cat` in `prob_cat`, `0` in `probs[0]`. */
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
 * The part that the fields' names share becomes the model's name, and the rest of each name becomes its key. If the
 * rest is a number, the key also keeps the adjacent word when `isLabel` accepts the result. For example, `score_tag1`
 * gives `tag1`, but `xgb_1` gives `1`.
 */
export function scoreColumnsOf(
  fields: readonly Field[],
  isLabel: (key: string) => boolean = () => false,
): ScoreColumns {
  const { parent } = fields[0].place;
  if (parent && fields.every(({ place }) => place.parent?.name === parent.name)) {
    return { name: parent.name, fields, keys: fields.map(({ place }) => place.parent?.key ?? '') };
  }
  const tokens = fields.map(({ name }) => name.match(/\p{L}+|-?\d+(?:\.\d+)?|[^\p{L}\d]/gu) ?? [name]);
  const [first] = tokens;
  const cut = (before: number, after: number): ScoreColumns => {
    const shared = [...first.slice(0, before), ...first.slice(first.length - after)].join('');
    const name = shared.replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '') || 'class scores';
    return {
      name,
      fields,
      keys: tokens.map((nameTokens) => nameTokens.slice(before, nameTokens.length - after).join('')),
    };
  };
  const spare = tokens.reduce((least, { length }) => Math.min(least, length), Infinity) - 1;
  const allShare = (at: number) => tokens.every((nameTokens) => nameTokens.at(at) === first.at(at));
  let before = 0;
  let after = 0;
  while (before < spare && allShare(before)) before++;
  while (before + after < spare && allShare(-1 - after)) after++;

  const bare = cut(before, after);
  if (!bare.keys.every(isNumeric)) return bare;
  const isOwnWord = (token = '') => /\p{L}/u.test(token) && wordsOf(token).every((word) => !roleOf(word));
  const leading = [before - 1, before - 2].find((at) => /[\p{L}\d]/u.test(first[at] ?? '')) ?? -1;
  const whole = cut(
    isOwnWord(first[leading]) ? leading : before,
    isOwnWord(first[first.length - after]) ? after - 1 : after,
  );
  return whole.keys.some(isLabel) ? whole : bare;
}

/** Returns an `isLabel` test for `scoreColumnsOf` that accepts these labels in any spelling. */
export function isOneOf(labels: readonly string[]): (key: string) => boolean {
  const known = new Set(labels.map(keyOf));
  return (key) => known.has(keyOf(key));
}

/** Finds scores stored as a list or an object in one cell. Other lists of numbers, such as embeddings, are skipped. */
function partsOfOneCell(fields: readonly Field[], classes: readonly string[]): Field[][] {
  return [...groupBy(fields, ({ place }) => place.parent?.name).values()].filter((parts) => {
    if (parts.length < 2 || !parts.some((part) => part.isContinuous || part.hasRole('score', 'margin'))) return false;
    const [first] = parts;
    if (first.hasRole('unrelated') && !isNamedPrediction(first)) return false;
    if (first.place.namedBy || sumToOne(parts)) return true;
    if (first.place.parent?.isList) return isNamedPrediction(first) || first.place.header === '';
    const findLabel = labelFinder(classes);
    return parts.filter(({ place }) => findLabel(place.parent?.key ?? '')?.affix === '*').length >= 2;
  });
}

/**
 * Finds columns named after the classes, such as `p0` and `p1`, `prob_cat` and `prob_dog`, or just `cat` and `dog`.
 * Columns with the same pattern are included, since their classes may not be in the sample.
 */
function namedForClasses(fields: readonly Field[], classes: readonly string[]): Field[][] {
  if (fields.length === 0) return [];
  const findLabel = labelFinder(classes);
  const words = fields.map(({ name }) => splitName(name).join(' '));
  return [...groupBy(fields, ({ name }) => findLabel(name)?.affix)].flatMap(([affix, named], index) => {
    if (sumToOne(named) || sumTo(100, named)) return [named];
    if (index >= MAX_AFFIXES) return [];
    const alike =
      affix === '*'
        ? fields.filter((field) => (field.isProbability && field.isContinuous) || findLabel(field.name)?.affix === '*')
        : fields.filter((_, place) => hasAffix(words[place], affix));
    if (sumToOne(alike)) return [alike];
    // Two columns that do not add up to 1, such as `score_0` and `score_1`, are two models unless they are logits.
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

/** Limits the work of looking for each affix in every name. */
const MAX_AFFIXES = 200;

/**
 * Limits how many columns are summed. Each starting column sums its neighbours again, which would take minutes with
 * thousands of columns of small numbers.
 */
const MAX_ADDED = 200_000;

/** Finds adjacent columns of probabilities that add up to 1, whatever their names. */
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

/**
 * Finds one logit for each class, where the names do not match the classes. Exactly two logits could be two models, so
 * they count only if they are numbered 0 and 1.
 */
function oneLogitPerClass(fields: readonly Field[], classes: readonly string[]): Field[][] {
  const logits = fields.filter((field) => field.isContinuous && field.hasRole('margin'));
  if (logits.length < 2 || logits.length !== classes.length) return [];
  return logits.length > 2 || scoreColumnsOf(logits).keys.join() === '0,1' ? [logits] : [];
}
