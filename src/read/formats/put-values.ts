import { inBlocks } from '../../core/blocks';
import type { ColumnBuilder, TextBuilder } from '../builders';
import type { Cell } from '../cells/cell';

/** The values of consecutive rows. With `indices`, each row has an index into `values`. */
export interface PageValues {
  readonly values: ArrayLike<Cell>;
  readonly indices?: Int32Array;
}

/** Puts `count` values of a columnar format into a builder, from `row` on. */
export function putValues(builder: ColumnBuilder, row: number, { values, indices }: PageValues, count: number): void {
  if (builder.kind === 'text') {
    if (indices) putIndexedLabels(builder, row, values, indices);
    else putLabels(builder, row, values, count);
  } else if (indices) for (let i = 0; i < count; i++) builder.put(row + i, values[indices[i]]);
  else if (builder.takesAsTheyAre(values)) builder.values.set(values.subarray(0, count), row);
  else for (let i = 0; i < count; i++) builder.put(row + i, values[i]);
}

/** Looks up each of the dictionary's labels once, when a row first has it, because it may list some that no row has. */
function putIndexedLabels(builder: TextBuilder, row: number, dictionary: ArrayLike<Cell>, indices: Int32Array): void {
  const codes = builder.codes.subarray(row);
  const codeOfIndex = new Int32Array(dictionary.length).fill(-1);
  inBlocks(indices.length, (from, to) => {
    for (let at = from; (at = putKnownCodes(indices, codeOfIndex, codes, at, to)) < to; at++) {
      builder.put(row + at, dictionary[indices[at]]);
      codeOfIndex[indices[at]] = codes[at];
    }
  });
}

/** Returns the first row whose index has no code yet, or else `to`. */
function putKnownCodes(
  indices: Int32Array,
  codeOfIndex: Int32Array,
  codes: Int32Array,
  from: number,
  to: number,
): number {
  for (let row = from; row < to; row++) {
    const code = codeOfIndex[indices[row]];
    if (!(code >= 0)) return row;
    codes[row] = code;
  }
  return to;
}

/** Labels are mostly 64-bit 0s and 1s, and comparing a `bigint` is far faster than looking it up in a map. */
function putLabels(builder: TextBuilder, row: number, values: ArrayLike<Cell>, count: number): void {
  for (let i = 0; i < count; i++) {
    const cell = values[i];
    if (typeof cell === 'bigint' && (cell === 0n || cell === 1n)) builder.putNumber(row + i, cell === 0n ? 0 : 1);
    else builder.put(row + i, cell);
  }
}
