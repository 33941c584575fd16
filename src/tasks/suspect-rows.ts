import type { Suspects } from '../core/confident-learning';
import type { RowSet } from './task';

/** The suspects among the rows on show, the least likely label first. `errors` describes the rows. */
export function suspectRows(
  errors: RowSet,
  { suggested, ofLabel }: Suspects,
  classes: readonly string[],
  isShown: (row: number) => boolean,
): RowSet {
  return withSuggestions(
    { ...errors, keyOf: (row) => (suggested[row] >= 0 && isShown(row) ? -ofLabel[row] : NaN) },
    (row) => classes[suggested[row]],
  );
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
