import type { GoalScores, ModelAtGoal } from '../../core/compare/goal-scores';
import type { Goal } from '../../core/goals';
import { areConsecutive } from '../../core/kappa';
import { memoize } from '../../core/memoize';
import type { SortedSides } from '../../core/sort';
import { LEFT_OUT, type SortedScores } from '../../core/sorted-scores';
import { rowWeights } from '../../dataset/weights';
import { USUAL_K } from '../../shared/metrics';
import type { Problem } from '../../shared/problem';
import { majorityAccuracyOf } from '../../shared/remarks';
import type { BinaryResult, Slice, TaskResult } from '../../shared/result';
import { goalOf } from '../../shared/threshold-rules';
import type { Plots } from '../../shared/view';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import { suspectRows } from '../suspect-rows';
import type { Description, Evaluation, MatrixRows, ModelPair, Pair, ResultContext, RowSet } from '../task';
import { type Threshold } from '../threshold';
import { binaryGoalScores, hasOneCut } from './at-goal';
import { miscalibrationOf } from './calibration';
import type { BinaryData } from './data';
import { describeBinary } from './describe';
import { binaryPair, type BinarySide } from './paired-test';
import { policyResult, PolicyTuner, type Policy } from './policy';
import { policyProblems } from './policy-problems';
import { binaryProblems } from './problems';
import { bandTest } from './review-band';
import { binaryRows, sideNames } from './rows';
import { ScoredModel } from './scored-model';
import { binarySlices, decidedSlices, type BinarySlices } from './slices';
import { binarySuspects } from './suspects';
import { startingThreshold } from './threshold';

/** A binary problem with its scores sorted, so that the result at any threshold costs a few binary searches. */
export class BinaryEvaluation implements Evaluation {
  readonly models: readonly ScoredModel[];
  private readonly sliced = new WeakMap<Slicing, { model: number; slices: BinarySlices }>();

  /** `label` is set where this is one class of several. `context.whole` and `context.validation` then hold all classes. */
  constructor(
    readonly data: BinaryData,
    private readonly context: ResultContext,
    readonly label?: string,
    sorted: readonly SortedSides[] = [],
  ) {
    this.models = data.models.map((model, index) => new ScoredModel(data.truth, model, context, sorted.at(index)));
  }

  result(options: ResolvedOptions): TaskResult<BinaryResult> {
    const { positive, negative = null } = this.data;
    // Two classes are always one step apart, so both kappas are the same.
    const isRating =
      negative !== null && (areConsecutive([negative, positive]) || areConsecutive([positive, negative]));
    const policies = this.models.map((_, model) => this.policy(model, options));
    const models = this.models.map((scored, model) => {
      const result = scored.result(
        this.thresholdWithEstimate(model, options),
        options.top ?? [USUAL_K],
        options.prevalence,
      );
      const ofPolicy = policies[model] && {
        ...policyResult(scored, policies[model]),
        segmentGain: this.onNewData(model, options)?.gain,
      };
      const miscalibrated = options.prevalence === undefined ? this.miscalibration(model) : undefined;
      return { ...result, miscalibrated, ...(isRating && { quadraticKappa: result.kappa }), ...ofPolicy };
    });
    const { positives, negatives } = this.models[0].sorted;
    const prevalence = positives.total / (positives.total + negatives.total);
    const baseline = { prevalence, majorityAccuracy: majorityAccuracyOf(models[0]), randomAccuracy: 0.5 };
    const problems = [
      ...binaryProblems(this.data, this.models, models),
      ...policyProblems(this.models, policies, options.model),
    ];
    return { task: 'binary', positive, negative, baseline, models, problems };
  }

  /** The warnings do not depend on the threshold, so this ignores the threshold rules and tunes no goal. */
  warnings(): Problem[] {
    return this.result({ ruleFor: () => undefined, labelRuleFor: () => undefined }).problems.filter(
      ({ severity }) => severity === 'warning',
    );
  }

  describe(options: ResolvedOptions): Description {
    return describeBinary(this.result(options));
  }

  plots(): Pick<Plots, 'models'> {
    return { models: this.models.map((model) => model.plot()) };
  }

  openClass(): undefined {
    return undefined;
  }

  sortedScores(model: number): SortedScores | undefined {
    const { hasScores, sorted } = this.models[model];
    return hasScores ? sorted : undefined;
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const threshold = this.threshold(model, options);
    const ofScores = this.slicesOf(slicing, model).at(threshold);
    return threshold?.segments ? decidedSlices(this.models[model].decidedBy(threshold), slicing, ofScores) : ofScores;
  }

