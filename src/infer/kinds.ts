import type { Field } from './field';
import { hasRole } from './vocabulary';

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
