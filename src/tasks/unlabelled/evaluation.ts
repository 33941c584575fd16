import { memoize } from '../../core/memoize';
import { rowsWhere } from '../../core/partition';
import { LEFT_OUT, type SortedScores } from '../../core/sorted-scores';
import { rowWeights } from '../../dataset/weights';
import { badOption, InputError, type Problem } from '../../shared/problem';
import type { Slice, TaskResult, UnlabelledModelResult, UnlabelledResult } from '../../shared/result';
import { quote } from '../../shared/text';
import type { Plots } from '../../shared/view';
import { NEEDS_LABELS, type Volumes } from '../../shared/volumes';
import type { BinaryData } from '../binary/data';
import { BinaryEvaluation } from '../binary/evaluation';
import { bandTest, dailyVolumes, isUpsideDown } from '../binary/review-band';
import { ScoredModel } from '../binary/scored-model';
import { segmentResults } from '../binary/segments';
import { meanCredit } from '../outcomes/metrics';
import { plotOf } from '../plot';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import type { Description, Evaluation, MatrixRows, ModelPair, ResultContext, RowSet } from '../task';
import { describeUnlabelled } from './describe';
import { unlabelledTuner, type UnlabelledPolicy } from './policy';

/** How many rows a policy flags, reviews and passes, where no row has a label. */
export class UnlabelledEvaluation implements Evaluation {
  private readonly models: readonly ScoredModel[];
  private readonly evaluated: Int32Array;

  constructor(
    private readonly data: BinaryData,
    private readonly context: ResultContext,
  ) {
    if (context.validation && !(context.validation.evaluation instanceof BinaryEvaluation))
      throw badOption('The validation file must have labels of two classes; with several, add --positive LABEL.');
    this.models = data.models.map((model) => new ScoredModel(data.truth, model, context));
    this.evaluated = rowsWhere(data.truth.length, (row) => data.truth[row] !== LEFT_OUT);
  }

  result(options: ResolvedOptions): TaskResult<UnlabelledResult> {
    const models = this.models.map((_, model) => this.modelResult(model, options));
    const isAnyNamed = models.some(({ name }) => name === options.model);
    const problems = models.flatMap(({ name }, model) =>
      (isAnyNamed && name !== options.model ? [] : this.policy(model, options).problems).map((found) =>
        models.length > 1 ? { ...found, message: `${quote(name)}: ${found.message}` } : found,
      ),
    );
    return { task: 'unlabelled', models, problems };
  }

  private modelResult(model: number, options: ResolvedOptions): UnlabelledModelResult {
    const scored = this.models[model];
    const { upper, lower } = this.policy(model, options);
    const volumes = this.volumesBy(model, options)(this.evaluated);
    const band = lower && { threshold: lower.value, thresholdSource: lower.source, goal: lower.goal };
    return {
      name: scored.model.name,
      threshold: upper.value,
      thresholdSource: upper.source,
      goal: upper.goal,
      ...volumes,
      ...NEEDS_LABELS,
      review: band && { ...band, rows: volumes.reviewed ?? 0, positives: null, recall: null },
      perDay: dailyVolumes(scored, upper, lower),
      thresholdBy: upper.segments?.column,
      segments:
        upper.segments &&
        segmentResults(scored, upper, upper.segments).map(({ value, threshold, isShared, tp, fn }) => ({
          value,
          threshold,
          isShared,
          rows: tp + fn,
          flagged: tp,
          precision: null,
          recall: null,
        })),
    };
  }

  warnings(): Problem[] {
    return [];
  }

  describe(options: ResolvedOptions): Description {
    return describeUnlabelled(this.result(options).models);
  }

  /** In each plot, `tp` counts the flagged rows and the histogram's positives are all rows. */
  plots(): Pick<Plots, 'models'> {
    return { models: this.models.map(({ sorted }) => plotOf(sorted)) };
  }

  openClass(): undefined {
    return undefined;
  }

