import { averagesOf } from '../../core/averages';
import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { confusionOf, countsByClass, weightByRank } from '../../core/confusion';
import { sumOf } from '../../core/counts';
import { areasOf, type Areas } from '../../core/curve';
import { f1Influences } from '../../core/influence';
import { areConsecutive, kappaOf, quadraticKappaOf } from '../../core/kappa';
import { memoize } from '../../core/memoize';
import { gather, rowsWhere } from '../../core/partition';
import { sortScores } from '../../core/sorted-scores';
import { weightingOf } from '../../dataset/weights';
import { badOption, problem } from '../../shared/problem';
import { baselineRemark } from '../../shared/remarks';
import {
  NO_ANSWER,
  type LabelledRows,
  type PerClassModelResult,
  type PerClassResult,
  type Slice,
  type TaskResult,
} from '../../shared/result';
import { quote } from '../../shared/text';
import { confidenceAt } from '../binary/rows';
import { pairBy, type PairedModel } from '../paired-test';
import { describePerClass } from '../per-class/describe';
import { PerClassEvaluation } from '../per-class/evaluation';
import { perClassIntervals } from '../per-class/intervals';
import { macroF1, mergeClasses, rowEffects, type RowEffects } from '../per-class/paired-test';
import { classAverages, classProblems, classResult } from '../per-class/results';
import { perClassSlices } from '../per-class/slices';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import { suspectRows } from '../suspect-rows';
import type { Description, Evaluation, EvaluationContext, MatrixRows, ModelPair, Pair, RowSet } from '../task';
import type { MulticlassData } from './data';
import { multiclassSuspects } from './suspects';

const DEFAULT_TOP = [2, 3, 5];

/** The highest score decides each row's class, so no threshold changes the result. */
export class MulticlassEvaluation extends PerClassEvaluation<MulticlassData> {
  /** By model and class. */
  private readonly areas = this.data.models.map(() => new Map<number, Areas>());

  /** Sorts each class's scores in turn and keeps only its areas, so that memory does not grow with the classes. */
  static async of(data: MulticlassData, context: EvaluationContext): Promise<MulticlassEvaluation> {
    const evaluation = new MulticlassEvaluation(data, context);
    if (context.isForRows) return evaluation;
    const { classes, models } = data;
    for (let index = 0; models.some(({ hasScores }) => hasScores) && index < classes.length; index++) {
      await context.pause(index / classes.length);
      const binary = data.binary(index);
      for (const [model, { kind, scores }] of binary.models.entries()) {
        if (kind === 'labels') continue;
        const sorted = sortScores(binary.truth, scores, context.weighting?.values);
        evaluation.areas[model].set(index, areasOf(sorted));
        evaluation.keepCurve(model, classes[index], sorted);
      }
    }
    return evaluation;
  }

  result({ top }: ResolvedOptions): TaskResult<PerClassResult<'multiclass'>> {
    const { models, baseline, problems, total } = this.fixedResult();
    const withTopK = models.map((model, index) => {
      const byPlace = this.context.isForRows ? undefined : this.weightByRank(index);
      if (!byPlace) return model;
      const share = (k: number) => Math.min(1, sumOf(byPlace.subarray(0, k)) / total);
      const wanted = top ?? DEFAULT_TOP.filter((k) => k < byPlace.length);
      return { ...model, topKAccuracy: Object.fromEntries(wanted.map((k) => [k, share(k)])) };
    });
    return { task: 'multiclass', baseline, models: withTopK, problems };
  }

  describe(options: ResolvedOptions): Description {
    return describePerClass(this.result(options), { classes: 'classes', accuracy: 'Accuracy' });
  }

  slices(slicing: Slicing, model: number): Slice[] {
    const { truth, models, classes } = this.data;
    const { weighting } = this.context;
    const scoresOf = (rows: Int32Array) => {
      const [actual, predicted] = [truth, models[model].predicted].map((column) => gather(column, rows, Int32Array));
      const cells = confusionOf(actual, predicted, classes.length + 1, weightingOf(weighting, rows)?.values);
      const { micro, macro } = averagesOf([...countsByClass(cells, classes.length).values()]);
      return { accuracy: micro.recall ?? 0, macroF1: macro.f1 };
    };
    const isRight = (row: number) => truth[row] === models[model].predicted[row];
    return perClassSlices(slicing, scoresOf, this.fixedResult().models[model].accuracy, isRight, this.context);
  }

  /** The rows are ordered by the score or the confidence of the class that was predicted. Those without one come last. */
  rows(model: number, cell: MatrixRows): RowSet {
    if (cell.of === 'matrix' || cell.of === 'kind')
      throw badOption('With several classes, name a cell as TRUTH:PREDICTED, or choose one class with --positive.');
    const { truth, classes, models } = this.data;
    const { predicted, scores, confidence } = models[model];
    const names = [...classes, NO_ANSWER];
    const [actual, answered] =
      cell.of === 'confusion' ? [cell.truth, cell.predicted].map((label) => names.indexOf(label)) : [];
    const isInCell = (row: number) =>
      truth[row] >= 0 &&
      (cell.of === 'errors' ? truth[row] !== predicted[row] : truth[row] === actual && predicted[row] === answered);
    const scoreOf = (row: number) => {
      if (!(predicted[row] in classes)) return undefined;
      return scores ? scores.shownScore(scores.columnOf[predicted[row]], row) : confidenceAt(confidence, row);
    };
    const sign = scores?.sign ?? 1;
    return {
      keyOf: (row) => (isInCell(row) ? sign * (scoreOf(row) ?? -sign * Infinity) : NaN),
      describe: (rows) =>
        rows.map((row) => ({ truth: names[truth[row]], predicted: names[predicted[row]], score: scoreOf(row) })),
    };
  }

