import type { Field } from './field';
import { hasRole } from './words';

// What a single field could be, by its name and its own values.

export function isNamedPrediction(field: Field): boolean {
  return field.hasRole('predicted', 'score', 'margin');
}

/** `y_true`, `actual`, `gold_label`. */
export function isNamedTruth(field: Field): boolean {
  return field.hasRole('truth') && !isNamedPrediction(field) && !field.hasRole('unrelated');
}

/** `label`, `y_test`, `class_id`: a word for a label, and no other word that could make it a feature's. */
export function isPlainLabel(field: Field): boolean {
  return field.hasOnlyRoles('label', 'id', 'index');
}

export function holdsLabels(field: Field): boolean {
  return field.kind === 'text' || (field.kind === 'number' && !field.isContinuous);
}

/** `top1`, `#2 Score`: the best classes in order, which is not a column for each class. */
export function isByRank(field: Field): boolean {
  return /#\s*\d/.test(field.name) || (field.hasRole('rank') && /\d/.test(field.name));
}

export function isBookkeeping(field: Field): boolean {
  return (
    (field.hasRole('id', 'index', 'split') && !field.hasRole('label', 'truth') && !isNamedPrediction(field)) ||
    countsRows(field)
  );
}

/** Row numbers, as pandas and R write them. Classes that take turns start the same way, but soon start over. */
export function countsRows({ kind, numbers, max }: Field): boolean {
  const first = numbers.subarray(0, 10);
  const counts = first.length > 2 && first[0] <= 1 && first.every((number, row) => number === first[0] + row);
  return kind === 'number' && counts && max >= Math.min(numbers.length - 1, 20);
}

/** A value of its own in nearly every row, as ids and texts have. */
export function isUnique({ keys, levels }: Field): boolean {
  return keys.length > 2 && levels.length >= 0.98 * keys.length;
}

/** `output.tokens`: a part of an object whose own key says nothing of a prediction, whatever the object's name does. */
export function isSideOutput({ place: { parent } }: Field): boolean {
  if (!parent || parent.isList) return false;
  return !hasRole(parent.key, 'predicted', 'score', 'margin', 'label', 'filler');
}

/** Whether this is the one name that means a weight or a count without being told. */
export function isNamed(field: Field, name: 'sample weight' | 'row count'): boolean {
  return field.words.join('').replace(/s$/, '') === name.replace(' ', '');
}
