import type { Evidence } from './evidence';
import type { Field } from './field';
import { hasRole, mentions, roleOf, type Role } from './vocabulary';

// Tests of what a single field could be, judged by its name and its own values.

export function isNamedPrediction(field: Field): boolean {
  return field.hasRole('predicted', 'score', 'margin');
}

/** `y_true`, `actual`, `gold_label`. */
export function isNamedTruth(field: Field): boolean {
  return field.hasRole('truth') && !isNamedPrediction(field) && !field.hasRole('unrelated');
}

/** A name such as `label`, `y_test` or `class_id`: it has a word for a label, and no word that suggests a feature. */
export function isPlainLabel(field: Field): boolean {
  return field.hasOnlyRoles('label', 'id', 'index');
}

/** What a name says for a column being the truth. A whole name outweighs a word inside a longer one. */
export function truthNameEvidence(field: Field): Evidence[] {
  if (isPlainLabel(field) && !isNamedTruth(field))
    return [mentions(field.name, 'everyday') ? 'everyday-label-name' : 'whole-label-name'];
  if (!isNamedTruth(field)) return field.hasRole('label') ? ['everyday-word'] : [];
  const isTelling = field.hasRole('label') || hasTellingWord(field, 'truth');
  // `is_human` is a flag of some kind, but `human` is what people said.
  if (field.stem === '' && (isTelling || field.words[0] !== 'is')) return ['whole-truth-name'];
  return [isTelling ? 'telling-word' : 'everyday-word'];
}

/** The same for a prediction. A name is whole if its other words only say which model it is. */
export function predictionNameEvidence(field: Field): Evidence[] {
  if (!isNamedPrediction(field)) return isNamedAlgorithm(field) ? ['algorithm-name'] : [];
  const saysWhichModel = (word: string) =>
    /^(\d+|\p{L}|)$/u.test(word) || mentions(word, 'algorithm', 'variant', 'confidence');
  if (field.stem.split(' ').every(saysWhichModel)) return ['whole-prediction-name'];
  return [hasTellingWord(field, 'predicted', 'score', 'margin') ? 'telling-word' : 'everyday-word'];
}

/** Probabilities under a name such as `xgb` or `random_forest`. */
export function isNamedAlgorithm(field: Field): boolean {
  return field.isContinuous && field.isProbability && mentions(field.name, 'algorithm');
}

/** A score under a plain name, such as `confidence` or `pred_proba`. */
export function isPlainScore(field: Field): boolean {
  return field.hasOnlyRoles('score', 'predicted');
}

function hasTellingWord({ words }: Field, ...roles: Role[]): boolean {
  return words.some((word) => roles.some((role) => role === roleOf(word)) && !mentions(word, 'everyday'));
}

export function holdsLabels(field: Field): boolean {
  return field.kind === 'text' || (field.kind === 'number' && !field.isContinuous);
}

/** A name such as `top1` or `#2 Score`. Such columns list the best classes in order, instead of one class each. */
export function isByRank(field: Field): boolean {
  return /#\s*\d/.test(field.name) || (field.hasRole('rank') && /\d/.test(field.name));
}

export function isBookkeeping(field: Field): boolean {
  return (
    (field.hasRole('id', 'index', 'split') && !field.hasRole('label', 'truth') && !isNamedPrediction(field)) ||
    isRowNumber(field)
  );
}

/**
 * Whether the values are row numbers, as pandas and R write them. Class numbers that cycle (0, 1, 2, 0, …) begin the
 * same way, but stay small.
 */
export function isRowNumber({ kind, numbers, max }: Field): boolean {
  const first = numbers.subarray(0, 10);
  const counts = first.length > 2 && first[0] <= 1 && first.every((number, row) => number === first[0] + row);
  return kind === 'number' && counts && max >= Math.min(numbers.length - 1, 20);
}

/** Whether nearly every row has a different value, as with ids and free text. */
export function isUnique({ keys, levels }: Field): boolean {
  return keys.length > 2 && levels.length >= 0.98 * keys.length;
}

/**
 * A part of an object, such as `output.tokens`, whose own key does not suggest a prediction. The object's name is
 * ignored.
 */
export function isSideOutput({ place: { parent } }: Field): boolean {
  if (!parent || parent.isList) return false;
  return !hasRole(parent.key, 'predicted', 'score', 'margin', 'label', 'filler');
}

/** Whether the field has the standard name for a weight or a count, which is used without the user choosing it. */
export function isNamed(field: Field, name: 'sample weight' | 'row count'): boolean {
  return field.words.join('').replace(/s$/, '') === name.replace(' ', '');
}
