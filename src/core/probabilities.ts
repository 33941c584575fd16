import { BLOCK_ROWS, inBlocks } from './blocks';
import type { Frontier } from './compare/dominance';
import { sumOf } from './counts';
import type { FloatType } from './floats';
import { firstAtLeast } from './sort';
import { countsAtSignedScore, type Side, type SortedScores } from './sorted-scores';
import { wilson, type Interval } from './wilson';

// Metrics that treat a score as the probability of the positive class. If lower scores mean positive, the probability
// is 1 minus the score.

export interface ScoreMeans {
  readonly logLoss: number;
  readonly brier: number;
  /** The weighted mean of the scores as they are written, whatever their scale; `null` if it is not finite. */
  readonly meanScore: number | null;
}

export interface CalibrationBin {
  /** The mean probability, and the share of the rows that are in fact positive. */
  readonly predicted: number;
  readonly observed: number;
  readonly interval: Interval;
}

/** scikit-learn clips probabilities this far from 0 and 1. */
const EPSILON: Readonly<Record<FloatType, number>> = { float64: 2 ** -52, float32: 2 ** -23, float16: 2 ** -10 };

/** One pass gives all three. The losses mean nothing unless the scores are probabilities. */
export function scoreMeansOf({ positives, negatives, sign, type }: SortedScores): ScoreMeans {
  const offset = sign === 1 ? 0 : 1;
  const ofPositives = sumsOf(positives, offset, 1, EPSILON[type]);
  const ofNegatives = sumsOf(negatives, 1 - offset, -1, EPSILON[type]);
  const meanOf = (name: keyof Sums) => (ofPositives[name] + ofNegatives[name]) / (positives.total + negatives.total);
  const meanScore = sign * meanOf('signedScore');
  return {
    logLoss: meanOf('logLoss'),
    brier: meanOf('brier'),
    meanScore: Number.isFinite(meanScore) ? meanScore : null,
  };
}

/** The lowest Brier score of any probabilities that keep the order of the scores, found by isotonic regression. */
export function recalibratedBrier({ tp, fp }: Frontier, { positives, negatives }: SortedScores): number {
  const pools: { hits: number; size: number }[] = [];
  for (let step = 0; step < tp.length; step++) {
    let hits = tp[step] - (step > 0 ? tp[step - 1] : 0);
    let size = hits + fp[step] - (step > 0 ? fp[step - 1] : 0);
    for (let last = pools.at(-1); last && last.hits * size <= hits * last.size; last = pools.at(-1)) {
      hits += last.hits;
      size += last.size;
      pools.pop();
    }
    if (size > 0) pools.push({ hits, size });
  }
  // The negatives below the last positive get a probability of 0, and add nothing.
  return sumOf(pools.map(({ hits, size }) => hits * (1 - hits / size))) / (positives.total + negatives.total);
}

/**
 * Bins of equal weight. Their number is about the cube root of `rows`, and at most 20. A tie is never split, so there
 * may be fewer.
 */
export function calibrationOf(sorted: SortedScores, rows: number): CalibrationBin[] {
  const sides = [sorted.positives, sorted.negatives];
  const total = sorted.positives.total + sorted.negatives.total;
  const count = Math.max(1, Math.min(20, Math.round(Math.cbrt(rows))));
  const offset = sorted.sign === 1 ? 0 : 1;
  // With rare positives, bins of equal size would put all high scores into one. They then shrink towards the top, where
  // the first holds half as many rows as there are positives.
  const prevalence = sorted.positives.total / total;
  const power = prevalence > 0 && count > 1 ? Math.max(1, Math.log(prevalence / 2) / -Math.log(count)) : 1;
  const warp = prevalence < 0.1 ? power : 1;
  const bins: CalibrationBin[] = [];
  let ends = sides.map(({ signedScores }) => signedScores.length);
  for (let above = { tp: 0, fp: 0 }, next = 1; ends.some((end) => end > 0);) {
    const least = total * (next / count) ** warp * (1 - 1e-12);
    const signedScore = Math.max(...sides.map(({ signedScores }) => highestFlagging(sorted, signedScores, least)));
    const { tp, fp } = countsAtSignedScore(sorted, signedScore);
    if (tp + fp < least) break;
    const starts = sides.map(({ signedScores }) => firstAtLeast(signedScores, signedScore));
    const [ofPositives, ofNegatives] = sides.map((side, index) =>
      sumProbabilities(side, starts[index], ends[index], offset),
    );
    const weight = tp + fp - (above.tp + above.fp);
    const observed = (tp - above.tp) / weight;
    bins.push({
      predicted: (ofPositives + ofNegatives) / weight,
      observed,
      interval: wilson(observed, (weight * rows) / total),
    });
    [above, ends] = [{ tp, fp }, starts];
    next = Math.floor(((tp + fp) / total) ** (1 / warp) * count + 1e-9) + 1;
  }
  return bins.reverse();
}

