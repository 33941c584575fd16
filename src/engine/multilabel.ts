import { averagesOf } from '../core/averages';
import { LEFT_OUT, levelOf } from '../core/ranking';
import type { MultilabelTask } from '../read/task/task';
import type { Weighting } from '../read/task/weights';
import { thresholdName } from '../shared/choices';
import type { ClassResult } from '../shared/result';
import type { ClassCurve } from '../shared/view';
import { toWire } from '../shared/wire';
import { thresholdNames, type BinaryEvaluation } from './binary';
import { goalProblems } from './binary-problems';
import {
  classCurve,
  classProblems,
  classResult,
  MOST_CURVES,
  type ClassesEvaluation,
  type ClassesPart,
} from './classes';
import { LABELS_THRESHOLD } from './ranked-model';
import { ruleFor, type Decisions } from './threshold';

/** Each label is its own binary problem. Only its result is kept, and it is ranked again when its threshold moves. */
export class MultilabelEvaluation implements ClassesEvaluation {
  readonly curves: ClassCurve[][];
  /** By label: what was decided for it, and each model's result under that. */
  private readonly settled = new Map<number, { decided: string; results: ClassResult[] }>();
  /** By model and row: how many labels it has wrong. The last entry is for giving each label's commonest answer. */
  private wrong: Int32Array[] = [];
  private kept: Uint8Array = new Uint8Array(0);

  /** `open` gives a label's evaluation, which the caller may have at hand. */
  constructor(
    private readonly task: MultilabelTask,
    private readonly weighting: Weighting | undefined,
    private readonly open: (index: number) => BinaryEvaluation,
  ) {
    this.curves = task.models.map(() => []);
  }

  /** Brings one label up to date. Calling this for each label first lets a caller pause in between. */
  settle(index: number, decisions: Decisions): ClassResult[] {
    const { classes, models } = this.task;
    const label = classes[index];
    const decided = JSON.stringify(
      toWire(models.map((_, model) => ruleFor(decisions, thresholdNames(models, model, label, label)))),
    );
    const before = this.settled.get(index);
    if (before?.decided === decided) return before.results;

    const binary = this.open(index);
    if (!before) this.meet(binary, label);
    const results = models.map((_, model) => {
      const threshold = binary.withExpectation(model, decisions);
      if (before) this.countWrong(binary, model, before.results[model].threshold ?? undefined, -1);
      this.countWrong(binary, model, threshold?.value, 1);
      const own = binary.models[model];
      return {
        ...classResult(label, own.counts(threshold), own.areas()),
        threshold: threshold?.value ?? null,
        goal: threshold?.goal,
      };
    });
    this.settled.set(index, { decided, results });
    return results;
  }

  result(decisions: Decisions): ClassesPart {
    const byLabel = this.task.classes.map((_, index) => this.settle(index, decisions));
    const models = this.task.models.map(({ name }, model) => {
      const classes = byLabel.map((results) => results[model]);
      return { name, accuracy: this.allRight(model), ...averagesOf(classes), classes };
    });
    const baseline = { majorityAccuracy: this.allRight(models.length), randomAccuracy: 2 ** -byLabel.length };
    const unreached = models.flatMap(({ classes }, model) =>
      classes.flatMap(({ label, goal }) => goalProblems(goal, thresholdName(models, model, label))),
    );
    return {
      task: 'multilabel',
      baseline,
      models,
      problems: [...unreached, ...classProblems(models, baseline, "each label's commonest answer")],
    };
  }

  /** The work that a label needs only once. */
  private meet(binary: BinaryEvaluation, label: string): void {
    const { truth } = binary.task;
    if (this.wrong.length === 0) {
      this.wrong = Array.from({ length: this.task.models.length + 1 }, () => new Int32Array(truth.length));
      this.kept = truth.map((side) => Number(side !== LEFT_OUT));
    }
    const { positives, negatives } = binary.models[0].ranking;
    const commonest = Number(positives.total > negatives.total);
    const wrong = this.wrong[this.task.models.length];
    for (let row = 0; row < truth.length; row++) if (truth[row] !== commonest) wrong[row]++;
    binary.models.forEach(({ ranking, hasScores }, model) => {
      if (hasScores && this.task.classes.length <= MOST_CURVES) this.curves[model].push(classCurve(label, ranking));
    });
  }

  private countWrong({ task }: BinaryEvaluation, model: number, threshold: number | undefined, by: 1 | -1): void {
    const { scores } = task.models[model];
    const { values, sign } = scores;
    const level = levelOf(scores, threshold ?? LABELS_THRESHOLD);
    const wrong = this.wrong[model];
    for (let row = 0; row < values.length; row++)
      if (Number(sign * values[row] >= level) !== task.truth[row]) wrong[row] += by;
  }

  private allRight(model: number): number {
    let right = 0;
    let total = 0;
    this.kept.forEach((kept, row) => {
      const weight = kept ? (this.weighting?.values[row] ?? 1) : 0;
      total += weight;
      if (this.wrong[model][row] === 0) right += weight;
    });
    return right / total;
  }
}
