import type { Columns } from '../../dataset/column-store';
import type { Selection } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import type { ColumnRoles } from '../../infer/reading';
import type { ClassScores } from './class-scores';
import type { LabelColumn } from './labels';
import type { ScoreColumns } from './score-columns';

/** The roles of the columns in a file with one class per row. */
export interface ClassColumns {
  readonly truth: Field;
  readonly scores: readonly ScoreColumns[];
  readonly predicted: readonly Field[];
  /** The file's first predicted labels, even if not evaluated. They reveal its threshold and what its score means. */
  readonly reference: Field | undefined;
}

export function rolesOf({ truth, predicted, reference, scores: columnSets }: ClassColumns): ColumnRoles {
  const scores = columnSets.flatMap(({ fields }) => fields);
  return {
    truthName: truth.name,
    truth: [truth],
    scores,
    scoresByClass: columnSets.every(({ fields }) => fields.length > 1),
    predicted,
    otherLabels: reference ? [reference] : [],
    hiddenInLists: [truth, ...predicted, ...scores],
  };
}

/** The loaded columns of a file with one class per row, with their values mapped to classes. */
export interface ClassData {
  readonly layout: ClassColumns;
  readonly columns: Columns;
  readonly selection: Selection;
  readonly weights: Float64Array | undefined;
  readonly sign: 1 | -1;
  /** Whether a missing or invalid prediction counts as an error. If not, its row is already skipped. */
  readonly missingIsWrong: boolean;
  readonly truth: LabelColumn;
  readonly predicted: readonly LabelColumn[];
  readonly reference: LabelColumn | undefined;
  readonly sets: ReadonlyMap<ScoreColumns, ClassScores>;
  /** The truth's classes. The predictions' classes are added if the truth has only one or the task is multiclass. */
  readonly classes: readonly string[];
  /** The classes of the truth and of all predictions. */
  readonly allClasses: readonly string[];
}
