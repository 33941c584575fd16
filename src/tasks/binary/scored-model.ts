import { thresholdWithin } from '../../core/capacity';
import { ratesOf, type Counts } from '../../core/counts';
import { expectedOnNewData, groupFolds } from '../../core/cross-fit';
import { areasOf, leastRocAuc, precisionAtK, type Areas } from '../../core/curve';
import { isPlain, tune, type Goal, type Tuning } from '../../core/goals';
import { withRecallSteps } from '../../core/influence';
import { rateIntervals, widestRates, type RateIntervals } from '../../core/intervals';
import { memoize, recentValues } from '../../core/memoize';
import { averagePrecisionAtPrevalence, negativesFactor, precisionAtPrevalence } from '../../core/prevalence';
import { calibrationOf, scoreMeansOf } from '../../core/probabilities';
import type { SortedSides } from '../../core/sort';
import {
  countsAt,
  isProbabilityRange,
  LEFT_OUT,
  NEGATIVE,
  scoreRange,
  signedThreshold,
  sortScores,
  thresholdFor,
  type SortedScores,
} from '../../core/sorted-scores';
import { effectiveSize } from '../../core/wilson';
import type { Labelling } from '../../dataset/labelling';
import type { RuleColumns, Segments } from '../../dataset/rule-columns';
import { withoutUnknown, type UnknownCells } from '../../shared/estimates';
import { InputError } from '../../shared/problem';
import type { BinaryModelResult } from '../../shared/result';
import { quote } from '../../shared/text';
import type { ModelPlot } from '../../shared/view';
import { plotOf } from '../plot';
import type { EvaluationContext, Sampling } from '../task';
import type { Threshold } from '../threshold';
import { AllRowsEstimator, unknownCells } from './all-rows';
import { arrivalsOf } from './arrivals';
import { LABELS_THRESHOLD, labelsModel, type BinaryModel } from './data';
import { withDecisions } from './decided-result';
import { Uncertainty } from './uncertainty';

export interface ModelContext extends Sampling, RuleColumns, Pick<EvaluationContext, 'labelling' | 'isForRows'> {
  /** In a copy of some rows, which has no `labelling`: those that have a score and no label. */
  readonly unlabelled?: Int32Array;
}

/** One model of a binary problem, with its scores sorted once. Anything that needs a pass over the rows is lazy. */
export class ScoredModel {
  readonly sorted: SortedScores;
  readonly hasScores: boolean;
  readonly isWeighted: boolean;

  constructor(
    readonly truth: Uint8Array,
    readonly model: BinaryModel,
    readonly context: ModelContext,
    sorted?: SortedSides,
  ) {
    const { weighting } = context;
    this.sorted = sortScores(truth, model.scores, weighting?.values, sorted);
    this.hasScores = model.kind !== 'labels';
    this.isWeighted = weighting?.weighted ?? false;
  }

  /** Whether many rows have predictions unlike any labelled row's, so that the curve is unknown. */
  readonly hasGap = memoize(() => {
    const { labelling } = this.context;
    return !!labelling?.isEstimate && labelling.lacksLabelsAmong(() => true);
  });

  readonly allRows = memoize(() => {
    const { labelling, groups } = this.context;
    return labelling && new AllRowsEstimator(labelling, this.truth, this.model, groups);
  });

  unknownCells(threshold: Threshold | undefined): UnknownCells {
    if (threshold?.segments) return this.decidedBy(threshold).unknownCells(undefined);
    return unknownCells(this.context.labelling, this.model, threshold?.value ?? LABELS_THRESHOLD);
  }

  /** Returns a function that gives the lowest signed score that is flagged in a row. */
  lowestFlaggedAt(threshold: Threshold | undefined): (row: number) => number {
    const shared = signedThreshold(this.model.scores, threshold?.value ?? LABELS_THRESHOLD);
    if (!threshold?.segments) return () => shared;
    const { column, byValue } = threshold.segments;
    const { values, of } = this.segmentsOf(column);
    const bySegment = values.map((value) => signedThreshold(this.model.scores, byValue.get(value) ?? threshold.value));
    return (row) => bySegment[of[row]];
  }

