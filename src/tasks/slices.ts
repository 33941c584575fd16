import type { Metric } from '../core/counts';
import type { Interval } from '../core/wilson';
import type { Weighting } from '../dataset/weights';
import type { SliceHead } from '../shared/result';
import type { Period } from '../shared/view';

/** The evaluated rows, divided by the values of one column. */
export interface Slicing {
  readonly column: string;
  /** The value of each slice. The empty one is for rows without a value. */
  readonly values: readonly string[];
  /** The rows of each slice, ascending. In a column of lists, a row is in the slice of each of its items. */
  readonly rows: readonly Int32Array[];
  /** Set for a column of dates, whose slices are in the order of time. */
  readonly period?: Period;
  readonly isFolds?: boolean;
  /** Set where the items within the rows are sliced, as boxes are by their size. */
  readonly scopes?: readonly ItemScope[];
}

/** Only the items of one label, or of one size class. */
export interface ItemScope {
  readonly label?: number;
  readonly size?: number;
}

/** A slice with a smaller effective sample size than this is too small to judge. */
export const MIN_ROWS = 10;

/** With many slices some look bad by chance, so the 5% rate of false findings is divided among all of them. */
export function findingAlpha({ values }: Slicing): number {
  return 0.05 / values.length;
}

interface SliceEstimate {
  /** The effective sample size of the metric, or its number of groups. */
  readonly size: number;
  /** The slice's interval at `findingAlpha`. */
  readonly interval: Interval;
  /** The same metric for the whole file. */
  readonly overall: Metric;
}

export function sliceHead(
  { column, values, rows }: Slicing,
  slice: number,
  weighting: Weighting | undefined,
  { size, interval, overall }: SliceEstimate,
): SliceHead {
  const counts = weighting?.counts;
  const isWorse = interval !== null && overall !== null && interval[1] < overall;
  return {
    column,
    value: values[slice],
    rows: counts ? rows[slice].reduce((sum, row) => sum + counts[row], 0) : rows[slice].length,
    finding: size < MIN_ROWS ? 'too-few' : isWorse ? 'worse' : 'none',
  };
}

const FINDING_ORDER = { worse: 0, none: 1, 'too-few': 2 };

export function worstFirst<T extends SliceHead>(slices: T[], metric: (slice: T) => Metric): T[] {
  return slices.sort(
    (a, b) =>
      FINDING_ORDER[a.finding] - FINDING_ORDER[b.finding] || (metric(a) ?? 2) - (metric(b) ?? 2) || b.rows - a.rows,
  );
}
