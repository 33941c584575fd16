import { InputError, problem, type Problem } from '../shared/problem';
import { quote } from '../shared/text';
import type { Field } from './field';
import { holdsLabels, isNamedPrediction, isRowNumber, isUnique } from './kinds';
import { findField, namedLike, requireField, sameName } from './names';
import { shareLevels } from './relations';
import { polarityOf, splitKindOf, splitName, type SplitKind } from './vocabulary';

const CHOOSE_ID = { kind: 'choose', what: 'id' } as const;
const MAX_SEARCHED = 200;

type Pair = readonly [Field, Field];

/** The column that identifies each row. If several qualify, as `user_id` and `item_id` do, none of them is the id. */
export function findId(fields: readonly Field[]): Field | undefined {
  const ids = fields.filter(isId);
  const plain = ids.filter((field) => field.hasOnlyRoles('id', 'index'));
  return plain.length === 1 ? plain[0] : ids.length === 1 ? ids[0] : undefined;
}

/** The columns by which the rows of two files pair, or `undefined` to pair them by position. */
export function findIdPair(
  left: readonly Field[],
  right: readonly Field[],
  given: string | undefined,
): Pair | undefined {
  if (pairsByPosition(left, right)) return undefined;
  return given === undefined
    ? (sameNameIds(left, right) ?? soleIds(left, right) ?? indexIds(left, right))
    : givenIds(left, right, given);
}

/** Checks for evidence against pairing rows by position: id-like columns whose order differs between the files. */
export function positionWarning(left: readonly Field[], right: readonly Field[]): Problem | undefined {
  if (pairsByPosition(left, right)) return undefined;
  const [ofLeft, ofRight] = [left, right].map((fields) =>
    fields.slice(0, MAX_SEARCHED).filter((field) => isKey(field) || isIndex(field)),
  );
  const pairs = ofLeft.flatMap((a) => ofRight.map((b) => [a, b] as const));
  const clash = pairs.find(([a, b]) => sameName(a, b) && isId(a) && !haveSameOrder(a, b));
  if (clash) {
    const message = `The two files list ${quote(clash[0].name)} in different orders, and no single column names each row; sort both alike, or give both one id column.`;
    throw new InputError('row-mismatch', message, { fix: CHOOSE_ID });
  }
  if (pairs.some(([a, b]) => haveSameOrder(a, b) && !isRowNumber(a))) return undefined;
  const suspect = pairs.find(([a, b]) => couldNameSameRows(a, b) && !haveSameOrder(a, b));
  if (!suspect) return undefined;
  const message = `Rows were paired by position, although ${quote(suspect[0].name)} and the labels file's ${quote(suspect[1].name)} look like ids and differ; if the order differs too, choose an id.`;
  return problem('guessed-columns', message, { fix: CHOOSE_ID });
}

function pairsByPosition(...files: (readonly Field[])[]): boolean {
  return files.some((fields) => fields[0].place.table.pairsByPosition);
}

/** A column that says which rows were trained on. */
export function findSplit(fields: readonly Field[]): Field | undefined {
  return fields.slice(0, 500).find((field) => {
    if (flaggedSplitOf(field)) return true;
    if (field.kind !== 'text' || field.levels.length > 6) return false;
    const kinds = field.levels.map(splitKindOf);
    return field.hasRole('split')
      ? kinds.some((kind) => kind !== undefined)
      : (kinds.length > 1 && !kinds.includes(undefined)) || kinds.join() === 'training';
  });
}

/** For a flag such as `is_train` or `in_test`, the kind of the rows in which it is set. */
export function flaggedSplitOf(field: Field): SplitKind | undefined {
  const word =
    /^(?:is |in )?(train|training|test|holdout|val|valid|validation|in sample|out of sample)(?: set| row| flag)?$/.exec(
      splitName(field.name).join(' '),
    )?.[1];
  return word && holdsLabels(field) && field.levels.every((level) => polarityOf(level) !== 0)
    ? splitKindOf(word)
    : undefined;
}