  /** Returns a function that says whether a row is flagged. */
  flagsAt(threshold: Threshold | undefined): (row: number) => boolean {
    const [{ values, sign }, lowestFlagged] = [this.model.scores, this.lowestFlaggedAt(threshold)];
    return (row) => sign * values[row] >= lowestFlagged(row);
  }

  segmentsOf(column: string): Segments {
    const segments = this.context.segments?.get(column);
    if (segments) return segments;
    throw new InputError(
      'unknown-column',
      `Thresholds are set by ${quote(column)}, and a file that they apply to has no such column; write it to each file.`,
    );
  }

  private readonly decisions = recentValues<ScoredModel>(2);

  /** The decisions that thresholds by segment make, as predicted labels. No single cut of the scores gives them. */
  decidedBy(threshold: Threshold): ScoredModel {
    const { column, byValue = [] } = threshold.segments ?? {};
    return this.decisions(String(threshold.value) + JSON.stringify([column, [...byValue].map(String)]), () => {
      const isFlagged = this.flagsAt(threshold);
      const flags = this.truth.map((_, row) => Number(isFlagged(row)));
      return new ScoredModel(this.truth, labelsModel(this.model.name, flags), this.context);
    });
  }

  /** The rows with a score and no label, which a capacity must allow for too. */
  get unlabelled(): Int32Array {
    return this.context.labelling?.rows.unlabelled ?? this.context.unlabelled ?? new Int32Array(0);
  }

  /** Each row's day, for the rows with a date that are evaluated or unlabelled; `undefined` if there are none. */
  readonly arrivals = memoize(() => arrivalsOf(this.truth, this.unlabelled, this.context));

  readonly areas = memoize((): Areas => {
    // A list of rows needs them only to warn about scores that do worse than guessing.
    const areNeeded = !(this.context.isForRows && leastRocAuc(this.sorted) > 0.5);
    return areNeeded && this.hasScores && !this.hasGap()
      ? areasOf(this.sorted)
      : { averagePrecision: null, prAucTrapezoid: null, rocAuc: null };
  });

  /** For comparisons. It keeps 4 bytes a row, because a run of a leaderboard is compared more than once. */
  readonly withSteps = memoize(() => withRecallSteps(this.truth, this.model.scores, this.sorted));

  readonly tuned = memoize((goal: Goal) => {
    if (goal.kind === 'top-per-day') {
      const arrivals = this.arrivals();
      return arrivals ? thresholdWithin(goal.target, this.model.scores, arrivals) : { reachable: null };
    }
    const tuning = this.tuning(goal);
    return 'signedScore' in tuning ? { threshold: thresholdFor(this.sorted, tuning.signedScore) } : tuning;
  });

  readonly expected = memoize((goal: Goal) => {
    if ((goal.kind === 'top' && this.isWeighted) || this.hasGap() || !isPlain(goal)) return undefined;
    const { groups, weighting } = this.context;
    const folds = groups && groupFolds(this.truth, this.model.scores, groups, weighting?.values);
    return expectedOnNewData(this.sorted, goal, this.unitsFor(goal), folds);
  });

  /** What the errors at a threshold cost in all, for a goal of cost. */
  costAt(threshold: Threshold | undefined, goal: Goal): number | undefined {
    if (goal.kind !== 'cost' && goal.kind !== 'row-cost') return undefined;
    if (threshold?.segments) return this.decidedBy(threshold).costAt(undefined, goal);
    const sorted = goal.kind === 'cost' ? this.sorted : this.byCost(goal.perFp, goal.perFn);
    const { fp, fn } = countsAt(sorted, threshold?.value ?? LABELS_THRESHOLD);
    return goal.kind === 'cost' ? goal.perFp * fp + goal.perFn * fn : fp + fn;
  }