  slicedScores(slicing: Slicing, model: number): readonly SortedScores[] | undefined {
    return this.models[model].hasScores ? this.slicesOf(slicing, model).sorted() : undefined;
  }

  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    if (cell.of === 'kind') throw new Error('A binary problem has no kinds of error');
    const inForce = this.threshold(model, options);
    const value = (cell.of === 'matrix' ? cell.threshold : undefined) ?? inForce?.value;
    const threshold = value === undefined || value === inForce?.value ? inForce : { value, source: 'given' as const };
    return binaryRows(this.data, model, cell, this.models[model].lowestFlaggedAt(threshold));
  }

  flagsAt(model: number, options: ResolvedOptions): (row: number) => boolean {
    return this.models[model].flagsAt(this.threshold(model, options));
  }

  band(model: number, options: ResolvedOptions): RowSet | undefined {
    const { upper, lower } = this.policy(model, options) ?? {};
    if (!upper || !lower) return undefined;
    const scored = this.models[model];
    const [isInBand, { values, sign }] = [bandTest(scored, upper, lower), scored.model.scores];
    const keyOf = (row: number) => (this.data.truth[row] !== LEFT_OUT && isInBand(row) ? sign * values[row] : NaN);
    return { ...this.rows(model, { of: 'errors' }, options), keyOf };
  }

  suspects(model: number, options: ResolvedOptions): RowSet | undefined {
    const { whole } = this.context;
    const suspects = (whole ? this.sameClassIn(whole) : this).suspectsOf(model);
    const isShown = (row: number) => this.data.truth[row] !== LEFT_OUT;
    return (
      suspects && suspectRows(this.rows(model, { of: 'errors' }, options), suspects, sideNames(this.data), isShown)
    );
  }

  rowsToLabel(model: number, count: number, random: () => number): number[] {
    return this.models[model].allRows()?.toLabel(count, random) ?? [];
  }

  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    const sideOf = (evaluation: BinaryEvaluation, model: number): BinarySide => ({
      scored: evaluation.models[model],
      thresholdAt: (options) => evaluation.threshold(model, options),
    });
    return binaryPair([sideOf(asBinary(base), models[0]), sideOf(this, models[1])]);
  }

  atGoal(model: number, options: ResolvedOptions): ModelAtGoal | undefined {
    const goal = goalOf(options.ruleFor({ model, label: this.label }));
    if (!goal || !hasOneCut(goal, this.threshold(model, options))) return undefined;
    const weights = rowWeights(this.context.weighting);
    return { goals: [goal], isMacro: false, weights, parts: () => [this.goalScores(model, options, goal)] };
  }

  goalScores(model: number, options: ResolvedOptions, goal: Goal): GoalScores {
    const { whole, validation } = this.context;
    const scores = binaryGoalScores(this.models[model], goal, this.threshold(model, options), !whole && !validation);
    return { ...scores, label: this.label ?? '' };
  }

  /** `undefined` for predicted labels. */
  threshold(model: number, options: ResolvedOptions): Threshold | undefined {
    const { whole } = this.context;
    if (whole) return this.sameClassIn(whole).threshold(model, options);
    if (!this.models[model].hasScores) return undefined;
    // One class of several has no policy.
    return this.tuner(model).upper(
      options.ruleFor({ model, label: this.label }),
      this.label === undefined ? options : {},
    );
  }

  /** Like `threshold`, but adds its cost, and an estimate for new data if it was tuned on these rows, where it looks too good. */
  thresholdWithEstimate(model: number, options: ResolvedOptions): Threshold | undefined {
    const threshold = this.threshold(model, options);
    const goal = goalOf(options.ruleFor({ model, label: this.label }));
    if (!threshold?.goal?.reached || !goal) return threshold;
    const scored = this.models[model];
    const estimate = () => (threshold.segments ? this.onNewData(model, options)?.expected : scored.expected(goal));
    const expected = this.context.whole || this.context.validation ? undefined : estimate();
    return { ...threshold, goal: { ...threshold.goal, expected, cost: scored.costAt(threshold, goal) } };
  }

  private policy(model: number, options: ResolvedOptions): Policy | undefined {
    const { whole } = this.context;
    if (whole) return this.sameClassIn(whole).policy(model, options);
    const upper = this.threshold(model, options);
    const rule = this.label === undefined ? options.reviewRule : undefined;
    return upper && { upper, lower: rule && this.tuner(model).lower(rule, upper) };
  }

  private onNewData(model: number, options: ResolvedOptions) {
    const goal = goalOf(options.ruleFor({ model, label: this.label }));
    const { segments, goal: outcome } = this.threshold(model, options) ?? {};
    return goal && segments && outcome?.reached && !this.context.whole
      ? this.tuner(model).onNewData(segments.column, goal)
      : undefined;
  }

  private readonly tuner = memoize((model: number) => {
    const { validation } = this.context;
    const scored = this.models[model];
    const tunedOn = () =>
      validation ? this.sameClassIn(validation.evaluation).models[validation.models[model]] : scored;
    return new PolicyTuner(
      scored,
      tunedOn,
      memoize(() => startingThreshold(this.data, model, scored.sorted)),
    );
  });

  private slicesOf(slicing: Slicing, model: number): BinarySlices {
    const known = this.sliced.get(slicing);
    const slices = known?.model === model ? known.slices : binarySlices(this.models[model], slicing);
    this.sliced.set(slicing, { model, slices });
    return slices;
  }

  private readonly miscalibration = memoize((model: number) => miscalibrationOf(this.models[model]));

  private readonly suspectsOf = memoize((model: number) =>
    binarySuspects(this.data.truth, this.data.models[model], this.context.weighting?.counts),
  );

  private sameClassIn(other: Evaluation): BinaryEvaluation {
    return asBinary(this.label === undefined ? other : other.openClass(this.label));
  }
}

function asBinary(evaluation: Evaluation | undefined): BinaryEvaluation {
  if (evaluation instanceof BinaryEvaluation) return evaluation;
  throw new Error('A binary problem was paired with another kind of task');
}
