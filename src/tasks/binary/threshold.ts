import { sumOf } from '../../core/counts';
import { bestFSignedScore } from '../../core/curve';
import { isRare } from '../../core/rare';
import { firstAtLeast } from '../../core/sort';
import {
  LEFT_OUT,
  nextUp,
  scoreRange,
  signedThreshold,
  thresholdFor,
  type SortedScores,
} from '../../core/sorted-scores';
import { hasRole } from '../../infer/vocabulary';
import type { Threshold } from '../threshold';
import type { BinaryData } from './data';

/** The default threshold, used when no threshold or goal is set. */
export function startingThreshold(data: BinaryData, model: number, sorted: SortedScores): Threshold {
  const [low, high] = scoreRange(sorted);
  const isMargin = data.models[model].kind === 'margin';
  const isProbability = !isMargin && oddScores(data.models[model].name, sorted) !== undefined;
  const reproducing = reproducingThreshold(data, model, sorted, isProbability ? [0.5, 0] : [0, 0.5]);
  if (reproducing !== undefined) return { value: reproducing, source: 'predicted-labels' };
  if (isProbability) return { value: 0.5, source: 'probability' };
  if (isMargin || (low < 0 && high > 0)) return { value: 0, source: 'margin' };
  return { value: thresholdFor(sorted, bestFSignedScore(sorted, 1)), source: 'best-f1' };
}

/**
 * The finite scores outside 0 to 1, if the others are probabilities; else `undefined`. They must be rare, or all be one
 * value, such as the -1 that marks a failure. Unless the column is named as a score, they must also be whole numbers.
 */
export function oddScores(name: string, { positives, negatives, sign }: SortedScores): Float64Array | undefined {
  const sides = [positives, negatives].map(({ signedScores }) =>
    signedScores.subarray(firstAtLeast(signedScores, -Number.MAX_VALUE), firstAtLeast(signedScores, Infinity)),
  );
  const [low, high] = sign === 1 ? [-0.001, 1.001] : [-1.001, 0.001];
  const outside = sides.flatMap((side) => [
    side.subarray(0, firstAtLeast(side, low)),
    side.subarray(firstAtLeast(side, nextUp(high))),
  ]);
  const [count, total] = [outside, sides].map((parts) => sumOf(parts.map(({ length }) => length)));
  const ends = new Set(outside.flatMap((part) => (part.length > 0 ? [part[0], part[part.length - 1]] : [])));
  const hasFractions = sides.some(
    (side) => firstAtLeast(side, sign === 1 ? 1 : 0) > firstAtLeast(side, nextUp(sign === 1 ? 0 : -1)),
  );
  const isMark = ends.size === 1 && count < total / 2 && total >= 20;
  if (
    count > 0 &&
    !(
      hasFractions &&
      (hasRole(name, 'score', 'predicted') || [...ends].every(Number.isInteger)) &&
      (isMark || isRare(count, total))
    )
  )
    return undefined;
  return Float64Array.from(
    outside.flatMap((part) => [...part]),
    (signedScore) => sign * signedScore,
  );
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
    if (truth[row] === LEFT_OUT || reference[row] === LEFT_OUT || Math.abs(values[row]) === Infinity) continue;
    if (reference[row] === 1) lowestFlagged = Math.min(lowestFlagged, sign * values[row]);
    else highestPassed = Math.max(highestPassed, sign * values[row]);
  }
  if (lowestFlagged <= highestPassed || (lowestFlagged === Infinity && highestPassed === -Infinity)) return undefined;
  const fits = (threshold: number) =>
    signedThreshold(sorted, threshold) > highestPassed && signedThreshold(sorted, threshold) <= lowestFlagged;
  return preferred.find(fits) ?? thresholdFor(sorted, lowestFlagged);
}
