import type { ModelAtGoal } from '../../core/compare/goal-scores';
import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { sumOf, type Counts } from '../../core/counts';
import { f1Influences } from '../../core/influence';
import { memoize } from '../../core/memoize';
import { rowsWhere } from '../../core/partition';
import { POSITIVE } from '../../core/sorted-scores';
import { rowWeights } from '../../dataset/weights';
import { badOption } from '../../shared/problem';
import type { ClassResult, PerClassResult, Slice, TaskResult } from '../../shared/result';
import { thresholdName } from '../../shared/threshold-names';
import { goalOf } from '../../shared/threshold-rules';
import { toWire } from '../../shared/wire';
import { goalProblems } from '../binary/problems';
import { pairBy, type PairedModel } from '../paired-test';
import { describePerClass } from '../per-class/describe';
import { PerClassEvaluation } from '../per-class/evaluation';
import { perClassIntervals } from '../per-class/intervals';
import { macroF1, mergeClasses, type RowEffects } from '../per-class/paired-test';
import { classAverages, classProblems, classResult } from '../per-class/results';
import { perClassSlices } from '../per-class/slices';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import type { Description, Evaluation, EvaluationContext, MatrixRows, ModelPair, Pair, RowSet } from '../task';
import { evaluatedLabelRows, labelEffects, scoredEffects, type LabelEffects, type MultilabelData } from './data';
import { labelSetHashes, multilabelEffects, multilabelRows, multilabelSliceScorer } from './outcomes';
import { multilabelSuspectRows, multilabelSuspects } from './suspects';

/** Each label is a binary problem of its own. Only its result is kept, so it is sorted again when its threshold moves. */
export class MultilabelEvaluation extends PerClassEvaluation<MultilabelData> {
  /** By label: each model's result, and the threshold rules that it was computed under. */
  private readonly byLabel = new Map<number, { rules: string; results: ClassResult[] }>();
  private readonly evaluated = evaluatedLabelRows(this.data);
  private readonly evaluatedRows = rowsWhere(this.evaluated.length, (row) => this.evaluated[row] === POSITIVE);
  private readonly totalWeight = this.evaluatedRows.reduce((sum, row) => sum + this.weightOf(row), 0);
  /** The number of wrong labels, by model and row. An extra last model always gives each label's commonest answer. */
  private readonly wrong = [...this.data.models, undefined].map(() => new Int32Array(this.evaluated.length));
  /** By model and row, the influence on the sum of the labels' F1. */
  private readonly influences = this.data.models.map(() => new Float64Array(this.evaluated.length));
  private lastResult:
    | { readonly byLabel: readonly ClassResult[][]; readonly result: TaskResult<PerClassResult<'multilabel'>> }
    | undefined;

  static async of(data: MultilabelData, context: EvaluationContext): Promise<MultilabelEvaluation> {
    const evaluation = new MultilabelEvaluation(data, context);
    for (const index of data.classes.keys()) {
      await context.pause(index / data.classes.length);
      evaluation.labelResults(index, context.options);
    }
    return evaluation;
  }

  result(options: ResolvedOptions): TaskResult<PerClassResult<'multilabel'>> {
    const byLabel = this.data.classes.map((_, index) => this.labelResults(index, options));
    if (this.lastResult?.byLabel.every((results, index) => results === byLabel[index])) return this.lastResult.result;
    const { evaluatedRows, context } = this;
    const models = this.data.models.map(({ name }, model) => {
      const classes = byLabel.map((results) => results[model]);
      const averages = classAverages(classes);
      const isRight = (row: number) => this.wrong[model][row] === 0;
      const influenceOf = (row: number) => this.influences[model][row];
      const intervals = perClassIntervals({ ...averages, classes }, evaluatedRows, isRight, influenceOf, context);
      return { name, accuracy: this.shareAllRight(model), ...averages, intervals, classes };
    });
    const baseline = { majorityAccuracy: this.shareAllRight(models.length), randomAccuracy: 2 ** -byLabel.length };
    const unreached = models.flatMap(({ classes }, model) =>
      classes.flatMap(({ label, goal }) => goalProblems(goal, thresholdName(models, { model, label }))),
    );
    const problems = [...unreached, ...classProblems(models)];
    this.lastResult = { byLabel, result: { task: 'multilabel', baseline, models, problems } };
    return this.lastResult.result;
  }

