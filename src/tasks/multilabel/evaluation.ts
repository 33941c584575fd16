import { f1Influences } from '../../core/influence';
import { rowsWhere } from '../../core/partition';
import { countsAt, LEFT_OUT, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import { badOption } from '../../shared/problem';
import type { ClassResult, PerClassResult, Slice, TaskResult } from '../../shared/result';
import { thresholdName } from '../../shared/threshold-names';
import { toWire } from '../../shared/wire';
import { LABELS_THRESHOLD } from '../binary/data';
import type { BinaryEvaluation } from '../binary/evaluation';
import { goalProblems } from '../binary/problems';
import { describePerClass } from '../per-class/describe';
import { PerClassEvaluation, type PerClassData } from '../per-class/evaluation';
import { accuracyEvidence, macroF1Interval } from '../per-class/intervals';
import { mergeClasses, perClassPair } from '../per-class/paired-test';
import { classAverages, classProblems, classResult } from '../per-class/results';
import { perClassSlices } from '../per-class/slices';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import type { Description, Evaluation, EvaluationContext, MatrixRows, ModelPair, Pair, RowSet } from '../task';
import { multilabelEffects, multilabelRows, multilabelSliceScores } from './outcomes';

/** Each label is a binary problem of its own. Only its result is kept, so it is sorted again when its threshold moves. */
export class MultilabelEvaluation extends PerClassEvaluation<PerClassData> {
  /** By label: each model's result, and the threshold rules that it was computed under. */
  private readonly byLabel = new Map<number, { rules: string; results: ClassResult[] }>();
  /** The number of wrong labels, by model and row. An extra last model always gives each label's commonest answer. */
  private wrong: Int32Array[] = [];
  /** By model and row, the influence on the sum of the labels' F1. */
  private influences: Float64Array[] = [];
  private evaluatedRows: Int32Array = new Int32Array(0);

  static async of(data: PerClassData, context: EvaluationContext): Promise<MultilabelEvaluation> {
    const evaluation = new MultilabelEvaluation(data, context);
    for (const index of data.classes.keys()) {
      await context.pause(index / data.classes.length);
      evaluation.labelResults(index, context.options);
    }
    return evaluation;
  }

  result(options: ResolvedOptions): TaskResult<PerClassResult<'multilabel'>> {
    const byLabel = this.data.classes.map((_, index) => this.labelResults(index, options));
    const models = this.data.models.map(({ name }, model) => {
      const classes = byLabel.map((results) => results[model]);
      const averages = classAverages(classes);
      const intervals = {
        accuracy: accuracyEvidence(this.evaluatedRows, (row) => this.wrong[model][row] === 0, this.context).interval(),
        macro: {
          f1: macroF1Interval(
            { ...averages, classes },
            this.evaluatedRows,
            (row) => this.influences[model][row],
            this.context,
          ),
        },
      };
      return { name, accuracy: this.shareAllRight(model), ...averages, intervals, classes };
    });
    const baseline = { majorityAccuracy: this.shareAllRight(models.length), randomAccuracy: 2 ** -byLabel.length };
    const unreached = models.flatMap(({ classes }, model) =>
      classes.flatMap(({ label, goal }) => goalProblems(goal, thresholdName(models, { model, label }))),
    );
    const problems = [...unreached, ...classProblems(models, baseline, "each label's commonest answer")];
    return { task: 'multilabel', baseline, models, problems };
  }

  describe(options: ResolvedOptions): Description {
    return describePerClass(this.result(options), { classes: 'labels', accuracy: 'Every label right:' });
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const { weighting } = this.context;
    const { classes, accuracy } = this.result(options).models[model];
    const scores = multilabelSliceScores(this.data, model, classes, slicing, weighting?.values);
    return perClassSlices(slicing, scores, accuracy, (row) => this.wrong[model][row] === 0, this.context);
  }

  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    if (cell.of === 'confusion')
      throw badOption(
        'A multilabel file has no confusion matrix; use fp, fn, tp or tn, or choose one label with --positive.',
      );
    return multilabelRows(
      this.data,
      model,
      this.result(options).models[model].classes,
      cell.of === 'matrix' ? cell.cell : undefined,
    );
  }

  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    if (!(base instanceof MultilabelEvaluation)) throw new Error('The base is not multilabel');
    const sides = [base, this];
    const { classes, places } = mergeClasses(sides.map(({ data }) => data.classes));
    const resultOf = (side: number, options: ResolvedOptions) => sides[side].result(options).models[models[side]];
    const truthOf = (side: number, label: number) => {
      const index = places[side].indexOf(label);
      return index < 0 ? new Uint8Array(sides[side].wrong[0].length) : sides[side].data.binary(index).truth;
    };
    return perClassPair({
      classes,
      meanOver: 'all',
      weighting: this.context.weighting,
      *truthColumns() {
        for (const label of classes.keys()) yield [truthOf(0, label), truthOf(1, label)];
      },
      macroF1Of: (side, options) => resultOf(side, options).macro.f1,
      effectsOf: (side, options) =>
        multilabelEffects(sides[side].data, models[side], resultOf(side, options).classes, places[side]),
    });
  }

  /** One label's result for each model. It is computed again only if the label's threshold rules have changed. */
  private labelResults(index: number, options: ResolvedOptions): ClassResult[] {
    const { classes, models } = this.data;
    const label = classes[index];
    const rules = JSON.stringify(toWire(models.map((_, model) => options.ruleFor({ model, label }))));
    const before = this.byLabel.get(index);
    if (before?.rules === rules) return before.results;

    const binary = this.classAt(index);
    if (!before) this.addLabel(binary, label);
    const results = binary.models.map((own, model) => {
      const threshold = binary.thresholdWithEstimate(model, options);
      if (before) this.countWrong(binary, model, before.results[model].threshold ?? undefined, -1);
      this.countWrong(binary, model, threshold?.value, 1);
      return {
        ...classResult(label, own.counts(threshold), own.areas()),
        threshold: threshold?.value ?? null,
        thresholdSource: threshold?.source ?? null,
        goal: threshold?.goal,
      };
    });
    this.byLabel.set(index, { rules, results });
    return results;
  }

  /** The work that a label needs only once. */
  private addLabel(binary: BinaryEvaluation, label: string): void {
    const { truth } = binary.data;
    if (this.wrong.length === 0) {
      this.wrong = Array.from({ length: this.data.models.length + 1 }, () => new Int32Array(truth.length));
      this.influences = this.data.models.map(() => new Float64Array(truth.length));
      this.evaluatedRows = rowsWhere(truth.length, (row) => truth[row] !== LEFT_OUT);
    }
    const { positives, negatives } = binary.models[0].sorted;
    const commonest = Number(positives.total > negatives.total);
    const wrong = this.wrong[this.data.models.length];
    for (let row = 0; row < truth.length; row++) if (truth[row] !== commonest) wrong[row]++;
    binary.models.forEach(({ sorted, hasScores }, model) => hasScores && this.keepCurve(model, label, sorted));
  }

  /** Adds one label's part to each row's errors and influence, or takes it away. */
  private countWrong(
    { data, models }: BinaryEvaluation,
    model: number,
    threshold: number | undefined,
    by: 1 | -1,
  ): void {
    const { scores } = data.models[model];
    const { values, sign } = scores;
    const signedScore = signedThreshold(scores, threshold ?? LABELS_THRESHOLD);
    const [wrong, influences] = [this.wrong[model], this.influences[model]];
    const influence = f1Influences(countsAt(models[model].sorted, threshold ?? LABELS_THRESHOLD));
    for (let row = 0; row < values.length; row++) {
      if (Number(sign * values[row] >= signedScore) !== data.truth[row]) {
        wrong[row] += by;
        influences[row] += by * influence.wrong;
      } else if (data.truth[row] === POSITIVE) influences[row] += by * influence.found;
    }
  }

  private shareAllRight(model: number): number {
    let right = 0;
    let total = 0;
    this.evaluatedRows.forEach((row) => {
      const weight = this.context.weighting?.values[row] ?? 1;
      total += weight;
      if (this.wrong[model][row] === 0) right += weight;
    });
    return right / total;
  }
}
