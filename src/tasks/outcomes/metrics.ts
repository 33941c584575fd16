import type { RowWeights } from '../../core/compare/bootstrap';
import { Z_95, zForTail } from '../../core/distributions';
import { groupedInterval, type Groups } from '../../core/groups';
import { weightedShare } from '../../core/weighted-share';
import { wilson, type Interval } from '../../core/wilson';
import type { VerdictCounts } from '../../shared/pass-rates';
import { creditAt, type OutcomesModel } from './data';

/** How the rows were drawn. */
export interface Draw {
  readonly weights: RowWeights | undefined;
  readonly groups: Groups | undefined;
}

export interface Share {
  readonly value: number;
  readonly interval: Interval;
  /** The effective number of rows, or the number of groups. */
  readonly size: number;
}

/**
 * The mean credit, with Wilson's interval, which misses with the chance `alpha`. Partial credits vary less than passes
 * and failures with the same mean, so the interval is on the safe side for them.
 */
export function meanCredit(
  creditOf: (row: number) => number,
  rows: Int32Array,
  { weights, groups }: Draw,
  alpha = 0.05,
): Share {
  const found = weightedShare(creditOf, rows, weights, groups);
  const { share: value, size } = found;
  if ('groups' in found) return { value, interval: groupedInterval(found, alpha), size: found.groups };
  return { value, interval: wilson(value, size, alpha === 0.05 ? Z_95 : zForTail(alpha)), size };
}

/** `counts` has the number of rows that each line stands for. */
export function verdictCounts(model: OutcomesModel, rows: Int32Array, counts: Float64Array | undefined): VerdictCounts {
  const totals = { passed: 0, partial: 0, failed: 0 };
  for (const row of rows) {
    const credit = creditAt(model, row);
    totals[credit === 1 ? 'passed' : credit > 0 ? 'partial' : 'failed'] += counts ? counts[row] : 1;
  }
  return totals;
}

/** The shares of the examples that pass at least once, and every time. An example has the weight of its first try. */
export function sharesOfExamples(
  model: OutcomesModel,
  rows: Int32Array,
  { of, count }: Groups,
  weights: RowWeights | undefined,
): Record<'anyTry' | 'everyTry', Share> {
  const [tries, passes] = [0, 1].map(() => new Int32Array(count));
  const firstTries = rows.filter((row) => {
    if (creditAt(model, row) === 1) passes[of[row]]++;
    return tries[of[row]]++ === 0;
  });
  const shareOf = (holds: (example: number) => boolean) =>
    meanCredit((row) => Number(holds(of[row])), firstTries, { weights, groups: undefined });
  return {
    anyTry: shareOf((example) => passes[example] > 0),
    everyTry: shareOf((example) => passes[example] === tries[example]),
  };
}
