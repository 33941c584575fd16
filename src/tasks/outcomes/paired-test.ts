import { cellsOf, type RowWeights, type Statistic } from '../../core/compare/bootstrap';
import { testDifference } from '../../core/compare/permutation';
import { isSmallSample } from '../../core/compare/small-sample';
import { sumOf } from '../../core/counts';
import { rowsWhere } from '../../core/partition';
import type { PairedMetric, RowResults } from '../paired-test';

/** Compares two pass rates by the mean gain in credit. `weights` are those of the candidate's file. */
export function passRateTest(weights: RowWeights | undefined): PairedMetric<RowResults> {
  return {
    basis: 'accuracy',
    shape: 'verdicts',
    *test({ partners, groups }, [base, candidate]) {
      const gainOf = (row: number) =>
        partners[row] < 0 ? undefined : candidate.partOf(row) - base.partOf(partners[row]);
      const cells = cellsOf(partners.length, gainOf, weights, groups);
      const changed = rowsWhere(partners.length, (row) => Boolean(gainOf(row)));
      const isSmall = changed.length > 0 && isSmallSample(changed, weights, groups);
      return {
        ...(yield* testDifference(cells, (gain) => -gain, meanGain, { isSmall, stepsPerDraw: cells.length })),
        delta: meanGain(cells.map(([gain]) => gain))(Float64Array.from(cells, ([, { weight }]) => weight)),
        identical: changed.length === 0 || undefined,
      };
    },
  };
}

function meanGain(gains: readonly number[]): Statistic {
  return (weights) => weights.reduce((sum, weight, cell) => sum + weight * gains[cell], 0) / sumOf(weights);
}
