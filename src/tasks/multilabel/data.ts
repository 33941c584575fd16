import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { NEGATIVE, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import { type BinaryData, evaluatedRowsOf, LABELS_THRESHOLD } from '../binary/data';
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

/** Visits each evaluated row that has a label or is given it, with its effect on that label's counts. */
export function forEachEffect(
  data: MultilabelData,
  model: number,
  label: number,
  threshold: number | null | undefined,
  visit: (row: number, effect: number) => void,
): void {
  if (!data.lists) return forEachScoredEffect(data.binary(label), model, threshold, visit);
  const { evaluated } = data.lists;
  const [truth, predicted] = [data.lists.truth[label], data.lists.models[model][label]];
  for (let t = 0, p = 0; t < truth.length || p < predicted.length;) {
    const isTrue = p === predicted.length || (t < truth.length && truth[t] <= predicted[p]);
    const row = isTrue ? truth[t++] : predicted[p];
    const isPredicted = p < predicted.length && predicted[p] === row;
    if (isPredicted) p++;
    if (evaluated[row] === POSITIVE) visit(row, !isTrue ? FALSE_ALARM : isPredicted ? FOUND : MISSED);
  }
}

export function forEachScoredEffect(
  { truth, models }: BinaryData,
  model: number,
  threshold: number | null | undefined,
  visit: (row: number, effect: number) => void,
): void {
  const { values, sign } = models[model].scores;
  const lowestFlagged = signedThreshold(models[model].scores, threshold ?? LABELS_THRESHOLD);
  for (let row = 0; row < truth.length; row++) {
    const isFlagged = sign * values[row] >= lowestFlagged;
    if (truth[row] === POSITIVE) visit(row, isFlagged ? FOUND : MISSED);
    else if (isFlagged && truth[row] === NEGATIVE) visit(row, FALSE_ALARM);
  }
}