  /** Returns what it costs to get a row wrong. Each cost is a number or the name of a column. */
  errorCosts(...costs: [perFp: number | string, perFn: number | string]): (row: number) => number {
    const bySide = costs.map((cost) => {
      const column = typeof cost === 'string' ? this.context.costs?.get(cost) : cost;
      if (column === undefined)
        throw new InputError(
          'unknown-column',
          `The costs in ${quote(String(cost))} were not read from this file; give every file the same goal.`,
        );
      return (row: number) => (typeof column === 'number' ? column : column[row]);
    });
    return (row) => bySide[this.truth[row]](row);
  }

  /** The weight that one independent row stands for, which a goal with a confidence tests with. */
  readonly unitsFor = memoize((goal: Goal) => this.uncertainty().unitsFor(goal));

  counts(threshold: Threshold | undefined): Counts {
    if (threshold?.segments) return this.decidedBy(threshold).counts(undefined);
    return countsAt(this.sorted, threshold?.value ?? LABELS_THRESHOLD);
  }

  /** The effective number of positives, or the number of groups that hold one. */
  readonly positives = memoize(() => this.uncertainty().positives());

  result(threshold: Threshold | undefined, top: readonly number[], prevalence: number | undefined): BinaryModelResult {
    if (threshold?.segments)
      return withDecisions(
        this.result({ ...threshold, segments: undefined }, top, prevalence),
        this.decidedBy(threshold).result(undefined, [], prevalence),
      );
    const { labelling, weighting } = this.context;
    const result = this.ownResult(threshold, top, prevalence);
    const value = threshold?.value ?? LABELS_THRESHOLD;
    if (!labelling) return weighting?.isEstimate ? { ...result, estimated: true } : result;
    const rows = this.sorted.positives.signedScores.length + this.sorted.negatives.signedScores.length;
    // A part of a file that keeps the whole file's labelling does not know its own unlabelled rows.
    if (rows < labelling.rows.labelled.length)
      return { ...withoutUnknown(result, this.unknownCells(threshold)), estimated: true };
    const allRows = this.allRows()?.at(value);
    if (!labelling.isNotable) return { ...result, allRows };
    const other = this.otherWeighting(labelling);
    // Labelling may depend on the score too mildly to be noticed, so each interval also covers that of the estimate.
    if (!labelling.isEstimate)
      return {
        ...result,
        intervals: { ...result.intervals, ...widestRates(result.intervals, other.intervalsAt(value)) },
        allRows,
      };
    const counts = other.counts(threshold);
    const labelledRows = {
      rows: labelling.countOf(labelling.rows.labelled),
      ...counts,
      ...ratesOf(counts),
      ...other.areas(),
    };
    const unknown = this.unknownCells(threshold);
    const atPrevalence =
      unknown && result.atPrevalence ? { ...result.atPrevalence, precision: null } : result.atPrevalence;
    return { ...withoutUnknown({ ...result, atPrevalence }, unknown), estimated: true, allRows, labelledRows };
  }

  /** The model with the weights that are not in use: the plain ones beside estimates, and the other way round. */
  private readonly otherWeighting = memoize((labelling: Labelling): ScoredModel => {
    const weighting = labelling.isEstimate ? labelling.source.given : labelling.weights();
    const sides: SortedSides = [this.sorted.negatives.signedScores, this.sorted.positives.signedScores];
    return new ScoredModel(this.truth, this.model, { weighting, groups: this.context.groups }, sides);
  });

