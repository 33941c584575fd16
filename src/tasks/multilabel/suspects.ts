import { POSITIVE } from '../../core/sorted-scores';
import { binarySuspects } from '../binary/suspects';
import { withSuggestions } from '../suspect-rows';
import type { RowSet } from '../task';
import type { MultilabelData } from './data';

/** The rows in which some label is suspect against the rest. */
export type LabelSuspects = ReadonlyMap<number, SuspectRow>;

interface SuspectRow {
  /** The lowest probability of what the truth says about a suspect label. */
  lowest: number;
  /** The row's true labels, with each suspect one added or removed. */
  readonly suggested: string[];
}

/** `undefined` if the model has probabilities for no label. */
export function multilabelSuspects(
  data: MultilabelData,
  model: number,
  counts?: Float64Array,
): LabelSuspects | undefined {
  if (!data.models[model].hasScores) return undefined;
  const rows = new Map<number, SuspectRow>();
  // By label, the rows in which it is suspect; `undefined` if it has no probabilities.
  const byLabel = data.classes.map((_, label) => {
    const { truth, models } = data.binary(label);
    const suspects = binarySuspects(truth, models[model], counts);
    if (!suspects) return undefined;
    for (const { row, ofLabel } of suspects) {
      const found = rows.get(row) ?? { lowest: 1, suggested: [] };
      found.lowest = Math.min(found.lowest, ofLabel);
      rows.set(row, found);
    }
    return new Set(suspects.map(({ row }) => row));
  });
  if (byLabel.every((ofLabel) => !ofLabel)) return undefined;
  data.classes.forEach((name, label) => {
    const { truth } = data.binary(label);
    for (const [row, { suggested }] of rows)
      if ((truth[row] === POSITIVE) !== (byLabel[label]?.has(row) ?? false)) suggested.push(name);
  });
  return rows;
}

/** The suspects among the rows on show, the least likely label first. `errors` describes the rows. */
export function multilabelSuspectRows(errors: RowSet, suspects: LabelSuspects, evaluated: Uint8Array): RowSet {
  const keyOf = (row: number) => (evaluated[row] === POSITIVE ? -(suspects.get(row)?.lowest ?? NaN) : NaN);
  return withSuggestions({ ...errors, keyOf }, (row) => suspects.get(row)?.suggested.join(', '));
}
