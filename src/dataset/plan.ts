import type { Field } from '../infer/field';
import type { TextColumn } from '../read/builders';
import type { Cell } from '../read/cells/cell';
import type { ReadOptions } from '../shared/options';
import type { Problem } from '../shared/problem';
import type { Selection } from './selection';

// How a task tells the reader which columns it needs, and gets them.

/** The columns that a task may choose from, each with a sample of its values. Ids, weights and counts are not among them. */
export interface SampledColumns {
  readonly predictionFields: readonly Field[];
  /** Where to look for the truth: in the labels file if there is one, else in the prediction file. */
  readonly truthFields: readonly Field[];
  readonly hasLabelsFile: boolean;
  /** The same two lists with nothing left out, for finding a column that the user named. */
  readonly all: { readonly predictionFields: readonly Field[]; readonly truthFields: readonly Field[] };
}

/** The role of each column, and how to build a `T` from the columns once they are in memory. */
export interface Plan<T = unknown> {
  readonly truthName: string;
  /** One field. A multilabel truth may instead have one field for each label. */
  readonly truth: readonly Field[];
  readonly scores: readonly Field[];
  /** Whether every model with scores has one for each class. */
  readonly scoresByClass: boolean;
  readonly predicted: readonly Field[];
  /** Columns of labels that are read although they are not evaluated. */
  readonly otherLabels: readonly Field[];
  /** The fields that a list of errors leaves out, because its title already shows their values. */
  readonly hiddenInLists: readonly Field[];
  readonly warnings: readonly Problem[];
  /** Set where a row holds several items, as a query has documents. Its columns are then read whole. */
  readonly hasItems?: boolean;
  read(context: ReadContext): Promise<{ content: T; problems: readonly Problem[] }>;
}

export interface ReadContext {
  readonly columns: Columns;
  readonly selection: Selection;
  readonly readOptions: ReadOptions;
  /** The names of the models whose rows are stacked. `Field.ofModel` gives each one's part of a column. */
  readonly stackedModels: readonly string[] | undefined;
  /** Call once every malformed row is skipped. It throws if no row is left, and returns the rows' weights. */
  readonly finishSelection: () => Promise<Float64Array | undefined>;
  /** Reads one field's cells back from its file, at any later time. */
  readonly fetch: (field: Field, rows: readonly number[]) => Promise<Cell[]>;
  /** "line 7" or "row 6", with the line's number where there is one. */
  readonly locate: (row: number) => Promise<{ place: string; line?: number }>;
}

/** The loaded columns, with those of a labels file already lined up with the predictions. */
export interface Columns {
  numbers(field: Field): Float64Array;
  texts(field: Field): TextColumn;
}