/** The highest of these signed scores that flags a weight of at least `least`; -Infinity if none does. */
function highestFlagging(sorted: SortedScores, signedScores: Float64Array, least: number): number {
  let enough = -1;
  for (let tooFew = signedScores.length; tooFew - enough > 1;) {
    const middle = (enough + tooFew) >>> 1;
    const { tp, fp } = countsAtSignedScore(sorted, signedScores[middle]);
    if (tp + fp >= least) enough = middle;
    else tooFew = middle;
  }
  return enough < 0 ? -Infinity : signedScores[enough];
}

/** The weighted sum of the probabilities of a side's rows from `start` up to `end`. */
function sumProbabilities({ signedScores, weightFrom }: Side, start: number, end: number, offset: number): number {
  let sum = 0;
  inBlocks(end - start, (from, to) => {
    sum += sumBlock(signedScores.subarray(start + from, start + to), weightFrom?.subarray(start + from), offset);
  });
  return sum;
}

function sumBlock(signedScores: Float64Array, weightFrom: Float64Array | undefined, offset: number): number {
  let sum = 0;
  for (let row = 0; row < signedScores.length; row++) {
    const probability = clamped(offset + signedScores[row], 0, 1);
    sum += weightFrom ? (weightFrom[row] - weightFrom[row + 1]) * probability : probability;
  }
  return sum;
}

/**
 * Probabilities are multiplied into `product`, so that many rows need only one logarithm. The product is moved into
 * `logLoss` long before it could underflow.
 */
type Sums = Record<'logLoss' | 'brier' | 'product' | 'signedScore', number>;
const MIN_PRODUCT = 1e-250;
/** A long tie is passed this many rows at a time. */
const STRIDE = 64;

/** `offset + slope × signedScore` is the probability given to the side's own class. */
function sumsOf(side: Side, offset: number, slope: number, epsilon: number): Sums {
  const { signedScores } = side;
  const sums: Sums = { logLoss: 0, brier: 0, product: 1, signedScore: 0 };
  // A tie is one term, so that counted rows and repeated rows give the very same sums.
  for (let start = 0, end = 1; start < signedScores.length; start = end++) {
    const signedScore = signedScores[start];
    while (end + STRIDE < signedScores.length && signedScores[end + STRIDE] === signedScore) end += STRIDE;
    while (end < signedScores.length && signedScores[end] === signedScore) end++;
    const weight = side.weightFrom ? side.weightFrom[start] - side.weightFrom[end] : end - start;
    const probability = clamped(offset + slope * signedScore, 0, 1);
    const clipped = clamped(probability, epsilon, 1 - epsilon);
    sums.signedScore += signedScore * weight;
    sums.brier += weight * (1 - probability) * (1 - probability);
    if (weight !== 1) {
      sums.logLoss -= weight * Math.log(clipped);
    } else if ((sums.product *= clipped) < MIN_PRODUCT) {
      sums.logLoss -= Math.log(sums.product);
      sums.product = 1;
    } else if (!side.weightFrom) {
      end = addUntiedRows(sums, signedScores, end, offset, slope, epsilon);
    }
  }
  return { ...sums, logLoss: sums.logLoss - Math.log(sums.product), product: 1 };
}

/**
 * A fast path for `sumsOf`, three times as fast. It stops at a tie or when the product gets too small, and returns the
 * row where it stopped.
 */
function addUntiedRows(
  sums: Sums,
  signedScores: Float64Array,
  from: number,
  offset: number,
  slope: number,
  epsilon: number,
) {
  const to = Math.min(signedScores.length - 1, from + BLOCK_ROWS);
  let { brier, product, signedScore } = sums;
  let row = from;
  for (; row < to; row++) {
    const score = signedScores[row];
    const probability = clamped(offset + slope * score, 0, 1);
    const next = product * clamped(probability, epsilon, 1 - epsilon);
    if (score === signedScores[row + 1] || next < MIN_PRODUCT) break;
    signedScore += score;
    brier += (1 - probability) * (1 - probability);
    product = next;
  }
  sums.signedScore = signedScore;
  sums.brier = brier;
  sums.product = product;
  return row;
}

/** Quicker than `Math.min` and `Math.max`, which must look out for NaN and the sign of zero. */
function clamped(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}
