import { inBlocks } from '../../core/blocks';
import { isLikelier, thresholdOf, type Suspect } from '../../core/confident-learning';
import { probabilitiesOf, probabilityOf } from '../../core/score-units';
import { isProbabilityRange, LEFT_OUT, NEGATIVE, POSITIVE } from '../../core/sorted-scores';
import type { BinaryModel } from './data';

/**
 * The suspect labels of a binary problem, whose classes are `NEGATIVE` and `POSITIVE`; `undefined` if the model has no
 * probabilities. The model's threshold plays no part: it reflects the costs of errors, and not which label is likelier.
 * It gives what `suspectsOf` would for two classes, more quickly.
 */
export function binarySuspects(truth: Uint8Array, model: BinaryModel, counts?: Float64Array): Suspect[] | undefined {
  const { kind, unit } = model;
  if (kind !== 'score' && !unit) return undefined;
  const { values, sign } = model.scores;
  const signOfLabel = (row: number) => (truth[row] === POSITIVE ? sign : -sign);
  // A missing score that counts as an error is infinite on the wrong side. It says nothing about the label.
  const isMissing = (row: number) => signOfLabel(row) * values[row] === -Infinity;

  const totals: Totals = { sums: new Float64Array(2), sizes: new Float64Array(2), improbable: 0, wrongRows: [] };
  inBlocks(truth.length, (from, to) =>
    addRows(totals, from, truth, probabilitiesOf(values.subarray(from, to), sign, unit), counts, isMissing),
  );
  const { sums, sizes, improbable, wrongRows } = totals;
  if (!unit && improbable > 0) return undefined;
  const thresholds = [
    thresholdOf(sizes[NEGATIVE] - sums[NEGATIVE], sizes[NEGATIVE]),
    thresholdOf(sums[POSITIVE], sizes[POSITIVE]),
  ];

  const suspects: Suspect[] = [];
  for (let index = 0; index < wrongRows.length; index++) {
    const row = wrongRows[index];
    const suggested = 1 - truth[row];
    const ofLabel = probabilityOf(values[row], signOfLabel(row), unit);
    if (1 - ofLabel >= thresholds[suggested] && isLikelier(1 - ofLabel, ofLabel))
      suspects.push({ row, suggested, ofLabel });
  }
  return suspects;
}

interface Totals {
  /** By label, the sum of its rows' probabilities of being positive, and the number of those rows. */
  readonly sums: Float64Array;
  readonly sizes: Float64Array;
  /** How many scores are no probabilities. */
  improbable: number;
  /** The rows on the wrong side of one half. */
  readonly wrongRows: number[];
}

/** `probabilities` holds the rows from `from` on. */
function addRows(
  totals: Totals,
  from: number,
  truth: Uint8Array,
  probabilities: Float64Array,
  counts: Float64Array | undefined,
  isMissing: (row: number) => boolean,
): void {
  const { sums, sizes, wrongRows } = totals;
  for (let index = 0; index < probabilities.length; index++) {
    const label = truth[from + index];
    const probability = probabilities[index];
    if (label === LEFT_OUT) continue;
    if (!(probability > 0 && probability < 1)) {
      if (isMissing(from + index)) continue;
      if (!isProbabilityRange(probability, probability)) totals.improbable++;
    }
    const count = counts ? counts[from + index] : 1;
    sums[label] += count * probability;
    sizes[label] += count;
    if (probability > 0.5 !== (label === POSITIVE)) wrongRows.push(from + index);
  }
}
