import { groupsOfRows, type Groups } from '../../core/groups';
import { mixHash } from '../../core/hash';
import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { ReadContext } from '../../dataset/plan';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { hashKey } from '../../read/cells/key';
import { InputError } from '../../shared/problem';
import type { ItemList } from './matched';

// What the tasks whose rows hold several items share.

/** Ends the selection of rows, and returns `POSITIVE` for each that is evaluated. Such rows take no weights. */
export async function evaluatedItemRows({ selection, finishSelection, readOptions }: ReadContext): Promise<Uint8Array> {
  if (await finishSelection())
    throw new InputError('bad-option', 'Weights and counts are for classifiers; switch them off for this file.', {
      fix: { kind: 'apply', title: 'Switch them off', readOptions: { weight: '', count: '' } },
    });
  if ((readOptions.aggregate ?? 'none') !== 'none') refuseAggregating();
  return selection.status.map((status) => (status === KEPT ? POSITIVE : LEFT_OUT));
}

export function refuseAggregating(): never {
  throw new InputError('bad-option', 'Only the rows of a classifier can be aggregated.', {
    fix: { kind: 'apply', title: 'Do not aggregate', readOptions: { aggregate: 'none' } },
  });
}

export function keptRows(evaluated: Uint8Array, keeps: (row: number) => boolean): Uint8Array {
  return evaluated.map((side, row) => (keeps(row) ? side : LEFT_OUT));
}

/** The independent units among some rows: their groups, or else each row by itself. */
export function unitsOf(rows: Int32Array, groups: Groups | undefined): Groups {
  return groups ? groupsOfRows(groups, rows) : { of: rows.map((_, index) => index), count: rows.length };
}

/** The usual fields of the columns that some whole fields are in. */
export function fieldsUnder(all: readonly Field[], whole: readonly Field[]): Field[] {
  return all.filter(({ place }) =>
    whole.some(
      (own) =>
        own.place.table === place.table &&
        own.place.column === place.column &&
        own.place.path.every((step, depth) => step === place.path[depth]),
    ),
  );
}

/** By row, a number that is equal for equal items, in this file or another. `numbersOf` gives whole numbers. */
export function rowHashes(
  { firsts, labels }: ItemList,
  names: readonly string[],
  numbersOf: (item: number) => number[],
): Int32Array {
  const ofNames = names.map(hashKey);
  return firsts.subarray(1).map((end, row) => {
    let sum = 0;
    for (let item = firsts[row]; item < end; item++)
      sum += numbersOf(item).reduce(mixHash, mixHash(1, ofNames[labels[item]]));
    return sum;
  });
}
