import type { Group } from '../infer/groups';
import type { ClassColumns } from '../infer/plan';
import type { ClassScores } from './class-scores';
import type { LabelColumn } from './labels';
import type { Selection } from './selection';
import type { Columns } from './task';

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
  readonly sets: ReadonlyMap<Group, ClassScores>;
  /** Those of the truth, and of the predictions too where the truth has only one or the task is multiclass. */
  readonly classes: readonly string[];
  /** Those of the truth and all predictions. */
  readonly allClasses: readonly string[];
}
