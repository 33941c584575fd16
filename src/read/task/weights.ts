import type { Plan } from '../infer/plan';
import { KEPT, WEIGHTLESS, type Selection } from './selection';
import type { Columns } from './task';

export interface Weighting {
  /** Each row's part in every count: its weight times its count. */
  readonly values: Float64Array;
  /** How many rows each line stands for, where that is not 1. */
  readonly counts: Float64Array | undefined;
  /** False where there are only counts, which give exactly the results of the rows that they stand for. */
  readonly weighted: boolean;
}

/** Skips the rows whose weight or count is malformed, and sets aside those that weigh nothing. */
export function weigh({ weight, count }: Plan, columns: Columns, selection: Selection): Weighting | undefined {
  const weights = weight && columns.numbers(weight);
  const counts = count && columns.numbers(count);
  if (weight && weights) {
    selection.skipWhere(weight, (row) => !(weights[row] >= 0 && weights[row] < Infinity), 'a weight of 0 or more');
  }
  if (count && counts) {
    selection.skipWhere(
      count,
      (row) => !(Number.isSafeInteger(counts[row]) && counts[row] >= 0),
      'a whole number of rows',
    );
  }
  const values = weights && counts ? weights.map((value, row) => value * counts[row]) : (weights ?? counts);
  if (!values) return undefined;
  const { status } = selection;
  for (let row = 0; row < status.length; row++) if (status[row] === KEPT && values[row] === 0) status[row] = WEIGHTLESS;
  return { values, counts, weighted: weights !== undefined };
}
