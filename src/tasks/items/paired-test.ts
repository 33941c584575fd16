import { cellsOf, type Statistic, type YieldingWork } from '../../core/compare/bootstrap';
import { testDifference } from '../../core/compare/permutation';
import { isSmallSample } from '../../core/compare/small-sample';
import { rowsWhere } from '../../core/partition';
import type { MetricDifference } from '../../shared/leaderboard';
import type { RowResults } from '../paired-test';
import type { Pair, SharedRows } from '../task';

// Comparing two models on rows that hold several items: queries, sentences or images. Whole rows are resampled.

/** The metric is the sum of the rows' parts over the sum of their wholes. */
export interface RowRatios extends RowResults {
  /** A number that is equal where the predictions are. */
  hashOf(row: number): number;
}

/** A key holds the base's part and whole, and then the candidate's. */
type Key = readonly number[];

export function* testRatio(
  { partners, groups }: SharedRows,
  [base, candidate]: Pair<RowRatios>,
): YieldingWork<MetricDifference> {
  const textOf = (row: number) =>
    partners[row] < 0
      ? undefined
      : [base.partOf(partners[row]), base.wholeOf(partners[row]), candidate.partOf(row), candidate.wholeOf(row)].join();
  const cells = cellsOf(partners.length, textOf, undefined, groups).map(
    ([text, cell]) => [text.split(',').map(Number), cell] as const,
  );
  const observed = ratioDifference(cells.map(([key]) => key))(Float64Array.from(cells, ([, { weight }]) => weight));
  const counted = (row: number) => partners[row] >= 0 && base.wholeOf(partners[row]) + candidate.wholeOf(row) > 0;
  const isSmall = isSmallSample(rowsWhere(partners.length, counted), undefined, groups);
  const swapped = (key: Key): Key => [...key.slice(2), ...key.slice(0, 2)];
  const isIdentical =
    cells.every(([key]) => key[0] === key[2] && key[1] === key[3]) &&
    partners.every((partner, row) => partner < 0 || base.hashOf(partner) === candidate.hashOf(row));
  return {
    ...(yield* testDifference(cells, swapped, ratioDifference, { isSmall })),
    delta: Number.isNaN(observed) ? null : observed,
    identical: isIdentical || undefined,
  };
}

function ratioDifference(keys: readonly Key[]): Statistic {
  const columns = [0, 1, 2, 3].map((place) => Float64Array.from(keys, (key) => key[place]));
  return (weights) => {
    const sums = columns.map((column) => column.reduce((sum, value, cell) => sum + value * weights[cell], 0));
    return sums[2] / sums[3] - sums[0] / sums[1];
  };
}
