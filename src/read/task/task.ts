import type { ClassScoreColumns } from '../../core/confusion';
import type { Scores } from '../../core/ranking';
import type { TextColumn } from '../builders';
import type { Field } from '../field';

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

/** Where a task's columns come from, with a labels file's already lined up with the predictions. */
export interface Columns {
  numbers(field: Field): Float64Array;
  texts(field: Field): TextColumn;
}
