import type { ClassScoreColumns } from '../../core/confusion';
import type { Predictor } from '../../core/strata';
import type { ClassScores } from '../classification/class-scores';
import type { PerClassData } from '../per-class/evaluation';

/** The columns of a file with one of several classes in each row. */
export interface MulticlassData extends PerClassData {
  /** An index into `classes`, or -1 for a row that is left out. */
  readonly truth: Int32Array;
  readonly models: readonly MulticlassModel[];
}

/** Each model's predicted class and how sure it is, since labelling may depend on either. */
export function multiclassPredictors({ classes, models }: MulticlassData): Predictor[] {
  return models.flatMap(({ predicted, scores, confidence }) => {
    const highest = scores?.columns[0].map((_, row) =>
      scores.columns.reduce((most, column) => Math.max(most, scores.sign * column[row]), -Infinity),
    );
    const sureness = (highest ?? confidence)?.map((value) => (Number.isNaN(value) ? -Infinity : value));
    return [{ values: predicted, classes: classes.length + 1 }, ...(sureness ? [{ values: sureness }] : [])];
  });
}

export interface MulticlassModel {
  readonly name: string;
  readonly hasScores: boolean;
  /** Coded like the truth. A missing prediction that counts as an error has the index after the last class. */
  readonly predicted: Int32Array;
  readonly scores?: ClassScoreColumns & Pick<ClassScores, 'shownScore' | 'probabilitiesIn'>;
  /** The confidence of each predicted label, or NaN. It only orders the lists of rows. */
  readonly confidence?: Float64Array;
}