  suspects(model: number): RowSet | undefined {
    const { whole } = this.context;
    const { classes, truth } = this.data;
    const suspects = (whole instanceof MulticlassEvaluation ? whole : this).suspectsOf(model);
    return suspects && suspectRows(this.rows(model, { of: 'errors' }), suspects, classes, (row) => truth[row] >= 0);
  }

  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    if (!(base instanceof MulticlassEvaluation)) throw new Error('The base is not multiclass');
    const { classes, places } = mergeClasses([base.data.classes, this.data.classes]);
    const sides = [base.paired(models[0], places[0]), this.paired(models[1], places[1])] as const;
    return pairBy(macroF1(classes, 'present', this.context.weighting), sides);
  }

  /** `places` holds the index by which each class is coded. */
  private paired(model: number, places: readonly number[]): PairedModel<RowEffects> {
    const { truth } = this.data;
    const { predicted } = this.data.models[model];
    const effectsOf = (row: number) => {
      const [actual, answered] = [3 * places[truth[row]], 3 * places[predicted[row]]];
      if (predicted[row] === places.length) return [actual + MISSED];
      return actual === answered ? [actual + FOUND] : [actual + MISSED, answered + FALSE_ALARM];
    };
    return {
      truths: () => truth.map((index) => (index < 0 ? index : places[index])),
      metricAt: () => this.fixedResult().models[model].macro.f1,
      rowsAt: () => rowEffects(effectsOf),
    };
  }

  /** The part of the result that no option changes. */
  private readonly fixedResult = memoize(() => {
    const { classes, truth } = this.data;
    const rows = this.context.isForRows ? undefined : rowsWhere(truth.length, (row) => truth[row] >= 0);
    const models = this.data.models.map(({ name, predicted }, model): PerClassModelResult => {
      const cells = confusionOf(truth, predicted, classes.length + 1, this.context.weighting?.values);
      const byClass = countsByClass(cells, classes.length);
      const results = [...byClass].map(([index, counts]) =>
        classResult(classes[index], counts, this.areas[model].get(index)),
      );
      const averages = classAverages(results);
      const confusion = cells.map((cell) => ({
        ...cell,
        truth: classes[cell.truth],
        predicted: classes.at(cell.predicted) ?? NO_ANSWER,
      }));
      const influences = [...classes, NO_ANSWER].map((_, index) =>
        f1Influences(byClass.get(index) ?? { tp: 0, fp: 0, fn: 0 }),
      );
      const isRight = (row: number) => truth[row] === predicted[row];
      const influenceOf = (row: number) =>
        isRight(row) ? influences[truth[row]].found : influences[truth[row]].wrong + influences[predicted[row]].wrong;
      const intervals = rows
        ? perClassIntervals({ ...averages, classes: results }, rows, isRight, influenceOf, this.context)
        : { accuracy: null, macro: { f1: null } };
      const isAnswered = cells.every((cell) => cell.predicted < classes.length);
      return {
        name,
        accuracy: averages.micro.recall ?? 0,
        ...averages,
        kappa: kappaOf(cells),
        // A missing answer is at no known distance from the truth.
        ...(areConsecutive(classes) && { quadraticKappa: isAnswered ? quadraticKappaOf(cells) : null }),
        intervals,
        classes: results,
        confusion,
        ...(this.context.weighting?.isEstimate && {
          estimated: true,
          labelledRows: rows && this.labelledRows(model, rows),
        }),
      };
    });
    const total = sumOf(models[0].classes.map(({ support }) => support));
    const commonest = models[0].classes.reduce((best, other) => (other.support > best.support ? other : best));
    const baseline = { majorityAccuracy: commonest.support / total, randomAccuracy: 1 / classes.length };
    const belowBaseline = models.flatMap(({ name, accuracy }) => {
      const remark = baselineRemark(accuracy, baseline.majorityAccuracy, quote(commonest.label));
      return remark ? problem('below-baseline', models.length > 1 ? `${quote(name)}: ${remark}` : remark) : [];
    });
    return { models, baseline, total, problems: [...classProblems(models), ...belowBaseline] };
  });

  /** The figures of the labelled rows alone, with macro averages. */
  private labelledRows(model: number, rows: Int32Array): LabelledRows | undefined {
    const { truth, models, classes } = this.data;
    const { labelling } = this.context;
    if (!labelling) return undefined;
    const cells = confusionOf(truth, models[model].predicted, classes.length + 1, labelling.source.given?.values);
    const { micro, macro } = averagesOf([...countsByClass(cells, classes.length).values()]);
    return { rows: labelling.countOf(rows), ...macro, accuracy: micro.recall };
  }

  private readonly suspectsOf = memoize((model: number) =>
    multiclassSuspects(this.data, model, this.context.weighting?.counts),
  );

  private readonly weightByRank = memoize((model: number) => {
    const { scores, predicted } = this.data.models[model];
    const answered = () =>
      this.data.truth.map((index, row) => (predicted[row] === this.data.classes.length ? -1 : index));
    return scores && weightByRank(answered(), scores, this.context.weighting?.values);
  });
}
