import type { Filter } from './filter';
import { quoteList } from './text';

/** Rows on which a model does clearly worse than expected. It is public: add fields, never change one. */
export interface WeakSlice {
  /** Filters as `--where` spells them, in the order of the file's columns. */
  readonly where: readonly string[];
  readonly rows: number;
  /**
   * For a classifier or a pass rate: the wrong rows, and how many their true classes lead one to expect. In a comparison
   * they are the broken rows less the fixed ones.
   */
  readonly errors?: number;
  readonly expectedErrors?: number;
  /** The finding in plain words, as in "Text contains applepay: 79 rows, 39 wrong where 9 were expected". */
  readonly text: string;
}

/** What one search found, with the largest excess of errors first. */
export interface Findings {
  readonly slices: readonly (WeakSlice & { readonly filters: readonly Filter[] })[];
  /** The names of the columns that were searched. */
  readonly columns: readonly string[];
  /** The columns that were left out, because there were too many or they did not fit in memory. */
  readonly unread?: readonly string[];
}

/** What a command's result has beside the slices that its search found. */
export interface Searched {
  readonly weakSlices?: readonly WeakSlice[];
  readonly searchedColumns?: readonly string[];
  /** The columns that were left out, because there were too many or they did not fit in memory. */
  readonly unreadColumns?: readonly string[];
}

export function searchedOf({ slices, columns, unread }: Findings): Searched {
  const weakSlices = slices.map(({ where, rows, errors, expectedErrors, text }) => ({
    where,
    rows,
    errors,
    expectedErrors,
    text,
  }));
  return { weakSlices, searchedColumns: columns, unreadColumns: unread };
}

/** The sentences that say what was searched, and that nothing was found if so. */
export function searchRemarks(
  { weakSlices = [], searchedColumns = [], unreadColumns }: Searched,
  isComparison: boolean,
): string[] {
  const none = isComparison
    ? 'No slice got clearly worse than the rest.'
    : 'No slice does clearly worse than the rest.';
  const searched =
    searchedColumns.length > 0
      ? `${weakSlices.length === 0 ? `${none} ` : ''}The search covered ${quoteList(searchedColumns, 'and', 8)}.`
      : 'There was no column to search. Ids, and columns that follow from the truth or the predictions, are left out.';
  const unread = unreadColumns && `There was no room to read ${quoteList(unreadColumns)}.`;
  return unread ? [searched, unread] : [searched];
}
