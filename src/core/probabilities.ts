import { inBlocks } from './blocks';
import { forEachPoint } from './curve';
import type { FloatType } from './floats';
import { wilson, type Interval } from './intervals';
import type { Ranking, Side } from './ranking';

// Metrics that read a score as the probability of the positive class: 1 minus the score, where lower is positive.

export interface Losses {
  readonly logLoss: number;
  readonly brier: number;
}

export interface CalibrationBin {
  /** The mean probability, and the share of the rows that are in fact positive. */
  readonly predicted: number;
  readonly observed: number;
  readonly interval: Interval;
}

/** scikit-learn clips probabilities this far from 0 and 1. */
const EPSILON: Readonly<Record<FloatType, number>> = { float64: 2 ** -52, float32: 2 ** -23, float16: 2 ** -10 };

export function lossesOf({ positives, negatives, sign, type }: Ranking): Losses {
  const offset = sign === 1 ? 0 : 1;
  const own = sumLosses(positives, offset, 1, EPSILON[type]);
  const other = sumLosses(negatives, 1 - offset, -1, EPSILON[type]);
  const total = positives.total + negatives.total;
  return { logLoss: (own.logLoss + other.logLoss) / total, brier: (own.brier + other.brier) / total };
}

/** About the cube root of `rows` bins, at most 20, of equal weight. A tie is never split, so there may be fewer. */
export function calibrationOf(ranking: Ranking, rows: number): CalibrationBin[] {
  const total = ranking.positives.total + ranking.negatives.total;
  const count = Math.max(1, Math.min(20, Math.round(Math.cbrt(rows))));
  const bins: CalibrationBin[] = [];
  const bin = { sum: 0, startTp: 0, start: 0, end: 0, next: 1 };
  forEachPoint(ranking, (level, tp, fp) => {
    bin.sum += (tp + fp - bin.end) * Math.min(1, Math.max(0, ranking.sign === 1 ? level : 1 + level));
    bin.end = tp + fp;
    if (bin.end < ((total * bin.next) / count) * (1 - 1e-12)) return;
    const weight = bin.end - bin.start;
    const observed = (tp - bin.startTp) / weight;
    bins.push({ predicted: bin.sum / weight, observed, interval: wilson(observed, (weight * rows) / total) });
    Object.assign(bin, { sum: 0, startTp: tp, start: bin.end, next: Math.floor((bin.end / total) * count + 1e-9) + 1 });
  });
  return bins.reverse();
}

/** `offset + slope × level` is the probability given to the side's own class. */
function sumLosses(side: Side, offset: number, slope: number, epsilon: number): Losses {
  // One logarithm of a product serves many rows. The product is flushed long before it could underflow.
  const sums = { logLoss: 0, brier: 0, product: 1, next: 0 };
  inBlocks(side.levels.length, (_, to) => addLosses(sums, side, { offset, slope, epsilon }, to));
  return { logLoss: sums.logLoss - Math.log(sums.product), brier: sums.brier };
}

function addLosses(
  sums: Record<'logLoss' | 'brier' | 'product' | 'next', number>,
  { levels, weightFrom }: Side,
  { offset, slope, epsilon }: Record<'offset' | 'slope' | 'epsilon', number>,
  to: number,
): void {
  let start = sums.next;
  // A tie is one term, so that counted rows and repeated rows give the very same sums.
  for (let end = start + 1; start < to; start = end++) {
    const level = levels[start];
    while (end < levels.length && levels[end] === level) end++;
    const weight = weightFrom ? weightFrom[start] - weightFrom[end] : end - start;
    const own = Math.min(1, Math.max(0, offset + slope * level));
    const clipped = Math.min(1 - epsilon, Math.max(epsilon, own));
    sums.brier += weight * (1 - own) * (1 - own);
    if (weight !== 1) {
      sums.logLoss -= weight * Math.log(clipped);
    } else if ((sums.product *= clipped) < 1e-250) {
      sums.logLoss -= Math.log(sums.product);
      sums.product = 1;
    }
  }
  sums.next = start;
}