  describe(options: ResolvedOptions): Description {
    return describePerClass(this.result(options), { classes: 'labels', accuracy: 'Every label right:' });
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const { weighting } = this.context;
    const { classes, accuracy } = this.result(options).models[model];
    const scoresOf = multilabelSliceScorer(this.data, model, classes, weighting?.values);
    return perClassSlices(slicing, scoresOf, accuracy, (row) => this.wrong[model][row] === 0, this.context);
  }

  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    if (cell.of === 'confusion')
      throw badOption(
        'A multilabel file has no confusion matrix; use fp, fn, tp or tn, or choose one label with --positive.',
      );
    const { classes } = this.result(options).models[model];
    return multilabelRows(this.data, model, classes, cell.of === 'matrix' ? cell.cell : undefined);
  }

  suspects(model: number, options: ResolvedOptions): RowSet | undefined {
    const { whole } = this.context;
    const suspects = (whole instanceof MultilabelEvaluation ? whole : this).suspectsOf(model);
    return suspects && multilabelSuspectRows(this.rows(model, { of: 'errors' }, options), suspects, this.evaluated);
  }

  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    if (!(base instanceof MultilabelEvaluation)) throw new Error('The base is not multilabel');
    const { classes, places } = mergeClasses([base.data.classes, this.data.classes]);
    const sides = [base.paired(models[0], places[0]), this.paired(models[1], places[1])] as const;
    return pairBy(macroF1(classes, 'all', this.context.weighting), sides);
  }

  atGoal(model: number, options: ResolvedOptions): ModelAtGoal | undefined {
    const goals = this.data.classes.flatMap((label) => goalOf(options.ruleFor({ model, label })) ?? []);
    if (goals.length < this.data.classes.length) return undefined;
    const scoresOf = (index: number) => this.classAt(index).goalScores(model, options, goals[index]);
    return {
      goals,
      isMacro: true,
      weights: rowWeights(this.context.weighting),
      *parts() {
        for (const index of goals.keys()) yield scoresOf(index);
      },
    };
  }

  private paired(model: number, places: readonly number[]): PairedModel<RowEffects> {
    return {
      truths: () => labelSetHashes(this.data, places),
      metricAt: (options) => this.result(options).models[model].macro.f1,
      rowsAt: (options) => multilabelEffects(this.data, model, this.result(options).models[model].classes, places),
    };
  }

  /** One label's result for each model. It is computed again only if the label's threshold rules have changed. */
  private labelResults(index: number, options: ResolvedOptions): ClassResult[] {
    const { classes, models } = this.data;
    const label = classes[index];
    const rules = JSON.stringify(toWire(models.map((_, model) => options.ruleFor({ model, label }))));
    const before = this.byLabel.get(index);
    if (before && (before.rules === rules || this.data.lists)) return before.results;

    const binary = this.data.lists ? undefined : this.classAt(index);
    const effectsAt = (model: number, threshold: ClassResult['threshold'] | undefined) =>
      binary ? scoredEffects(binary.data, model, threshold) : labelEffects(this.data, model, index, threshold);
    const results = models.map((_, model): ClassResult => {
      const threshold = binary?.thresholdWithEstimate(model, options);
      const scored = binary?.models[model];
      const effects = effectsAt(model, threshold?.value);
      const counts = scored?.counts(threshold) ?? this.countsOf(effects);
      if (before) this.countWrong(model, before.results[model], effectsAt(model, before.results[model].threshold), -1);
      else if (scored?.hasScores) this.keepCurve(model, label, scored.sorted);
      this.countWrong(model, counts, effects, 1);
      if (!before && model === 0) this.countCommonestWrong(counts, effects);
      return {
        ...classResult(label, counts, scored?.areas()),
        threshold: threshold?.value ?? null,
        thresholdSource: threshold?.source ?? null,
        goal: threshold?.goal,
      };
    });
    this.byLabel.set(index, { rules, results });
    return results;
  }

  private readonly suspectsOf = memoize((model: number) =>
    multilabelSuspects(this.data, model, this.context.weighting?.counts),
  );

  private weightOf(row: number): number {
    return this.context.weighting?.values[row] ?? 1;
  }

  private countsOf({ rows, effects }: LabelEffects): Counts {
    const sums = [0, 0, 0];
    for (let at = 0; at < rows.length; at++) sums[effects[at]] += this.weightOf(rows[at]);
    const tn = Math.max(0, this.totalWeight - sumOf(sums));
    return { tp: sums[FOUND], fp: sums[FALSE_ALARM], fn: sums[MISSED], tn };
  }

  /** Adds one label's part to each row's errors and influence, or takes it away. */
  private countWrong(model: number, counts: Counts, effects: LabelEffects, by: 1 | -1): void {
    const { found, wrong } = f1Influences(counts);
    addByEffect(this.wrong[model], effects, { found: 0, falseAlarm: by, missed: by });
    addByEffect(this.influences[model], effects, { found: by * found, falseAlarm: by * wrong, missed: by * wrong });
  }

  private countCommonestWrong({ tp, fp, fn, tn }: Counts, effects: LabelEffects): void {
    const wrong = this.wrong[this.data.models.length];
    const isUsual = tp + fn > fp + tn;
    if (isUsual) for (const row of this.evaluatedRows) wrong[row]++;
    const by = isUsual ? -1 : 1;
    addByEffect(wrong, effects, { found: by, falseAlarm: 0, missed: by });
  }

  private shareAllRight(model: number): number {
    const weightIfRight = (row: number) => (this.wrong[model][row] === 0 ? this.weightOf(row) : 0);
    return this.evaluatedRows.reduce((sum, row) => sum + weightIfRight(row), 0) / this.totalWeight;
  }
}

/** The amounts are looked up, because a branch in this loop would make each row wait for the last one's memory. */
function addByEffect(
  byRow: Int32Array | Float64Array,
  { rows, effects }: LabelEffects,
  { found, falseAlarm, missed }: Record<'found' | 'falseAlarm' | 'missed', number>,
): void {
  const amounts = new Float64Array(3);
  [amounts[FOUND], amounts[FALSE_ALARM], amounts[MISSED]] = [found, falseAlarm, missed];
  for (let at = 0; at < rows.length; at++) byRow[rows[at]] += amounts[effects[at]];
}
