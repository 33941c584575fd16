import type { ClassScoreColumns } from '../../core/confusion';
import type { Scores } from '../../core/ranking';
import type { Choices } from '../../shared/choices';
import type { TextColumn } from '../builders';
import type { Field } from '../field';
import type { Selection } from './selection';

/** What a file asks to have evaluated. Every array has one entry per row of the prediction file. */
export type Task = BinaryTask | MulticlassTask | MultilabelTask;

export interface BinaryTask {
  readonly kind: 'binary';
  /** `NEGATIVE`, `POSITIVE` or `LEFT_OUT`. */
  readonly truth: Uint8Array;
  readonly positive: string;
  /** Absent where the negatives are all other classes, or there are none. */
  readonly negative: string | undefined;
  readonly models: readonly BinaryModel[];
  /** The file's own predicted labels, coded like `truth`. */
  readonly reference: Uint8Array | undefined;
}

export interface BinaryModel {
  readonly name: string;
  /** Predicted labels are scores of 0 and 1 with no choice of threshold. A margin's natural threshold is 0. */
  readonly kind: 'score' | 'margin' | 'labels';
  readonly scores: Scores;
  /** Whether these are predicted labels written as -1 and 1, with 1 taken for the positive class. */
  readonly isSigned?: boolean;
}

interface SeveralClasses {
  readonly classes: readonly string[];
  /** One class against the rest, with the models in the same order. Its arrays are made anew on each call. */
  binary(index: number): BinaryTask;
}

export interface MulticlassTask extends SeveralClasses {
  readonly kind: 'multiclass';
  /** An index into `classes`, or -1 for a row left out. */
  readonly truth: Int32Array;
  readonly models: readonly MulticlassModel[];
}

export interface MulticlassModel {
  readonly name: string;
  readonly predicted: Int32Array;
  /** As the file has them, where it has any. */
  readonly scores?: ClassScoreColumns;
}

export interface MultilabelTask extends SeveralClasses {
  readonly kind: 'multilabel';
  readonly models: readonly { readonly name: string }[];
}

/** What making a task needs besides its plan. */
export interface Context {
  readonly columns: Columns;
  readonly selection: Selection;
  readonly choices: Choices;
  /** Call once every malformed row is skipped. It refuses if no row is left, and returns the rows' weights. */
  readonly settle: () => Promise<Float64Array | undefined>;
  /** "line 7" or "row 6", with the line's number where there is one. */
  readonly locate: (row: number) => Promise<{ place: string; line?: number }>;
}

/** Where a task's columns come from, with a labels file's already lined up with the predictions. */
export interface Columns {
  numbers(field: Field): Float64Array;
  texts(field: Field): TextColumn;
}
