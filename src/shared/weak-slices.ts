import type { Filter } from './filter';

/** Rows on which a model does clearly worse than expected. It is public: add fields, never change one. */
export interface WeakSlice {
  /** Filters as `--where` spells them, in the order of the file's columns. */
  readonly where: readonly string[];
  readonly rows: number;
  /** For a classifier or a pass rate: the wrong rows, and how many their true classes lead one to expect. */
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
}
