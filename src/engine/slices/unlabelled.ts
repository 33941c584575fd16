import { POSITIVE } from '../../core/sorted-scores';
import type { Dataset } from '../../dataset/dataset';
import type { Field } from '../../infer/field';
import { requireField } from '../../infer/names';
import type { Slicing } from '../../tasks/slices';
import { sliceRows } from './slicing';

/** Like `sliceRows`, but also divides the unlabelled rows of a partly labelled file. */
export const sliceWithUnlabelled: typeof sliceRows = (dataset, evaluated, name, options, job) =>
  withUnlabelled(dataset, evaluated, requireField(dataset.tables.fields, name, { kind: 'slice' }), (sides) =>
    sliceRows(dataset, sides, name, options, job),
  );

/**
 * Lets `divide` slice the evaluated and the unlabelled rows by a field. A slice without any labelled row is left out. A
 * column of the labels file says nothing about the rows that this file lacks, so it divides only the others.
 */
export async function withUnlabelled(
  { labelling, tables }: Dataset,
  evaluated: Uint8Array,
  field: Field,
  divide: (sides: Uint8Array) => Slicing | Promise<Slicing>,
): Promise<Slicing> {
  if (!labelling?.source.weighsEachSlice || tables.storeOf(field) === tables.labels) return divide(evaluated);
  const all = evaluated.slice();
  for (const row of labelling.rows.unlabelled) all[row] = POSITIVE;
  const slicing = await divide(all);
  const isLabelled = (row: number) => evaluated[row] === POSITIVE;
  return withRows(
    { ...slicing, unlabelled: slicing.rows.map((rows) => rows.filter((row) => !isLabelled(row))) },
    slicing.rows.map((rows) => rows.filter(isLabelled)),
  );
}

/** The same slices with other evaluated rows, and without those that have none left. */
export function withRows(slicing: Slicing, rows: readonly Int32Array[]): Slicing {
  const hasRows = (_: unknown, slice: number) => rows[slice].length > 0;
  const values = slicing.values.filter(hasRows);
  return {
    ...slicing,
    values,
    rows: rows.filter(hasRows),
    unlabelled: slicing.unlabelled?.filter(hasRows),
    scopes: slicing.scopes?.filter(hasRows),
    isFolds: slicing.isFolds && values.length > 1,
  };
}
