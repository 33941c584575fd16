import type { Truth } from '../shared/corrections';

/** What corrections change, by row of the table of examples. */
export interface Overlay {
  readonly isLeftOut: (row: number) => boolean;
  /** For each of the `RowLabels.columns`, the rows that get another label. */
  readonly relabelled: readonly ReadonlyMap<number, Truth>[];
}

/** The labels of a file that a reviewer can correct: a classifier's truth, or each model's verdicts. */
export interface RowLabels {
  readonly holds: 'class' | 'labels' | 'verdict';
  readonly columns: readonly {
    /** The truth's name, or the model's. */
    readonly name: string;
    /** A row without a label has the empty text. */
    readonly at: (row: number) => Truth;
  }[];
  /** The classes, the single labels or the verdicts that the file knows. */
  readonly choices: readonly string[];
}
