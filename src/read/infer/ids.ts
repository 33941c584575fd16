import type { Field } from '../field';
import { shareLevels } from './evidence';
import { countsRows, holdsLabels, saysPrediction } from './kinds';
import { findField, requireField, sameName } from './names';
import { splitKindOf } from './words';

const CHOOSE_ID = { kind: 'choose', what: 'id' } as const;

/** The column that names each row. Where several could, as with `user_id` and `item_id`, none does alone. */
export function findId(fields: readonly Field[]): Field | undefined {
  const ids = fields.filter(isId);
  const plain = ids.filter((field) => field.saysOnly('id', 'index'));
  return plain.length === 1 ? plain[0] : ids.length === 1 ? ids[0] : undefined;
}

/** The columns by which the rows of two files pair, or `undefined` to pair them by position. */
export function findIdPair(
  left: readonly Field[],
  right: readonly Field[],
  given: string | undefined,
): readonly [Field, Field] | undefined {
  if (given !== undefined) {
    const [inLeft, inRight] = [left, right].map((fields) => findField(fields, given));
    const other = (fields: readonly Field[]) =>
      ((inLeft ?? inRight) ? findId(fields) : undefined) ?? requireField(fields, given, CHOOSE_ID);
    return [inLeft ?? other(left), inRight ?? other(right)];
  }
  const keys = [left, right].map((fields) =>
    fields.slice(0, 200).filter((field) => isId(field) || isUniqueName(field)),
  );
  const namesakes = keys[0].flatMap((a) => keys[1].filter((b) => sameName(a, b)).map((b) => [a, b] as const));
  const shared = namesakes.find(([a]) => a.saysOnly('id')) ?? namesakes.find(([a, b]) => isUnique(a) && isUnique(b));
  if (shared) return shared;
  const [a, b] = [left, right].map(
    (fields, side) => findId(fields) ?? (keys[side].length === 1 ? keys[side][0] : undefined),
  );
  if (a && b && (isId(a) ? isId(b) || shareLevels(a, b) : shareLevels(a, b))) return [a, b];
  // An index that only counts rows says no more than their position, and may have been reset in one file alone.
  const [indexA, indexB] = [left[0], right[0]].map((first) =>
    isIndex(first) && !countsRows(first) ? first : undefined,
  );
  return indexA && indexB ? [indexA, indexB] : undefined;
}

/** A column that says which rows were trained on. */
export function findSplit(fields: readonly Field[]): Field | undefined {
  return fields.slice(0, 500).find((field) => {
    if (field.kind !== 'text' || field.levels.length > 6) return false;
    const kinds = field.levels.map(splitKindOf);
    return field.says('split')
      ? kinds.some((kind) => kind !== undefined)
      : kinds.includes('training') && !kinds.includes(undefined);
  });
}

function isId(field: Field): boolean {
  if (
    !holdsLabels(field) ||
    !field.says('id') ||
    field.says('label', 'truth', 'split', 'decoy') ||
    saysPrediction(field)
  )
    return false;
  // `run_id` and `model_id` take a few values, and name no row.
  return field.levels.length >= Math.min(10, field.keys.length / 2);
}

function isIndex(field: Field): boolean {
  return (field.place.header === '' || field.says('index')) && holdsLabels(field) && isUnique(field);
}

/** File names and the like. */
function isUniqueName(field: Field): boolean {
  return field.kind === 'text' && !saysPrediction(field) && !field.says('label', 'truth') && isUnique(field);
}

function isUnique(field: Field): boolean {
  return field.keys.length > 2 && field.levels.length >= 0.98 * field.keys.length;
}
