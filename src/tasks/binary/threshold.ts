import { bestFSignedScore } from '../../core/curve';
import {
  isProbabilityRange,
  LEFT_OUT,
  scoreRange,
  signedThreshold,
  thresholdFor,
  type SortedScores,
} from '../../core/sorted-scores';
import type { GoalResult, ThresholdSource } from '../../shared/result';
import type { BinaryData } from './data';

export interface Threshold {
  readonly value: number;
  readonly source: ThresholdSource;
  /** The goal in force. One that is out of reach leaves the starting threshold in place. */
  readonly goal?: GoalResult;
}

/** The threshold where nobody has set one. */
export function startingThreshold(data: BinaryData, model: number, sorted: SortedScores): Threshold {
  const [low, high] = scoreRange(sorted);
  const isMargin = data.models[model].kind === 'margin';
  const isProbability = !isMargin && isProbabilityRange(low, high);
  const own = reproducing(data, model, sorted, isProbability ? [0.5, 0] : [0, 0.5]);
  if (own !== undefined) return { value: own, source: 'predicted-labels' };
  if (isProbability) return { value: 0.5, source: 'probability' };
  if (isMargin || (low < 0 && high > 0)) return { value: 0, source: 'margin' };
  return { value: thresholdFor(sorted, bestFSignedScore(sorted, 1)), source: 'best-f1' };
}

/** A threshold that flags exactly the rows that the file's predicted labels do; one of `preferred` if it can be. */
function reproducing(
  { truth, reference, models }: BinaryData,
  model: number,
  sorted: SortedScores,
  preferred: readonly number[],
) {
  if (!reference) return undefined;
  const { values, sign } = models[model].scores;
  let lowestFlagged = Infinity;
  let highestPassed = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (truth[row] === LEFT_OUT || reference[row] === LEFT_OUT) continue;
    if (reference[row] === 1) lowestFlagged = Math.min(lowestFlagged, sign * values[row]);
    else highestPassed = Math.max(highestPassed, sign * values[row]);
  }
  if (lowestFlagged <= highestPassed || (lowestFlagged === Infinity && highestPassed === -Infinity)) return undefined;
  const fits = (threshold: number) =>
    signedThreshold(sorted, threshold) > highestPassed && signedThreshold(sorted, threshold) <= lowestFlagged;
  return preferred.find(fits) ?? thresholdFor(sorted, lowestFlagged);
}
