import { gather } from '../../core/partition';
import type { ScoreUnit } from '../../core/score-units';
import { LEFT_OUT, POSITIVE, type Scores } from '../../core/sorted-scores';
import type { Predictor } from '../../core/strata';

/** The columns of a binary problem. Every array has one entry for each row of the prediction file. */
export interface BinaryData {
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
  /** Predicted labels are held as scores of 0 and 1, with a fixed threshold. A margin's natural threshold is 0. */
  readonly kind: 'score' | 'margin' | 'labels';
  readonly scores: Scores;
  /** Set where the scores are known to be probabilities on another scale than 0 to 1. */
  readonly unit?: ScoreUnit;
  /** The confidence of each predicted label, or NaN. It only orders the lists of rows. */
  readonly confidence?: Float64Array;
}

/** The threshold at which predicted labels, held as scores of 0 and 1, flag the rows that they predict. */
export const LABELS_THRESHOLD = 0.5;

export function labelsModel(name: string, flags: ArrayLike<number>): BinaryModel {
  return { name, kind: 'labels', scores: { values: new Float64Array(flags), sign: 1, type: 'float64' } };
}

export function predictorOf({ kind, scores: { values } }: BinaryModel): Predictor {
  // A missing predicted label is coded as `LEFT_OUT`, which makes a third class.
  return { values, classes: kind === 'labels' ? LEFT_OUT + 1 : undefined };
}

export function binarySubset(data: BinaryData, keeps: (row: number) => boolean): BinaryData {
  return { ...data, truth: data.truth.map((side, row) => (keeps(row) ? side : LEFT_OUT)) };
}

/** A copy of some rows. */
export function binaryOfRows(data: BinaryData, rows: Int32Array): BinaryData {
  return {
    ...data,
    truth: gather(data.truth, rows, Uint8Array),
    reference: data.reference && gather(data.reference, rows, Uint8Array),
    models: data.models.map((model) => ({
      ...model,
      confidence: model.confidence && gather(model.confidence, rows, Float64Array),
      scores: { ...model.scores, values: gather(model.scores.values, rows, Float64Array) },
    })),
  };
}

/** Implements `Predictions.evaluatedRows` for binary data. */
export function evaluatedRowsOf({ truth }: BinaryData): Uint8Array {
  const evaluated = new Uint8Array(truth.length).fill(POSITIVE);
  for (let row = truth.indexOf(LEFT_OUT); row >= 0 && row < truth.length; row++)
    if (truth[row] === LEFT_OUT) evaluated[row] = LEFT_OUT;
  return evaluated;
}

export const LABELS_HAVE_NO_THRESHOLD = 'predicted labels have no threshold; evaluate scores instead';
