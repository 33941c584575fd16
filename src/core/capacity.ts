import { shortestBetween } from './floats';
import { rowsByGroup } from './partition';
import type { Scores } from './sorted-scores';

/** The share of days on which a daily capacity must hold. */
const USUAL_DAYS = 0.95;

/** Which rows count toward a capacity, and on which day. */
export interface Arrivals {
  /** By row, from 0, or -1 for a row that does not count. */
  readonly dayOf: Int32Array;
  /** With those on which no row counts. */
  readonly days: number;
  /** How many rows each line stands for, where that is not 1. */
  readonly counts: Float64Array | undefined;
}

/** The most that 95% of the days have. */
export function onBusyDay(byDay: Float64Array): number {
  return byDay.toSorted()[Math.ceil(USUAL_DAYS * byDay.length - 1e-9) - 1];
}

/** By day, how many rows pass a test. */
export function countByDay({ dayOf, days, counts }: Arrivals, passes: (row: number) => boolean): Float64Array {
  const byDay = new Float64Array(days);
  for (let row = 0; row < dayOf.length; row++)
    if (dayOf[row] >= 0 && passes(row)) byDay[dayOf[row]] += counts?.[row] ?? 1;
  return byDay;
}

/**
 * The loosest threshold that lets through at most `capacity` rows on 95% of the days. If even the highest score has too
 * many, it gives their number on a busy day.
 */
export function thresholdWithin(
  capacity: number,
  { values, sign, type }: Scores,
  arrivals: Arrivals,
): { readonly threshold: number } | { readonly reachable: number } {
  const { dayOf, days, counts } = arrivals;
  const signedScoreOf = (row: number) => sign * values[row];
  // Each day's highest score that no longer fits. A day on which all rows fit has none.
  const overflows = rowsByGroup(dayOf, days).map((rows) => {
    if (!counts)
      return Float64Array.from(rows, signedScoreOf)
        .sort()
        .at(-1 - capacity);
    let total = 0;
    const first = rows
      .toSorted((a, b) => signedScoreOf(b) - signedScoreOf(a) || 0)
      .find((row) => (total += counts[row]) > capacity);
    return first === undefined ? undefined : signedScoreOf(first);
  });
  const highestPassed = onBusyDay(Float64Array.from(overflows, (signedScore) => signedScore ?? -Infinity));
  let lowestTaken: number | undefined;
  for (let row = 0; row < dayOf.length; row++) {
    const signedScore = signedScoreOf(row);
    if (dayOf[row] >= 0 && signedScore > highestPassed && !(signedScore >= (lowestTaken ?? NaN)))
      lowestTaken = signedScore;
  }
  return lowestTaken === undefined
    ? { reachable: onBusyDay(countByDay(arrivals, (row) => signedScoreOf(row) >= highestPassed)) }
    : { threshold: sign * shortestBetween(highestPassed, lowestTaken, type) + 0 };
}
