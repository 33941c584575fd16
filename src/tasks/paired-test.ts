import type { YieldingWork } from '../core/compare/bootstrap';
import type { RowRatio } from '../core/compare/sign-flip';
import { difference, type Metric } from '../core/counts';
import { verdictOf, type Comparison } from '../shared/comparison';
import type { MetricDifference } from '../shared/leaderboard';
import type { ResolvedOptions } from './resolved-options';
import type { ModelPair, Pair, SharedRows } from './task';

/** What a model does on each row, numbered as in its own file. */
export interface RowResults extends RowRatio {
  isRight(row: number): boolean;
}

/** One of the two models of a comparison. */
export interface PairedModel<Rows extends RowResults> {
  /** By row, a number that is equal where the two models' truths are. */
  truths(): Int32Array;
  metricAt(options: ResolvedOptions): Metric;
  rowsAt(options: ResolvedOptions): Rows;
}

export interface PairedMetric<Rows extends RowResults> extends Pick<Comparison, 'basis' | 'shape'> {
  test(shared: SharedRows, sides: Pair<Rows>): YieldingWork<MetricDifference & Pick<Comparison, 'classes'>>;
  /** A metric that needs no threshold. If there is one, the verdict rests on it. */
  readonly area?: {
    readonly basis: Comparison['basis'];
    unpairedDelta(): Metric;
    test(shared: SharedRows): YieldingWork<MetricDifference>;
  };
}

/** Compares two models that have no single curve, by one metric of their rows. */
export function pairBy<Rows extends RowResults>(
  metric: PairedMetric<Rows>,
  [base, candidate]: Pair<PairedModel<Rows>>,
): ModelPair {
  const { basis, shape, area } = metric;
  const rowsAt = (options: Pair<ResolvedOptions>) => [base.rowsAt(options[0]), candidate.rowsAt(options[1])] as const;
  const byMetric = <T>(ofRows: T, ofArea: T) => ({ [basis]: ofRows, ...(area && { [area.basis]: ofArea }) });
  const differences = (ofRows: Metric, ofArea: Metric = null) => ({
    basis: area?.basis ?? basis,
    shape,
    delta: { f1: null, averagePrecision: null, rocAuc: null, ...byMetric(ofRows, ofArea) },
  });
  return {
    truthColumns: () => [base.truths(), candidate.truths()],
    unpairedDifferences: (options) =>
      differences(difference(base.metricAt(options[0]), candidate.metricAt(options[1])), area?.unpairedDelta()),
    onRows(shared) {
      let ofArea: MetricDifference | undefined;
      return {
        changes(options) {
          const [ofBase, ofCandidate] = rowsAt(options);
          return Int8Array.from(shared.partners, (partner, row) =>
            partner < 0 ? 0 : Number(ofCandidate.isRight(row)) - Number(ofBase.isRight(partner)),
          );
        },
        ratios(options) {
          const [ofBase, ofCandidate] = rowsAt(options);
          const { partners } = shared;
          return [
            { partOf: (row) => ofBase.partOf(partners[row]), wholeOf: (row) => ofBase.wholeOf(partners[row]) },
            ofCandidate,
          ];
        },
        *measure(options) {
          const { classes, ...ofRows } = yield* metric.test(shared, rowsAt(options));
          if (area) ofArea ??= yield* area.test(shared);
          const { delta, interval, permutation } = ofArea ?? ofRows;
          return {
            ...verdictOf(interval, delta, permutation),
            identical: ofArea?.delta ? undefined : ofRows.identical,
            ...differences(ofRows.delta, delta),
            dominance: null,
            leads: [],
            intervals: { f1: null, averagePrecision: null, ...byMetric(ofRows.interval, interval) },
            classes,
            delong: null,
            permutation,
          };
        },
      };
    },
  };
}