/** The given name may be missing from one file, if that file has an id column of its own. */
function givenIds(left: readonly Field[], right: readonly Field[], given: string): Pair {
  const [inLeft, inRight] = [left, right].map((fields) => findField(fields, given));
  const other = (fields: readonly Field[]) =>
    ((inLeft ?? inRight) ? findId(fields) : undefined) ?? requireField(fields, given, CHOOSE_ID);
  return [inLeft ?? other(left), inRight ?? other(right)];
}

function sameNameIds(left: readonly Field[], right: readonly Field[]): Pair | undefined {
  // Names are tested first, because testing a column's values profiles it.
  const shared = (fields: readonly Field[], others: readonly Field[]) =>
    fields
      .slice(0, MAX_SEARCHED)
      .filter(namedLike(others))
      .filter((field) => isKey(field) || isSerialNumber(field));
  const [inLeft, inRight] = [shared(left, right), shared(right, left)];
  const pairs = inLeft.flatMap((a) => inRight.filter((b) => sameName(a, b)).map((b) => [a, b] as const));
  return pairs.find(([a]) => a.hasOnlyRoles('id')) ?? pairs.find(([a, b]) => isUnique(a) && isUnique(b));
}

/**
 * Pairs the only id column of each file, whatever their names. Unless both are named as ids, they must share a value.
 */
function soleIds(left: readonly Field[], right: readonly Field[]): Pair | undefined {
  const [a, b] = [left, right].map((fields) => {
    const keys = fields.slice(0, MAX_SEARCHED).filter(isKey);
    return findId(fields) ?? (keys.length === 1 ? keys[0] : undefined);
  });
  return a && b && ((isId(a) && isId(b)) || shareLevels(a, b)) ? [a, b] : undefined;
}

/**
 * Pairs by index columns, unless one just numbers the rows. Such an index adds nothing to the position, and may have
 * been reset in only one of the files. Files without any header have no such index, so there the numbers are ids.
 */
function indexIds([a]: readonly Field[], [b]: readonly Field[]): Pair | undefined {
  if (!isIndex(a) || !isIndex(b)) return undefined;
  const areBare = [a, b].every(
    ({ place: { table } }) => table.columns.length > 1 && table.columns.every(({ name }) => name === ''),
  );
  return [a, b].some(isRowNumber) && !(areBare && couldNameSameRows(a, b)) ? undefined : [a, b];
}

/** Compares only the first rows unless both samples are whole files, because later sampled rows may not correspond. */
function haveSameOrder(a: Field, b: Field): boolean {
  const rows = a.place.table.sampleIsWhole && b.place.table.sampleIsWhole ? Infinity : 10;
  return a.keys.slice(0, rows).every((key, row) => key === b.keys[row]);
}

/**
 * True for numbers with about the same range, and for any two text columns, since file names may differ by a folder or
 * an extension.
 */
function couldNameSameRows(a: Field, b: Field): boolean {
  if (a.kind === 'text' || b.kind === 'text') return a.kind === b.kind;
  const isNear = Math.abs(a.max - b.max) <= 0.05 * (a.max - a.min);
  return isNear && !(isRowNumber(a) && isRowNumber(b));
}

function isKey(field: Field): boolean {
  return isId(field) || (field.kind === 'text' && mayNameRows(field) && isUnique(field));
}

function isId(field: Field): boolean {
  if (!field.hasRole('id') || !mayNameRows(field) || field.hasRole('split', 'unrelated')) return false;
  // Columns such as `run_id` and `model_id` have only a few values, and do not identify rows.
  return field.levels.length >= Math.min(10, field.keys.length / 2);
}

/** A column such as `patient`, with whole numbers that never repeat and too many rows for them to be classes. */
function isSerialNumber(field: Field): boolean {
  if (!mayNameRows(field) || field.hasRole('index')) return false;
  return field.keys.length > 20 && field.levels.length === field.keys.length;
}

function isIndex(field: Field): boolean {
  return (field.place.header === '' || field.hasRole('index')) && holdsLabels(field) && isUnique(field);
}

function mayNameRows(field: Field): boolean {
  return holdsLabels(field) && !isNamedPrediction(field) && !field.hasRole('label', 'truth');
}