  private ownResult(
    threshold: Threshold | undefined,
    top: readonly number[],
    prevalence: number | undefined,
  ): BinaryModelResult {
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
      ...this.means(),
      // Probabilities that suit another share of positives are not meant to match this file's.
      intervals: { ...this.intervalsAt(threshold?.value ?? LABELS_THRESHOLD), ...this.areaIntervals() },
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
    const weightOf = ({ positives, negatives }: SortedScores) => positives.total + negatives.total;
    const rows = effectiveSize(weightOf(sorted), weightOf(this.uncertainty().squares ?? sorted));
    const bins = this.isProbability() ? calibrationOf(sorted, rows) : null;
    // The intervals of the bins assume independent rows.
    return plotOf(sorted, bins && this.context.groups ? bins.map((bin) => ({ ...bin, interval: null })) : bins);
  }

  private readonly atK = memoize((k: number) =>
    this.hasScores && !this.isWeighted ? precisionAtK(this.sorted, k) : null,
  );

  readonly means = memoize(() => {
    const none = { logLoss: null, brier: null, meanScore: null };
    const means = this.hasScores && !this.hasGap() ? scoreMeansOf(this.sorted) : none;
    return this.isProbability() ? means : { ...none, meanScore: means.meanScore };
  });

  private readonly areaAtPrevalence = memoize((prevalence: number) =>
    this.hasScores && !this.hasGap() ? averagePrecisionAtPrevalence(this.sorted, prevalence) : null,
  );

  private readonly uncertainty = memoize(
    () => new Uncertainty(this.truth, this.model.scores, this.sorted, this.context),
  );

  private readonly areaIntervals = memoize(() =>
    this.context.isForRows ? { averagePrecision: null, rocAuc: null } : this.uncertainty().areaIntervals(this.areas()),
  );

  private readonly lastIntervals = recentValues<RateIntervals>(1);

  /** With groups this is a pass over the rows, and a result is often asked for several times at one threshold. */
  private intervalsAt(threshold: number): RateIntervals {
    return this.lastIntervals(String(threshold), () => rateIntervals(this.uncertainty().sharesAt(threshold)()));
  }

  private tuning(goal: Exclude<Goal, { kind: 'top-per-day' }>): Tuning {
    if (this.hasGap() && (goal.kind !== 'precision' || goal.prevalence !== undefined)) return { reachable: null };
    if (goal.kind === 'row-cost') {
      const perFp = negativesFactor(this.sorted, goal.prevalence);
      return tune(this.byCost(goal.perFp, goal.perFn), { kind: 'cost', perFp, perFn: 1 });
    }
    // The `top` goal limits the number of flagged rows, so it ignores their weights.
    const countsRows = goal.kind === 'top' && this.isWeighted;
    return tune(countsRows ? this.byRows() : this.sorted, goal, this.unitsFor(goal));
  }

  /** The sorted scores without weights. Estimates are about all rows, so the unlabelled ones count too. */
  private byRows(): SortedScores {
    const { weighting } = this.context;
    const sides = this.truth.slice();
    for (const row of weighting?.isEstimate ? this.unlabelled : []) sides[row] = NEGATIVE;
    return sortScores(sides, this.model.scores, weighting?.counts);
  }

  private lastCosts: { readonly key: string; readonly sorted: SortedScores } | undefined;

  /** The sorted scores, with each row weighing what it costs to get wrong. */
  private byCost(...costs: [perFp: number | string, perFn: number | string]): SortedScores {
    const key = JSON.stringify(costs);
    if (this.lastCosts?.key === key) return this.lastCosts.sorted;
    const costOf = this.errorCosts(...costs);
    const weights = Float64Array.from(this.truth, (side, row) =>
      side === LEFT_OUT ? 0 : costOf(row) * (this.context.weighting?.values[row] ?? 1),
    );
    const sides: SortedSides = [this.sorted.negatives.signedScores, this.sorted.positives.signedScores];
    this.lastCosts = { key, sorted: sortScores(this.truth, this.model.scores, weights, sides) };
    return this.lastCosts.sorted;
  }

  private isProbability(): boolean {
    return this.model.kind === 'score' && isProbabilityRange(...scoreRange(this.sorted));
  }
}
