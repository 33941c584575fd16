import { suspectsOf, type Suspects } from '../../core/confident-learning';
import { isProbabilityRange, LEFT_OUT, NEGATIVE, POSITIVE } from '../../core/sorted-scores';
import type { BinaryModel } from './data';

/**
 * The suspect labels of a binary problem, whose classes are `NEGATIVE` and `POSITIVE`; `undefined` if the model has no
 * probabilities. The model's threshold plays no part: it reflects the costs of errors, and not which label is likelier.
 */
export function binarySuspects(truth: Uint8Array, model: BinaryModel, counts?: Float64Array): Suspects | undefined {
  if (model.kind !== 'score' && !model.unit) return undefined;
  const { values, sign } = model.scores;
  const labels = new Int32Array(truth.length);
  for (let row = 0; row < truth.length; row++) {
    // A missing score that counts as an error is infinite on the wrong side. It says nothing about the label.
    const isMissing = sign * values[row] === (truth[row] === POSITIVE ? -Infinity : Infinity);
    labels[row] = truth[row] === LEFT_OUT || isMissing ? -1 : truth[row];
    if (!model.unit && labels[row] >= 0 && !isProbabilityRange(values[row], values[row])) return undefined;
  }
  return suspectsOf(labels, 2, (side) => sideProbabilities(model, side), counts);
}

/** Each row's probability of being on one side. The scores must be probabilities, or have a `unit`. */
export function sideProbabilities({ scores: { values, sign }, unit }: BinaryModel, side: number): Float64Array {
  const rises = (side === NEGATIVE ? -sign : sign) === 1;
  if (unit === 'log-odds') return values.map((logOdds) => 1 / (1 + Math.exp(rises ? -logOdds : logOdds)));
  if (rises && !unit) return values;
  const total = unit === 'percent' ? 100 : 1;
  const probabilities = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++)
    probabilities[row] = (rises ? values[row] : total - values[row]) / total;
  return probabilities;
}
