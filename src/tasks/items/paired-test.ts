import { bootstrapInterval, cellsOf, type BootstrapCell, type YieldingWork } from '../../core/compare/bootstrap';
import { permutationP } from '../../core/compare/permutation';
import type { RowRatio } from '../../core/compare/sign-flip';
import { difference, type Metric } from '../../core/counts';
import { FEW_POSITIVES } from '../../core/intervals';
import { rowsWhere } from '../../core/partition';
import { countGroups } from '../../dataset/grouping';
import { verdictOf, type Comparison } from '../../shared/comparison';
import type { ResolvedOptions } from '../resolved-options';
import type { ModelPair, Pair, PairedMeasures, SharedRows } from '../task';

// Comparing two models on rows that hold several items: queries, sentences or images. Whole rows are resampled.

export interface ItemPairing {
  readonly basis: 'f1' | 'ndcg';
  readonly shape: 'queries' | 'sentences' | 'images';
  /** For each side, a number by row that is equal where the truths are. */
  readonly truths: Pair<Int32Array>;
  /** `side` is 0 for the base and 1 for the candidate. */
  sideAt(side: number, options: ResolvedOptions): ItemSide;
  areIdentical(baseRow: number, candidateRow: number): boolean;
}

export interface ItemSide extends RowRatio {
  readonly value: Metric;
  isRight(row: number): boolean;
}

export function itemPair(pairing: ItemPairing): ModelPair {
  const sidesAt = (options: Pair<ResolvedOptions>) => options.map((own, side) => pairing.sideAt(side, own));
  return {
    truthColumns: () => pairing.truths,
    unpairedDifferences(options) {
      const [base, candidate] = sidesAt(options);
      return differenceOf(pairing, difference(base.value, candidate.value));
    },
    onRows: (rows) => ({
      changes(options) {
        const [base, candidate] = sidesAt(options);
        return Int8Array.from(rows.partners, (partner, row) =>
          partner < 0 ? 0 : Number(candidate.isRight(row)) - Number(base.isRight(partner)),
        );
      },
      ratios(options) {
        const [base, candidate] = sidesAt(options);
        const { partners } = rows;
        return [
          { partOf: (row) => base.partOf(partners[row]), wholeOf: (row) => base.wholeOf(partners[row]) },
          candidate,
        ];
      },
      measure: (options) => measure(pairing, rows, sidesAt(options)),
    }),
  };
}

function differenceOf({ basis, shape }: ItemPairing, delta: Metric): Pick<Comparison, 'basis' | 'shape' | 'delta'> {
  return { basis, shape, delta: { f1: null, averagePrecision: null, rocAuc: null, [basis]: delta } };
}

/** A key holds the base's part and whole, and then the candidate's. */
type Key = readonly number[];

function* measure(
  pairing: ItemPairing,
  { partners, groups }: SharedRows,
  [base, candidate]: readonly ItemSide[],
): YieldingWork<PairedMeasures> {
  const textOf = (row: number) =>
    partners[row] < 0
      ? undefined
      : [base.partOf(partners[row]), base.wholeOf(partners[row]), candidate.partOf(row), candidate.wholeOf(row)].join();
  const cells = cellsOf(partners.length, textOf, undefined, groups).map(([text, cell]): [Key, BootstrapCell] => [
    text.split(',').map(Number),
    cell,
  ]);
  const statistic = ratioDifference(cells.map(([key]) => key));
  const observed = statistic(Float64Array.from(cells, ([, { weight }]) => weight));
  const delta = Number.isNaN(observed) ? null : observed;
  const interval = yield* bootstrapInterval(cells, statistic);
  const counted = (row: number) => partners[row] >= 0 && base.wholeOf(partners[row]) + candidate.wholeOf(row) > 0;
  const independent = groups ? countGroups(groups, counted) : rowsWhere(partners.length, counted).length;
  const permutation =
    independent < FEW_POSITIVES
      ? yield* permutationP(cells, (key): Key => [...key.slice(2), ...key.slice(0, 2)], ratioDifference)
      : undefined;
  const isSame = cells.every(([key]) => key[0] === key[2] && key[1] === key[3]);
  return {
    ...verdictOf(interval, delta, permutation),
    identical:
      (isSame && partners.every((partner, row) => partner < 0 || pairing.areIdentical(partner, row))) || undefined,
    ...differenceOf(pairing, delta),
    dominance: null,
    leads: [],
    intervals: { f1: null, averagePrecision: null, [pairing.basis]: interval },
    delong: null,
    permutation,
  };
}

function ratioDifference(keys: readonly Key[]): (weights: Float64Array) => number {
  const columns = [0, 1, 2, 3].map((place) => Float64Array.from(keys, (key) => key[place]));
  return (weights) => {
    const sums = columns.map((column) => column.reduce((sum, value, cell) => sum + value * weights[cell], 0));
    return sums[2] / sums[3] - sums[0] / sums[1];
  };
}
