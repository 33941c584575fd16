import type { Groups } from '../groups';
import { gather } from '../partition';

/** How badly a model does on each row. Rows are numbered from 0, and all of them count. */
export interface Losses {
  /** From 0 for a right row to 1 for a wrong one. A change is the candidate's loss less the base's. */
  readonly values: Float64Array;
  readonly areChanges: boolean;
  /** Rows of one stratum are expected to do equally well. At first these are the true classes. */
  readonly strata: Groups;
  /** How many rows each line stands for, and the weight of one such row. */
  readonly counts?: Float64Array;
  readonly weights?: Float64Array;
  readonly groups?: Groups;
}

export function lossesAt({ values, areChanges, strata, counts, weights, groups }: Losses, rows: Int32Array): Losses {
  return {
    values: gather(values, rows, Float64Array),
    areChanges,
    strata: { of: gather(strata.of, rows, Int32Array), count: strata.count },
    counts: counts && gather(counts, rows, Float64Array),
    weights: weights && gather(weights, rows, Float64Array),
    groups: groups && { of: gather(groups.of, rows, Int32Array), count: groups.count },
  };
}

/** Gives the rows of a slice strata of their own, so that its weakness is expected from then on. */
export function allowingFor(losses: Losses, rows: Int32Array): Losses {
  const { of, count } = losses.strata;
  const split = of.slice();
  for (let i = 0; i < rows.length; i++) split[rows[i]] += count;
  return { ...losses, strata: { of: split, count: 2 * count } };
}

// A set of rows is tested by five sums, which lie side by side in an array at these offsets.
export const ROWS = 0;
/** The weighted loss beyond the expected one. */
export const EXCESS = 1;
/** The variance that the excess would have in rows drawn at random from the same strata, and a bound on its skew. */
export const VARIANCE = 2;
export const SKEW = 3;
/** The squares of the rows' own excesses. */
export const SQUARES = 4;
export const SUMS = 5;

/** What each row's stratum leads one to expect of it. */
export class Expectation {
  /** The variance of all rows together. */
  readonly variance: number;
  private readonly means: Float64Array;
  private readonly variances: Float64Array;
  private readonly skews: Float64Array;

  constructor(readonly losses: Losses) {
    const { values, strata, counts, weights } = losses;
    const [lost, total, squared, second, upSquares, upCubes] = Array.from(
      { length: 6 },
      () => new Float64Array(strata.count),
    );
    for (let row = 0; row < values.length; row++) {
      const weight = (counts ? counts[row] : 1) * (weights ? weights[row] : 1);
      lost[strata.of[row]] += weight * values[row];
      total[strata.of[row]] += weight;
    }
    // A slice that merely gains less than the others has not got worse, so no gain is expected.
    const means = lost.map((sum, stratum) => Math.max(0, sum / total[stratum] || 0));
    for (let row = 0; row < values.length; row++) {
      const stratum = strata.of[row];
      const count = counts ? counts[row] : 1;
      const weight = weights ? weights[row] : 1;
      const excess = weight * (values[row] - means[stratum]);
      squared[stratum] += count * weight * weight;
      second[stratum] += count * excess * excess;
      const up = Math.max(0, values[row] - means[stratum]);
      upSquares[stratum] += count * up * up;
      upCubes[stratum] += count * up * up * up;
    }
    this.means = means;
    this.variances = second.map((sum, stratum) => sum / squared[stratum] || 0);
    // Only steps upward make a large excess likely, so the skew is theirs alone. That errs on the safe side.
    this.skews = this.variances.map((variance, stratum) => (variance * upCubes[stratum]) / upSquares[stratum] || 0);
    this.variance = second.reduce((sum, value) => sum + value, 0);
  }

  expectedAt(row: number): number {
    return this.means[this.losses.strata.of[row]];
  }

  /** Adds one row to the sums that start at `at`. */
  add(sums: Float64Array, at: number, row: number): void {
    const { values, strata, counts, weights } = this.losses;
    const stratum = strata.of[row];
    const count = counts ? counts[row] : 1;
    const weight = weights ? weights[row] : 1;
    const excess = weight * (values[row] - this.means[stratum]);
    sums[at + ROWS] += count;
    sums[at + EXCESS] += count * excess;
    sums[at + VARIANCE] += count * weight * weight * this.variances[stratum];
    sums[at + SKEW] += count * weight * weight * weight * this.skews[stratum];
    sums[at + SQUARES] += count * excess * excess;
  }

  /** The sums of each row alone, one row after another. */
  sumsByRow(): Float64Array {
    const { length } = this.losses.values;
    const sums = new Float64Array(length * SUMS);
    for (let row = 0; row < length; row++) this.add(sums, row * SUMS, row);
    return sums;
  }

  sumsOf(rows: Int32Array): Float64Array {
    const sums = new Float64Array(SUMS);
    for (let i = 0; i < rows.length; i++) this.add(sums, 0, rows[i]);
    return sums;
  }

  /** How unlikely the excess of independent rows is, as a normal deviate. It is 0 where there is no excess. */
  deviate(sums: Float64Array, at = 0): number {
    const [excess, variance] = [sums[at + EXCESS], sums[at + VARIANCE]];
    if (excess <= 1e-9 || variance <= 0) return 0;
    // Two models may disagree more often in some slice, in both directions. Its own squares allow for that.
    if (this.losses.areChanges) return excess / Math.sqrt(Math.max(variance, sums[at + SQUARES]));
    const deviate = skewedDeviate(excess, this.withinFile(variance), sums[at + SKEW] / variance);
    // A few heavy rows must not make a finding by themselves.
    return this.losses.weights
      ? Math.min(deviate, excess / Math.sqrt(this.withinFile(sums[at + SQUARES], variance)))
      : deviate;
  }

  /** The expectation comes from the same rows, so a large part of the file varies less around it. */
  withinFile(variance: number, ofRows = variance): number {
    return variance * Math.max(0.1, 1 - ofRows / this.variance);
  }
}

/**
 * Treats a sum as a Poisson count of steps of one size, which is the ratio of its third cumulant to its variance. With
 * rare errors a normal curve would make its far tail many times too thin.
 */
export function skewedDeviate(excess: number, variance: number, step: number): number {
  if (step * excess < 1e-4 * variance) return excess / Math.sqrt(variance);
  const mean = variance / (step * step);
  const count = mean + excess / step - 0.5;
  return count > mean ? Math.sqrt(Math.max(0, 2 * (count * Math.log(count / mean) - (count - mean)))) : 0;
}