  sortedScores(model: number): SortedScores {
    return this.models[model].sorted;
  }

  flagsAt(model: number, options: ResolvedOptions): (row: number) => boolean {
    return this.models[model].flagsAt(this.policy(model, options).upper);
  }

  /** The highest flag rate first. No slice is judged, because a high rate need not be a fault. */
  slices({ column, values, rows }: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const [volumesOf, counts] = [this.volumesBy(model, options), this.context.weighting?.counts];
    const slices = values.map((value, slice) => ({
      column,
      value,
      rows: rows[slice].reduce((sum, row) => sum + (counts?.[row] ?? 1), 0),
      finding: 'none' as const,
      ...volumesOf(rows[slice]),
    }));
    return slices.sort((a, b) => b.flagRate - a.flagRate || b.rows - a.rows);
  }

  /** The kinds are `flagged`, `reviewed` and `passed`. The rows of any other cell can be described, but not listed. */
  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    const decisionOf = this.decisions(model, options);
    const { values, sign } = this.models[model].model.scores;
    return {
      keyOf: (row) => {
        if (cell.of !== 'kind') throw needsLabels();
        return this.data.truth[row] !== LEFT_OUT && decisionOf(row) === cell.kind ? sign * values[row] : NaN;
      },
      describe: (rows) => rows.map((row) => ({ truth: '', predicted: decisionOf(row), score: values[row] })),
    };
  }

  band(model: number, options: ResolvedOptions): RowSet | undefined {
    return this.policy(model, options).lower && this.rows(model, { of: 'kind', kind: 'reviewed' }, options);
  }

  pairWith(): ModelPair {
    const refuse = () => {
      throw needsLabels();
    };
    return { truthColumns: () => [this.data.truth, this.data.truth], unpairedDifferences: refuse, onRows: refuse };
  }

  private decisions(model: number, options: ResolvedOptions): (row: number) => 'flagged' | 'reviewed' | 'passed' {
    const { upper, lower } = this.policy(model, options);
    const scored = this.models[model];
    const [isFlagged, isReviewed] = [scored.flagsAt(upper), lower && bandTest(scored, upper, lower)];
    return (row) => (isFlagged(row) ? 'flagged' : isReviewed?.(row) ? 'reviewed' : 'passed');
  }

  private volumesBy(model: number, options: ResolvedOptions): (rows: Int32Array) => Volumes {
    const [decisionOf, { lower }] = [this.decisions(model, options), this.policy(model, options)];
    const { weighting, groups } = this.context;
    const draw = { weights: rowWeights(weighting), groups };
    return (rows) => {
      const sums = { flagged: 0, reviewed: 0, passed: 0 };
      for (const row of rows) sums[decisionOf(row)] += weighting?.values[row] ?? 1;
      const { value, interval } = meanCredit((row) => Number(decisionOf(row) === 'flagged'), rows, draw);
      const rate = { flagRate: value, intervals: { flagRate: interval } };
      return { ...sums, reviewed: lower && sums.reviewed, ...rate, precision: null, recall: null };
    };
  }

  /** A band that is upside down is left out. */
  private policy(model: number, options: ResolvedOptions): UnlabelledPolicy {
    const { whole } = this.context;
    if (whole instanceof UnlabelledEvaluation) return whole.policy(model, options);
    const policy = this.tuner(model)(options.ruleFor({ model }), options);
    const { upper, lower } = policy;
    return lower && isUpsideDown(this.models[model], upper, lower) ? { ...policy, lower: undefined } : policy;
  }

  private readonly tuner = memoize((model: number) => {
    const { evaluation, models = [] } = this.context.validation ?? {};
    const labelled = evaluation instanceof BinaryEvaluation ? evaluation.models[models[model]] : undefined;
    return unlabelledTuner(this.models[model], labelled);
  });
}

function needsLabels(): InputError {
  return new InputError(
    'no-truth',
    'Without labels, no row is right or wrong; choose the file or the column that has them.',
  );
}
