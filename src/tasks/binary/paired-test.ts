import {
  analyticAreaInterval,
  areaPermutationP,
  bootstrapAreaInterval,
  delongP,
  MANY_POSITIVES,
  outcomeCells,
  testF1,
  type PairedRows,
} from '../../core/compare/binary';
import type { Cells, YieldingWork } from '../../core/compare/bootstrap';
import { dominanceOf, type Frontier } from '../../core/compare/dominance';
import type { RowRatio } from '../../core/compare/sign-flip';
import { difference, fBeta } from '../../core/counts';
import { groupsBySide } from '../../core/groups';
import { FEW_POSITIVES } from '../../core/intervals';
import { memoize } from '../../core/memoize';
import { gather } from '../../core/partition';
import { rowMean } from '../../core/row-mean';
import { LEFT_OUT, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import type { Interval } from '../../core/wilson';
import { rowWeights, weightingOf, type Weighting } from '../../dataset/weights';
import { verdictOf, type Comparison } from '../../shared/comparison';
import type { MetricDifference } from '../../shared/leaderboard';
import type { ResolvedOptions } from '../resolved-options';
import type { ModelPair, Pair, PairedMeasures, PairedTest, SharedRows } from '../task';
import type { Threshold } from '../threshold';
import { compareCalibration } from './calibration';
import { LABELS_THRESHOLD } from './data';
import { ScoredModel } from './scored-model';

/** One of the two models of a comparison. */
export interface BinarySide {
  readonly scored: ScoredModel;
  /** The model's threshold, found on all rows of its own file rather than on the shared rows. */
  readonly thresholdAt: (options: ResolvedOptions) => Threshold | undefined;
}

export function binaryPair(sides: Pair<BinarySide>): ModelPair {
  const [base, candidate] = sides.map(({ scored }) => scored);
  return {
    truthColumns: () => [base.truth, candidate.truth],
    unpairedDifferences(options) {
      const delta = differencesOf(
        [base, candidate],
        thresholdsOf(sides, options).map((threshold, side) => ({ scored: sides[side].scored, threshold })),
      );
      return delta.averagePrecision === null
        ? { basis: 'f1', shape: 'points', delta }
        : { basis: 'averagePrecision', shape: 'curves', delta };
    },
    positiveShares: () =>
      [base, candidate].map(({ truth, context: { weighting, groups } }) =>
        rowMean({ truth, weights: rowWeights(weighting), groups }, (row) => truth[row]),
      ),
    onRows: (rows) => new BinaryPairedTest(sides, rows),
  };
}

function thresholdsOf(sides: Pair<BinarySide>, options: Pair<ResolvedOptions>): (Threshold | undefined)[] {
  return sides.map(({ thresholdAt }, side) => thresholdAt(options[side]));
}

/** Scores and the threshold that turns them into a side's decisions. */
interface Cut {
  readonly scored: ScoredModel;
  readonly threshold: Threshold | undefined;
}

function differencesOf(models: readonly ScoredModel[], cuts: readonly Cut[]): Comparison['delta'] {
  const [base, candidate] = cuts.map(({ scored, threshold }, side) => ({
    ...models[side].areas(),
    f1: scored.unknownCells(threshold) ? null : fBeta(scored.counts(threshold), 1),
  }));
  return {
    f1: difference(base.f1, candidate.f1),
    averagePrecision: difference(base.averagePrecision, candidate.averagePrecision),
    rocAuc: difference(base.rocAuc, candidate.rocAuc),
  };
}

/** Both models are weighted alike. Labels were often chosen by the base's predictions, which only its own file shows. */
function sharedWeighting(base: ScoredModel, candidate: ScoredModel, partners: Int32Array): Weighting | undefined {
  const [ofBase, ofCandidate] = [base, candidate].map(({ context }) => context.labelling);
  const { weighting } = candidate.context;
  if (!ofBase?.isEstimate || !ofCandidate || ofBase.evidence <= ofCandidate.evidence) return weighting;
  const aligned = partners.map((partner) => Math.max(0, partner));
  return weightingOf(ofBase.weights(), aligned);
}

/** Where a stratum has no labels, neither F1 nor the curves are known. */
const UNKNOWN: PairedMeasures = {
  verdict: 'unclear',
  basis: 'f1',
  shape: 'points',
  dominance: null,
  leads: [],
  delong: null,
  delta: { f1: null, averagePrecision: null, rocAuc: null },
  intervals: { f1: null, averagePrecision: null },
};

/** The part of a comparison that no threshold changes. */
type CurveMeasures = Pick<PairedMeasures, 'dominance' | 'leads' | 'delong' | 'permutation'> & {
  readonly interval: Interval;
};

class BinaryPairedTest implements PairedTest {
  private readonly rows: PairedRows;
  /** The base and the candidate, sorted on the shared rows alone. */
  private readonly scored: readonly ScoredModel[];
  /** Makes a side's model, or its decisions, one of the shared rows alone. */
  private readonly onSharedRows: (scored: ScoredModel, side: number) => ScoredModel;
  private curveMeasures: CurveMeasures | undefined;

  constructor(
    private readonly sides: Pair<BinarySide>,
    { partners, areIdentical, groups }: SharedRows,
  ) {
    const [base, candidate] = sides.map(({ scored }) => scored);
    const weighting = sharedWeighting(base, candidate, partners);
    const truth = areIdentical
      ? candidate.truth
      : candidate.truth.map((side, row) => (partners[row] < 0 ? LEFT_OUT : side));
    this.rows = { truth, weights: rowWeights(weighting), groups };
    const areAligned =
      areIdentical && (!weighting?.isEstimate || base.context.weighting === candidate.context.weighting);
    this.onSharedRows = (scored, side) => {
      if (areAligned) return scored;
      const { model } = scored;
      const values = side === 0 ? gather(model.scores.values, partners, Float64Array) : model.scores.values;
      return new ScoredModel(truth, { ...model, scores: { ...model.scores, values } }, { weighting });
    };
    this.scored = [base, candidate].map(this.onSharedRows);
  }

  changes(options: Pair<ResolvedOptions>): Int8Array {
    const { truth } = this.rows;
    const outcomeOf = this.outcomes(options);
    const changes = new Int8Array(truth.length);
    for (let row = 0; row < truth.length; row++)
      if (truth[row] !== LEFT_OUT) changes[row] = CHANGE_BY_OUTCOME[outcomeOf(row)];
    return changes;
  }

  ratios(options: Pair<ResolvedOptions>): RowRatio[] {
    const outcomeOf = this.outcomes(options);
    return [2, 1].map((flag) => {
      const isFlagged = (row: number) => Number((outcomeOf(row) & flag) > 0);
      return {
        partOf: (row) => 2 * this.rows.truth[row] * isFlagged(row),
        wholeOf: (row) => this.rows.truth[row] + isFlagged(row),
      };
    });
  }

  *measure(options: Pair<ResolvedOptions>): YieldingWork<PairedMeasures> {
    const thresholds = thresholdsOf(this.sides, options);
    if (this.sides.some(({ scored }, side) => scored.hasGap() || scored.unknownCells(thresholds[side]))) return UNKNOWN;
    const { interval, ...curveMeasures } = (this.curveMeasures ??= yield* this.measureCurves());
    const outcomes = outcomeCells(this.rows, this.outcomes(options));
    const ofF1 = yield* testF1(outcomes, curveMeasures.permutation === undefined && this.hasFewPositives);
    const intervals = { f1: ofF1.interval, averagePrecision: interval };
    const curves = this.scored.filter(({ hasScores }) => hasScores).length;
    const basis = curves === 2 ? 'averagePrecision' : 'f1';
    const cuts = this.cuts(options);
    const delta = differencesOf(this.scored, cuts);
    const permutation = curveMeasures.permutation ?? ofF1.permutation;
    const verdict = verdictOf(intervals[basis], delta[basis], permutation);
    return {
      ...verdict,
      calibration: verdict.verdict === 'unclear' && permutation === undefined ? this.calibration() : undefined,
      basis,
      identical: this.areIdentical(outcomes),
      shape: curves === 2 ? 'curves' : curves === 1 ? 'curve-and-point' : 'points',
      ...curveMeasures,
      delta,
      intervals,
      permutation,
    };
  }

  *measureArea(options: Pair<ResolvedOptions>): YieldingWork<MetricDifference> {
    if (this.sides.some(({ scored }) => scored.hasGap())) return { interval: null, delta: null };
    const [base, candidate] = this.scored.map((model) => model.areas().averagePrecision);
    const test = base === null || candidate === null ? { interval: null } : yield* this.testArea();
    const identical =
      base === candidate ? this.areIdentical(outcomeCells(this.rows, this.outcomes(options))) : undefined;
    return { ...test, delta: difference(base, candidate), identical };
  }

  private readonly calibration = memoize(() => compareCalibration(this.rows, this.scored));

  /** Whether both have the same scores, and flag the same rows. */
  private areIdentical(outcomes: Cells<number>): true | undefined {
    const [base, candidate] = this.scored.map(({ model }) => model.scores.values);
    const flagsAlike = outcomes.every(([outcome]) => CHANGE_BY_OUTCOME[outcome] === 0);
    return (
      (flagsAlike && this.rows.truth.every((side, row) => side === LEFT_OUT || base[row] === candidate[row])) ||
      undefined
    );
  }

  private *testArea(): YieldingWork<Pick<MetricDifference, 'interval' | 'permutation'>> {
    const { rows, scored } = this;
    const [base, candidate] = scored.map((model) => model.withSteps());
    const positives = rows.groups ? scored[1].sorted.positives.signedScores.length : scored[1].positives();
    const interval =
      positives >= MANY_POSITIVES
        ? analyticAreaInterval(rows, base, candidate)
        : yield* bootstrapAreaInterval(rows, base, candidate);
    return { interval, permutation: this.hasFewPositives ? yield* areaPermutationP(rows, base, candidate) : undefined };
  }

  private get hasFewPositives(): boolean {
    const { truth, groups } = this.rows;
    return (
      Math.min(this.scored[1].positives(), groups ? groupsBySide(truth, groups)[POSITIVE] : Infinity) < FEW_POSITIVES
    );
  }

  private *measureCurves(): YieldingWork<CurveMeasures> {
    const { rows, scored } = this;
    const positives = scored[1].sorted.positives.total;
    if (positives === 0) return { dominance: null, leads: [], delong: null, interval: null };
    const placed = scored.map((model) => model.withSteps());
    const [ofBase, ofCandidate] = scored.map((model, side): Frontier => {
      const { tp, fp } = model.counts(undefined);
      return model.hasScores ? placed[side].steps : tp > 0 ? { tp: [tp], fp: [fp] } : { tp: [], fp: [] };
    });
    const shape = dominanceOf(ofBase, ofCandidate, positives);
    if (!scored.every(({ hasScores }) => hasScores)) return { ...shape, delong: null, interval: null };
    yield;
    const [base, candidate] = placed;
    return {
      ...shape,
      ...(yield* this.testArea()),
      delong: scored[1].isWeighted || rows.groups ? null : delongP(rows, base, candidate),
    };
  }

  /** On the shared rows. Thresholds by segment become the labels that they predict. */
  private cuts(options: Pair<ResolvedOptions>): Cut[] {
    return thresholdsOf(this.sides, options).map((threshold, side) =>
      threshold?.segments
        ? { scored: this.onSharedRows(this.sides[side].scored.decidedBy(threshold), side), threshold: undefined }
        : { scored: this.scored[side], threshold },
    );
  }

  /** Returns a function that encodes a row's truth and both predictions for `outcomeCells`. */
  private outcomes(options: Pair<ResolvedOptions>): (row: number) => number {
    const { truth } = this.rows;
    const [base, candidate] = this.cuts(options).map(({ scored, threshold }) => {
      const { scores } = scored.model;
      return { ...scores, signedScore: signedThreshold(scores, threshold?.value ?? LABELS_THRESHOLD) };
    });
    return (row) =>
      truth[row] * 4 +
      (base.sign * base.values[row] >= base.signedScore ? 2 : 0) +
      (candidate.sign * candidate.values[row] >= candidate.signedScore ? 1 : 0);
  }
}

const CHANGE_BY_OUTCOME = Int8Array.of(0, -1, 1, 0, 0, 1, -1, 0);
