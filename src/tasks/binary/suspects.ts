import { BLOCK_ROWS, inBlocks } from '../../core/blocks';
import { suspectsOf, type Suspects } from '../../core/confident-learning';
import { probabilitiesOf } from '../../core/score-units';
import { isProbabilityRange, LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { BinaryModel } from './data';

/**
 * The suspect labels of a binary problem, whose classes are `NEGATIVE` and `POSITIVE`; `undefined` if the model has no
 * probabilities. The model's threshold plays no part: it reflects the costs of errors, and not which label is likelier.
 */
export function binarySuspects(truth: Uint8Array, model: BinaryModel, counts?: Float64Array): Suspects | undefined {
  const { kind, unit } = model;
  if (kind !== 'score' && !unit) return undefined;
  const { values, sign } = model.scores;
  const labels = new Int32Array(truth);
  let improbable = 0;
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      // A missing score that counts as an error is infinite on the wrong side. It says nothing about the label.
      const isMissing = sign * values[row] === (truth[row] === POSITIVE ? -Infinity : Infinity);
      if (truth[row] === LEFT_OUT || isMissing) labels[row] = -1;
      else if (!isProbabilityRange(values[row], values[row])) improbable++;
    }
  });
  if (!unit && improbable > 0) return undefined;
  const reused = [new Float64Array(BLOCK_ROWS), new Float64Array(BLOCK_ROWS)];
  const bySide = (from: number, to: number) =>
    [-sign, sign].map((toward, side) => probabilitiesOf(values.subarray(from, to), toward, unit, reused[side]));
  return suspectsOf(labels, 2, bySide, counts);
}
