import type { Counts } from './counts';
import { roundTo, shortestBetween, type FloatType } from './floats';
import { firstAtLeast, sortedSides, type SortedSides } from './sort';

/** What a row is in a binary problem. A row left out keeps its place, so that an index is always a row of the file. */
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
 * A binary problem with its rows sorted, from which every curve and area is read.
 * It holds levels: scores times `sign`, so that a higher level always means positive.
 */
export interface Ranking {
  readonly positives: Side;
  readonly negatives: Side;
  readonly sign: 1 | -1;
  readonly type: FloatType;
}

export interface Side {
  /** Ascending. */
  readonly levels: Float64Array;
  /** With weights, entry i is the weight of the rows from i on. It has one more entry than `levels`. */
  readonly weightFrom: Float64Array | undefined;
  readonly total: number;
}

/** Sorts a copy of the scores: 8 bytes a row, or 16 with weights. Rows of weight 0 must already be left out. */
export function rank(truth: Uint8Array, scores: Scores, weights?: Float64Array, sorted?: SortedSides): Ranking {
  const { values, sign, type } = scores;
  const sides = sorted ?? sortedSides({ scores: values, sides: truth, sign });
  const side = (wanted: number): Side => {
    const levels = sides[wanted];
    if (!weights) return { levels, weightFrom: undefined, total: levels.length };
    // Tied rows are never split, so the first of a tie can carry the weight of all.
    const weightFrom = new Float64Array(levels.length + 1);
    for (let row = 0; row < truth.length; row++) {
      if (truth[row] === wanted) weightFrom[firstAtLeast(levels, sign * values[row])] += weights[row];
    }
    for (let i = levels.length - 1; i >= 0; i--) weightFrom[i] += weightFrom[i + 1];
    return { levels, weightFrom, total: weightFrom[0] };
  };
  return { positives: side(POSITIVE), negatives: side(NEGATIVE), sign, type };
}

/** The lowest level that a threshold flags. */
export function levelOf({ sign, type }: Pick<Scores, 'sign' | 'type'>, threshold: number): number {
  return sign * roundTo(type, threshold);
}

export function countsAt(ranking: Ranking, threshold: number): Counts {
  return countsFromLevel(ranking, levelOf(ranking, threshold));
}

export function countsFromLevel({ positives, negatives }: Ranking, level: number): Counts {
  const tp = weightFrom(positives, firstAtLeast(positives.levels, level));
  const fp = weightFrom(negatives, firstAtLeast(negatives.levels, level));
  return { tp, fp, fn: positives.total - tp, tn: negatives.total - fp };
}

/** The weight of a side's rows from an index on. The index must not fall inside a tie. */
export function weightFrom(side: Side, index: number): number {
  return side.weightFrom ? side.weightFrom[index] : side.levels.length - index;
}

/** The shortest decimal threshold that flags exactly the rows at `level` and above. */
export function thresholdFor(ranking: Ranking, level: number): number {
  const lowestFlagged = levelAtLeast(ranking, level) ?? Infinity;
  const highestPassed = levelBelow(ranking, level);
  if (highestPassed === undefined && lowestFlagged === -Infinity) return ranking.sign * -Infinity;
  return ranking.sign * shortestBetween(highestPassed ?? -Infinity, lowestFlagged, ranking.type) + 0;
}

/** The threshold of the next operating point toward higher (1) or lower (-1) scores; the same one at either end. */
export function stepThreshold(ranking: Ranking, threshold: number, toward: 1 | -1): number {
  const level = levelOf(ranking, threshold);
  if (toward !== ranking.sign) {
    const next = levelBelow(ranking, level);
    return next === undefined ? threshold : thresholdFor(ranking, next);
  }
  const lowestFlagged = levelAtLeast(ranking, level);
  if (lowestFlagged === undefined || lowestFlagged === Infinity) return threshold;
  return thresholdFor(ranking, nextUp(lowestFlagged));
}

export function highestLevel(ranking: Ranking): number {
  return Math.max(ranking.positives.levels.at(-1) ?? -Infinity, ranking.negatives.levels.at(-1) ?? -Infinity);
}

/** The lowest and the highest score, as the file has them. */
export function scoreRange(ranking: Ranking): readonly [number, number] {
  const ends = [ranking.positives, ranking.negatives]
    .filter(({ levels }) => levels.length > 0)
    .flatMap(({ levels }) => [levels[0], levels[levels.length - 1]])
    .map((level) => ranking.sign * level + 0);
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

function levelAtLeast(ranking: Ranking, level: number): number | undefined {
  const found = neighbours(ranking, level, 0);
  return found.length > 0 ? Math.min(...found) : undefined;
}

export function levelBelow(ranking: Ranking, level: number): number | undefined {
  const found = neighbours(ranking, level, -1);
  return found.length > 0 ? Math.max(...found) : undefined;
}

function neighbours({ positives, negatives }: Ranking, level: number, offset: number): number[] {
  return [positives, negatives].flatMap(({ levels }) => {
    const index = firstAtLeast(levels, level) + offset;
    return index >= 0 && index < levels.length ? [levels[index]] : [];
  });
}
