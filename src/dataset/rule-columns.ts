/** The columns that decision rules need besides the scores, by row of the table. */
export interface RuleColumns {
  /** The columns that goals take their costs from, by name. */
  readonly costs?: ReadonlyMap<string, Float64Array>;
  /** The columns whose values have thresholds of their own, by name. */
  readonly segments?: ReadonlyMap<string, Segments>;
  /** Each row's day, or the clause that says why the file has none. */
  readonly calendar?: Calendar | { readonly whyNone: string };
}

export interface Segments {
  /** In order. The empty one is for rows without a value. */
  readonly values: readonly string[];
  /** By row, an index into `values`. */
  readonly of: Int32Array;
}

export interface Calendar {
  readonly column: string;
  /** By row, the days since 1970, or NaN. */
  readonly days: Float64Array;
}
