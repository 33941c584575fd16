import { axisOf, histogramOf } from '../../core/axis';
import { ratesOf, type Counts } from '../../core/counts';
import { expectedOnNewData } from '../../core/cross-fit';
import { areasOf, bestFSignedScore, precisionAtK, type Areas } from '../../core/curve';
import { tune, type Goal } from '../../core/goals';
import {
  averagePrecisionInterval,
  effectivePositives,
  rateIntervals,
  rocAucInterval,
  unitWeightsIn,
  type RateIntervals,
} from '../../core/intervals';
import { memoize } from '../../core/memoize';
import { averagePrecisionAtPrevalence, precisionAtPrevalence } from '../../core/prevalence';
import { calibrationOf, lossesOf } from '../../core/probabilities';
import { sampleCurve } from '../../core/sampled-curve';
import type { SortedSides } from '../../core/sort';
import {
  countsAt,
  isProbabilityRange,
  scoreRange,
  sortScores,
  thresholdFor,
  type SortedScores,
} from '../../core/sorted-scores';
import type { UnitWeights } from '../../core/weighted-intervals';
import { effectiveSize } from '../../core/wilson';
import { squaredWeights, type Weighting } from '../../read/weights';
import type { BinaryModelResult } from '../../shared/result';
import type { ModelPlot } from '../../shared/view';
import { LABELS_THRESHOLD, type BinaryModel } from './data';
import type { Threshold } from './threshold';

/** One model of a binary problem, with its scores sorted once. Anything that needs a pass over the rows is lazy. */
export class ScoredModel {
  readonly sorted: SortedScores;
  readonly hasScores: boolean;
  readonly isWeighted: boolean;

  constructor(
    readonly truth: Uint8Array,
    readonly model: BinaryModel,
    readonly weighting: Weighting | undefined,
    sorted?: SortedSides,
  ) {
    this.sorted = sortScores(truth, model.scores, weighting?.values, sorted);
    this.hasScores = model.kind !== 'labels';
    this.isWeighted = weighting?.weighted ?? false;
  }

  readonly areas = memoize((): Areas =>
    this.hasScores ? areasOf(this.sorted) : { averagePrecision: null, prAucTrapezoid: null, rocAuc: null },
  );

  readonly tuned = memoize((goal: Goal) => {
    // The `top` goal limits the number of flagged rows, so it ignores their weights.
    const countsRows = goal.kind === 'top' && this.isWeighted;
    const tuning = tune(
      countsRows ? sortScores(this.truth, this.model.scores, this.weighting?.counts) : this.sorted,
      goal,
      this.units(),
    );
    return 'signedScore' in tuning ? { threshold: thresholdFor(this.sorted, tuning.signedScore) } : tuning;
  });

  readonly expected = memoize((goal: Goal) =>
    goal.kind === 'top' && this.isWeighted ? undefined : expectedOnNewData(this.sorted, goal, this.units()),
  );

  counts(threshold: Threshold | undefined): Counts {
    return countsAt(this.sorted, threshold?.value ?? LABELS_THRESHOLD);
  }

  /** The effective sample size of the positives. */
  positives(): number {
    return effectivePositives(this.sorted, this.squares());
  }

  intervalsAt(threshold: Threshold | undefined): RateIntervals {
    const squares = this.squares();
    return rateIntervals(this.counts(threshold), squares && countsAt(squares, threshold?.value ?? LABELS_THRESHOLD));
  }

  result(threshold: Threshold | undefined, top: readonly number[], prevalence: number | undefined): BinaryModelResult {
    const counts = this.counts(threshold);
    return {
      name: this.model.name,
      threshold: threshold?.value ?? null,
      thresholdSource: threshold?.source ?? null,
      goal: threshold?.goal,
      ...counts,
      ...ratesOf(counts),
      ...this.areas(),
      precisionAtK: Object.fromEntries(top.map((k) => [k, this.atK(k)])),
      ...this.losses(),
      intervals: { ...this.intervalsAt(threshold), ...this.areaIntervals() },
      atPrevalence:
        prevalence === undefined
          ? undefined
          : {
              prevalence,
              precision: precisionAtPrevalence(counts, prevalence),
              averagePrecision: this.areaAtPrevalence(prevalence),
            },
    };
  }

  plot(): ModelPlot | null {
    if (!this.hasScores) return null;
    const { sorted } = this;
    const axis = axisOf(sorted);
    const weightOf = ({ positives, negatives }: SortedScores) => positives.total + negatives.total;
    const rows = effectiveSize(weightOf(sorted), weightOf(this.squares() ?? sorted));
    return {
      curve: sampleCurve(sorted, axis),
      axis,
      histogram: histogramOf(sorted, axis),
      calibration: this.isProbability() ? calibrationOf(sorted, rows) : null,
      bestF1Threshold: thresholdFor(sorted, bestFSignedScore(sorted, 1)),
      sign: sorted.sign,
      type: sorted.type,
    };
  }

  private readonly atK = memoize((k: number) =>
    this.hasScores && !this.isWeighted ? precisionAtK(this.sorted, k) : null,
  );

  private readonly losses = memoize(() =>
    this.isProbability() ? lossesOf(this.sorted) : { logLoss: null, brier: null },
  );

  private readonly areaAtPrevalence = memoize((prevalence: number) =>
    this.hasScores ? averagePrecisionAtPrevalence(this.sorted, prevalence) : null,
  );

  private readonly areaIntervals = memoize(() => ({
    averagePrecision: averagePrecisionInterval(this.areas().averagePrecision, this.sorted, this.squares()),
    rocAuc: this.isWeighted ? null : rocAucInterval(this.sorted, this.areas().rocAuc),
  }));

  /** The sorted scores with each weight squared, which are needed for effective sample sizes. */
  private readonly squares = memoize(() => {
    const { weighting } = this;
    return weighting?.weighted ? sortScores(this.truth, this.model.scores, squaredWeights(weighting)) : undefined;
  });

  private units(): UnitWeights | undefined {
    const squares = this.squares();
    return squares && unitWeightsIn(this.sorted, squares);
  }

  private isProbability(): boolean {
    return this.model.kind === 'score' && isProbabilityRange(...scoreRange(this.sorted));
  }
}
