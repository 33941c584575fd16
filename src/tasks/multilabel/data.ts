import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { NEGATIVE, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import { evaluatedRowsOf, LABELS_THRESHOLD, type BinaryData } from '../binary/data';
import type { PerClassData } from '../per-class/evaluation';

export interface MultilabelData extends PerClassData {
  /** Set where the truth and all predictions are lists. A label then costs only as much as the rows that have it. */
  readonly lists?: {
    /** `POSITIVE` or `LEFT_OUT`. */
    readonly evaluated: Uint8Array;
    /** By label, the rows that have it, ascending. */
    readonly truth: readonly Int32Array[];
    readonly models: readonly (readonly Int32Array[])[];
  };
}

export function evaluatedLabelRows(data: MultilabelData): Uint8Array {
  return data.lists?.evaluated ?? evaluatedRowsOf(data.binary(0));
}

/** The evaluated rows that have a label or are given it, and the effect of each on that label's counts. */
export interface LabelEffects {
  readonly rows: Int32Array;
  readonly effects: Uint8Array;
}

type LabelThreshold = number | null | undefined;

export function labelEffects(
  data: MultilabelData,
  model: number,
  label: number,
  threshold: LabelThreshold,
): LabelEffects {
  if (!data.lists) return scoredEffects(data.binary(label), model, threshold);
  const { evaluated } = data.lists;
  const [truth, predicted] = [data.lists.truth[label], data.lists.models[model][label]];
  const { rows, effects } = emptyEffects(truth.length + predicted.length);
  let count = 0;
  for (let t = 0, p = 0; t < truth.length || p < predicted.length;) {
    const isTrue = p === predicted.length || (t < truth.length && truth[t] <= predicted[p]);
    const row = isTrue ? truth[t++] : predicted[p];
    const isPredicted = p < predicted.length && predicted[p] === row;
    if (isPredicted) p++;
    rows[count] = row;
    effects[count] = !isTrue ? FALSE_ALARM : isPredicted ? FOUND : MISSED;
    if (evaluated[row] === POSITIVE) count++;
  }
  return { rows: rows.subarray(0, count), effects: effects.subarray(0, count) };
}

export function scoredEffects({ truth, models }: BinaryData, model: number, threshold: LabelThreshold): LabelEffects {
  const { values, sign } = models[model].scores;
  const lowestFlagged = signedThreshold(models[model].scores, threshold ?? LABELS_THRESHOLD);
  const { rows, effects } = emptyEffects(truth.length);
  let count = 0;
  for (let row = 0; row < truth.length; row++) {
    const isFlagged = sign * values[row] >= lowestFlagged;
    if (truth[row] !== POSITIVE && !(isFlagged && truth[row] === NEGATIVE)) continue;
    rows[count] = row;
    effects[count++] = truth[row] === NEGATIVE ? FALSE_ALARM : isFlagged ? FOUND : MISSED;
  }
  return { rows: rows.subarray(0, count), effects: effects.subarray(0, count) };
}

function emptyEffects(length: number): LabelEffects {
  return { rows: new Int32Array(length), effects: new Uint8Array(length) };
}
