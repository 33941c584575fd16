import type { Counts } from './counts';
import { roundTo, shortestBetween, type FloatType } from './floats';
import { firstAtLeast, sortedSides, type SortedSides } from './sort';

/** A row's class in a binary problem. Rows that are left out stay in the arrays, so an index is always a file row. */
export const NEGATIVE = 0;
export const POSITIVE = 1;
export const LEFT_OUT = 2;

/** One model's score for each row. */
export interface Scores {
  readonly values: Float64Array;
  /** -1 where lower scores mean positive. */
  readonly sign: 1 | -1;
  readonly type: FloatType;
}

/**
 * A binary problem with its rows sorted, from which every curve and area is computed. It holds signed scores: each
 * score times `sign`, so that a higher signed score always means positive.
 */
export interface SortedScores {
  readonly positives: Side;
  readonly negatives: Side;
  readonly sign: 1 | -1;
  readonly type: FloatType;
}

export interface Side {
  /** Ascending. */
  readonly signedScores: Float64Array;
  /** With weights, entry i is the weight of the rows from i on. It has one more entry than `signedScores`. */
  readonly weightFrom: Float64Array | undefined;
  /** It includes any positives that have no score, such as spans that were never predicted. */
  readonly total: number;
}

/** Sorts a copy of the scores: 8 bytes a row, or 16 with weights. Rows of weight 0 must already be left out. */
export function sortScores(
  truth: Uint8Array,
  scores: Scores,
  weights?: Float64Array,
  sorted?: SortedSides,
): SortedScores {
  const { values, sign, type } = scores;
  const sides = sorted ?? sortedSides({ scores: values, sides: truth, sign });
  const side = (wanted: number): Side => {
    const signedScores = sides[wanted];
    if (!weights) return { signedScores, weightFrom: undefined, total: signedScores.length };
    // A threshold never splits tied rows, so their total weight is stored on the first of them.
    const weightFrom = new Float64Array(signedScores.length + 1);
    for (let row = 0; row < truth.length; row++) {
      if (truth[row] === wanted) weightFrom[firstAtLeast(signedScores, sign * values[row])] += weights[row];
    }
    for (let i = signedScores.length - 1; i >= 0; i--) weightFrom[i] += weightFrom[i + 1];
    return { signedScores, weightFrom, total: weightFrom[0] };
  };
  return { positives: side(POSITIVE), negatives: side(NEGATIVE), sign, type };
}

/** The lowest signed score that a threshold flags. */
export function signedThreshold({ sign, type }: Pick<Scores, 'sign' | 'type'>, threshold: number): number {
  return sign * roundTo(type, threshold);
}

export function countsAt(sorted: SortedScores, threshold: number): Counts {
  return countsAtSignedScore(sorted, signedThreshold(sorted, threshold));
}

export function countsAtSignedScore({ positives, negatives }: SortedScores, signedScore: number): Counts {
  const tp = weightFrom(positives, firstAtLeast(positives.signedScores, signedScore));
  const fp = weightFrom(negatives, firstAtLeast(negatives.signedScores, signedScore));
  return { tp, fp, fn: positives.total - tp, tn: negatives.total - fp };
}

/** The weight of a side's rows from an index on. The index must not fall inside a tie. */
export function weightFrom(side: Side, index: number): number {
  return side.weightFrom ? side.weightFrom[index] : side.signedScores.length - index;
}

/** The shortest decimal threshold that flags exactly the rows at `signedScore` and above. */
export function thresholdFor(sorted: SortedScores, signedScore: number): number {
  const lowestFlagged = signedScoreAtLeast(sorted, signedScore) ?? Infinity;
  const highestPassed = signedScoreBelow(sorted, signedScore);
  if (highestPassed === undefined && lowestFlagged === -Infinity) return sorted.sign * -Infinity;
  return sorted.sign * shortestBetween(highestPassed ?? -Infinity, lowestFlagged, sorted.type) + 0;
}

/** The threshold of the next operating point toward higher (1) or lower (-1) scores. At either end it is unchanged. */
export function stepThreshold(sorted: SortedScores, threshold: number, toward: 1 | -1): number {
  const signedScore = signedThreshold(sorted, threshold);
  if (toward !== sorted.sign) {
    const next = signedScoreBelow(sorted, signedScore);
    return next === undefined ? threshold : thresholdFor(sorted, next);
  }
  const lowestFlagged = signedScoreAtLeast(sorted, signedScore);
  if (lowestFlagged === undefined || lowestFlagged === Infinity) return threshold;
  return thresholdFor(sorted, nextUp(lowestFlagged));
}

export function highestSignedScore(sorted: SortedScores): number {
  return Math.max(sorted.positives.signedScores.at(-1) ?? -Infinity, sorted.negatives.signedScores.at(-1) ?? -Infinity);
}

/** The lowest and the highest score, as the file has them. */
export function scoreRange(sorted: SortedScores): readonly [number, number] {
  const ends = [sorted.positives, sorted.negatives]
    .filter(({ signedScores }) => signedScores.length > 0)
    .flatMap(({ signedScores }) => [signedScores[0], signedScores[signedScores.length - 1]])
    .map((signedScore) => sorted.sign * signedScore + 0);
  return [Math.min(...ends), Math.max(...ends)];
}

/** Whether scores in this range are probabilities, allowing a little rounding past 0 and 1. */
export function isProbabilityRange(low: number, high: number): boolean {
  return low >= -0.001 && high <= 1.001;
}

/** The smallest double above `value`. */
export function nextUp(value: number): number {
  if (value === Infinity) return value;
  const double = Float64Array.of(value + 0);
  new BigInt64Array(double.buffer)[0] += value < 0 ? -1n : 1n;
  return double[0];
}

function signedScoreAtLeast(sorted: SortedScores, signedScore: number): number | undefined {
  const found = nearby(sorted, signedScore, 0);
  return found.length > 0 ? Math.min(...found) : undefined;
}

export function signedScoreBelow(sorted: SortedScores, signedScore: number): number | undefined {
  const found = nearby(sorted, signedScore, -1);
  return found.length > 0 ? Math.max(...found) : undefined;
}

function nearby({ positives, negatives }: SortedScores, signedScore: number, offset: number): number[] {
  return [positives, negatives].flatMap(({ signedScores }) => {
    const index = firstAtLeast(signedScores, signedScore) + offset;
    return index >= 0 && index < signedScores.length ? [signedScores[index]] : [];
  });
}
