import type { Suspect } from '../core/confident-learning';
import { firstAtLeast } from '../core/sort';
import { highestAmong } from '../core/top-rows';
import type { RowSet } from './task';

/** The suspects among the rows on show, the least likely label first. `errors` describes the rows. */
export function suspectRows(
  errors: RowSet,
  suspects: readonly Suspect[],
  classes: readonly string[],
  isShown: (row: number) => boolean,
): RowSet {
  const rows = suspects.map(({ row }) => row);
  const suspectAt = (row: number) => {
    const place = firstAtLeast(rows, row);
    return rows[place] === row ? suspects[place] : undefined;
  };
  const keyOf = (row: number) => (isShown(row) ? -(suspectAt(row)?.ofLabel ?? NaN) : NaN);
  const highest = (count: number) =>
    highestAmong(rows, (place) => (isShown(rows[place]) ? -suspects[place].ofLabel : NaN), count);
  return withSuggestions({ ...errors, keyOf, highest }, (row) => {
    const suspect = suspectAt(row);
    return suspect && classes[suspect.suggested];
  });
}

/** Adds the suggested label to each row's outcome, and as a column of exports. */
export function withSuggestions(set: RowSet, suggestionOf: (row: number) => string | undefined): RowSet {
  const { describe, details } = set;
  return {
    ...set,
    describe: (rows) => describe(rows).map((outcome, place) => ({ ...outcome, suggested: suggestionOf(rows[place]) })),
    details: {
      names: ['suggested', ...(details?.names ?? [])],
      async of(rows) {
        const others = await details?.of(rows);
        return rows.map((row, place) => [suggestionOf(row) ?? '', ...(others?.[place] ?? [])]);
      },
    },
  };
}
