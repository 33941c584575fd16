import type { Field } from '../../read/columns/field';
import type { Columns } from '../../read/plan';
import type { Selection } from '../../read/selection';
import type { ClassScores } from './class-scores';
import type { LabelColumn } from './labels';
import type { ScoreColumns } from './score-columns';

/** Which column is what, in a file with one class a row. */
export interface ClassColumns {
  readonly truth: Field;
  readonly scores: readonly ScoreColumns[];
  readonly predicted: readonly Field[];
  /** The file's first predicted labels, evaluated or not. They show its threshold, and what its score is the score of. */
  readonly reference: Field | undefined;
}

/** The columns of a file with one class a row, read and bound to classes, from which its task is made. */
export interface ClassData {
  readonly plan: ClassColumns;
  readonly columns: Columns;
  readonly selection: Selection;
  readonly weights: Float64Array | undefined;
  readonly sign: 1 | -1;
  readonly truth: LabelColumn;
  readonly predicted: readonly LabelColumn[];
  readonly reference: LabelColumn | undefined;
  readonly sets: ReadonlyMap<ScoreColumns, ClassScores>;
  /** Those of the truth, and of the predictions too where the truth has only one or the task is multiclass. */
  readonly classes: readonly string[];
  /** Those of the truth and all predictions. */
  readonly allClasses: readonly string[];
}
