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
  /** The goal that applies. If it is out of reach, `value` is the starting threshold. */
  readonly goal?: GoalResult;
}

/** The default threshold, used when no threshold or goal is set. */
export function startingThreshold(data: BinaryData, model: number, sorted: SortedScores): Threshold {
  const [low, high] = scoreRange(sorted);
  const isMargin = data.models[model].kind === 'margin';
  const isProbability = !isMargin && isProbabilityRange(low, high);
  const own = reproducingThreshold(data, model, sorted, isProbability ? [0.5, 0] : [0, 0.5]);
  if (own !== undefined) return { value: own, source: 'predicted-labels' };
  if (isProbability) return { value: 0.5, source: 'probability' };
  if (isMargin || (low < 0 && high > 0)) return { value: 0, source: 'margin' };
  return { value: thresholdFor(sorted, bestFSignedScore(sorted, 1)), source: 'best-f1' };
}

/** A threshold that reproduces the file's predicted labels exactly, if there is one. It tries `preferred` first. */
function reproducingThreshold(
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
