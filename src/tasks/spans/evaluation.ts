import { averageOf, averagesOf } from '../../core/averages';
import { axisOf, histogramOf } from '../../core/axis';
import { areasOf, bestFSignedScore } from '../../core/curve';
import { tune, type PlainGoal } from '../../core/goals';
import { shareOfCells } from '../../core/groups';
import { f1Interval, FEW_POSITIVES } from '../../core/intervals';
import { memoize } from '../../core/memoize';
import { rowsWhere } from '../../core/partition';
import { curveCounts, sampleCurve } from '../../core/sampled-curve';
import { POSITIVE, scoreRange, thresholdFor, type SortedScores } from '../../core/sorted-scores';
import { hashKey } from '../../read/cells/key';
import { compareLabels } from '../../read/cells/label';
import { confidenceOf, goalText } from '../../shared/goal';
import { badOption, problem, type Problem } from '../../shared/problem';
import {
  SPAN_ERRORS,
  type Slice,
  type SpansModelResult,
  type SpansResult,
  type SpansSlice,
  type TaskResult,
} from '../../shared/result';
import { plural } from '../../shared/text';
import type { ModelPlot, Plots } from '../../shared/view';
import { toWire } from '../../shared/wire';
import { goalProblems } from '../binary/problems';
import { itemPair } from '../items/paired-test';
import { keptRows, mixHash, refuseAggregating, unitsOf } from '../items/rows';
import type { ResolvedOptions } from '../resolved-options';
import { findingAlpha, sliceHead, worstFirst, type Slicing } from '../slices';
import type { Description, Evaluation, MatrixRows, ModelPair, Pair, Predictions, ResultContext, RowSet } from '../task';
import { thresholdOfGoal, type Threshold } from '../threshold';
import { countSpans } from './counts';
import { sortedSpans, type SpanList, type SpansData } from './data';
import { describeSpans } from './describe';
import { spanRows } from './rows';

export function spansPredictions(data: SpansData): Predictions {
  return {
    kind: 'spans',
    models: data.models,
    positive: undefined,
    classes: [],
    errorKinds: SPAN_ERRORS,
    whyNoThreshold: data.models.some(({ hasScores }) => hasScores)
      ? undefined
      : 'the spans have no scores; save those too',
    evaluatedRows: () => data.evaluated,
    subset: (keeps) => spansPredictions({ ...data, evaluated: keptRows(data.evaluated, keeps) }),
    aggregate: refuseAggregating,
    evaluate: (context) => Promise.resolve(new SpansEvaluation(data, context)),
  };
}

/** More curves than this in one chart cannot be told apart. */
const MAX_CURVES = 12;

/** Counts are over all spans, and intervals allow for the spans of one sentence going together. */
class SpansEvaluation implements Evaluation {
  private readonly sentences: Int32Array;
  /** By model, the last result with its threshold. */
  private readonly known = new Map<number, { readonly key: string; readonly result: SpansModelResult }>();

  constructor(
    private readonly data: SpansData,
    private readonly context: ResultContext,
  ) {
    this.sentences = rowsWhere(data.evaluated.length, (row) => data.evaluated[row] === POSITIVE);
  }

  result(options: ResolvedOptions): TaskResult<SpansResult> {
    const models = this.data.models.map((_, model) => this.modelResult(model, this.threshold(model, options)));
    const spans = models[0].tp + models[0].fn;
    const few =
      spans > 0 && spans < FEW_POSITIVES
        ? [problem('few-positives', `With only ${plural(spans, 'true span')}, these numbers are rough.`)]
        : [];
    return {
      task: 'spans',
      models,
      problems: [
        ...models.flatMap(({ name, goal }) => goalProblems(goal, models.length > 1 ? name : undefined)),
        ...few,
      ],
    };
  }

  warnings(): Problem[] {
    return [];
  }

  describe(options: ResolvedOptions): Description {
    return describeSpans(this.result(options));
  }

  readonly plots = memoize((): Partial<Plots> => {
    const { data } = this;
    const models = data.models.map((_, model): ModelPlot | null => {
      const sorted = this.sortedScores(model);
      if (!sorted) return null;
      const axis = axisOf(sorted);
      const bestF1Threshold = thresholdFor(sorted, bestFSignedScore(sorted, 1));
      return {
        curve: sampleCurve(sorted, axis),
        axis,
        histogram: histogramOf(sorted, axis),
        calibration: null,
        bestF1Threshold,
        sign: 1,
        type: 'float64',
      };
    });
    const classCurves = data.models.map((own, model) =>
      (own.hasScores && data.labels.length <= MAX_CURVES ? data.labels : []).flatMap((label, type) => {
        const sorted = this.sorted(model, type);
        return sorted.positives.signedScores.length > 0 ? { label, ...curveCounts(sorted, 100) } : [];
      }),
    );
    return { models, classCurves };
  });

  openClass(): undefined {
    return undefined;
  }

  sortedScores(model: number): SortedScores | undefined {
    const sorted = this.data.models[model].hasScores ? this.sorted(model) : undefined;
    return sorted && sorted.positives.signedScores.length + sorted.negatives.signedScores.length > 0
      ? sorted
      : undefined;
  }

  slicedScores(): undefined {
    return undefined;
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const { f1: overall, threshold } = this.result(options).models[model];
    const slices = slicing.rows.map((rows, slice): SpansSlice => {
      const { totals, intervals, shares, byUnit } = this.count(model, rows, threshold);
      const size = byUnit.tp.filter((found, unit) => found + byUnit.fn[unit] > 0).length;
      return {
        ...sliceHead(slicing, slice, undefined, { size, interval: f1Interval(shares(findingAlpha(slicing))), overall }),
        ...totals,
        intervals,
      };
    });
    return worstFirst(slices, ({ f1 }) => f1);
  }

  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet {
    return spanRows(this.data, this.data.models[model], cell, this.threshold(model, options)?.value ?? -Infinity);
  }

  /** A sentence is right if all its spans are. */
  pairWith(base: Evaluation, models: Pair<number>): ModelPair {
    if (!(base instanceof SpansEvaluation)) throw new Error('The base has no spans');
    const sides = [base, this];
    const hashes = memoize((side: number) => sides[side].hashesOf(sides[side].data.models[models[side]].spans));
    return itemPair({
      basis: 'f1',
      shape: 'sentences',
      truths: [base.hashesOf(base.data.truth), this.hashesOf(this.data.truth)],
      areIdentical: (baseRow, row) => hashes(0)[baseRow] === hashes(1)[row],
      sideAt(side, options) {
        const { data } = sides[side];
        const { f1, threshold } = sides[side].result(options).models[models[side]];
        const all = Int32Array.from(data.evaluated.keys());
        const { tp, fp, fn } = countSpans(
          data,
          data.models[models[side]],
          all,
          threshold ?? -Infinity,
          unitsOf(all, undefined),
        ).byUnit;
        return {
          value: f1,
          partOf: (row) => 2 * tp[row],
          wholeOf: (row) => 2 * tp[row] + fp[row] + fn[row],
          isRight: (row) => fp[row] + fn[row] === 0,
        };
      },
    });
  }

  /** By row, a number that is equal for equal spans, in this file or another. */
  private hashesOf({ firsts, starts, ends, types, scores }: SpanList): Int32Array {
    const labels = this.data.labels.map(hashKey);
    return firsts.subarray(1).map((last, row) => {
      let sum = 0;
      for (let span = firsts[row]; span < last; span++)
        sum += [starts[span], ends[span], labels[types[span]], scores[span] * 1e9].reduce(mixHash, 1);
      return sum;
    });
  }

  private readonly sorted = memoize((model: number, type?: number) =>
    sortedSpans(this.data, this.data.models[model], this.sentences, type),
  );

  private readonly areaOf = memoize((model: number, type?: number) =>
    this.data.models[model].hasScores ? areasOf(this.sorted(model, type)).averagePrecision : null,
  );

  private count(model: number, rows: Int32Array, threshold: number | null | undefined) {
    return countSpans(
      this.data,
      this.data.models[model],
      rows,
      threshold ?? -Infinity,
      unitsOf(rows, this.context.groups),
    );
  }

  private modelResult(model: number, threshold: Threshold | undefined): SpansModelResult {
    const key = JSON.stringify(toWire(threshold ?? null));
    const known = this.known.get(model);
    if (known?.key === key) return known.result;
    const { totals, intervals, byType, byOutcome } = this.count(model, this.sentences, threshold?.value);
    const classes = this.data.labels
      .flatMap((label, type) => {
        const counts = { tp: byType.tp[type], fp: byType.fp[type], fn: byType.fn[type] };
        if (counts.tp + counts.fp + counts.fn === 0) return [];
        return {
          label,
          support: counts.tp + counts.fn,
          ...counts,
          ...averageOf(counts),
          averagePrecision: this.data.labels.length <= MAX_TYPE_AREAS ? this.areaOf(model, type) : null,
        };
      })
      .sort((a, b) => compareLabels(a.label, b.label));
    const { macro, weighted } = averagesOf(classes);
    const { wrongType, wrongBoundary, spurious, missed } = byOutcome;
    const result = {
      name: this.data.models[model].name,
      threshold: threshold?.value ?? null,
      thresholdSource: threshold?.source ?? null,
      goal: threshold?.goal,
      ...totals,
      averagePrecision: this.areaOf(model),
      intervals,
      macro,
      weighted,
      classes,
      errors: { wrongType, wrongBoundary, spurious, missed },
    };
    this.known.set(model, { key, result });
    return result;
  }

  /** `undefined` where the spans have no scores. */
  private threshold(model: number, options: ResolvedOptions): Threshold | undefined {
    const { whole, validation } = this.context;
    if (whole instanceof SpansEvaluation) return whole.threshold(model, options);
    const sorted = this.sortedScores(model);
    if (!sorted) return undefined;
    const [lowest] = scoreRange(sorted);
    const start = () => ({ value: lowest >= 0 ? 0 : thresholdFor(sorted, lowest), source: 'keeps-all' }) as const;
    const rule = options.ruleFor({ model });
    if (!rule) return start();
    if ('threshold' in rule) return { value: rule.threshold, source: rule.source };
    const { goal } = rule;
    if (!(
      goal.kind === 'f' ||
      goal.kind === 'cost' ||
      goal.kind === 'top' ||
      goal.kind === 'precision' ||
      goal.kind === 'recall'
    ))
      throw badOption(
        `The goal ${goalText(goal)} needs true negatives or a cost for each span; choose one of precision, recall or F1.`,
      );
    const tunedOn = validation?.evaluation instanceof SpansEvaluation ? validation.evaluation : this;
    return thresholdOfGoal(goal, rule.source, tunedOn.tuned(validation?.models[model] ?? model, goal), start);
  }

  /** A goal with a confidence tests the effective number of spans, as it is where every span is kept. */
  private readonly tuned = memoize((model: number, goal: PlainGoal) => {
    const sorted = this.sorted(model);
    const share =
      confidenceOf(goal) === undefined
        ? undefined
        : shareOfCells(this.count(model, this.sentences, null).byUnit, ['tp'], [goal.kind === 'recall' ? 'fn' : 'fp']);
    const unit = share && Math.max(1, share.rows / share.size || 1);
    const tuning = tune(sorted, goal, unit === undefined ? undefined : { positive: unit, negative: unit });
    return 'signedScore' in tuning ? { threshold: thresholdFor(sorted, tuning.signedScore) } : tuning;
  });
}

/** Each type's area takes a pass over all spans. */
const MAX_TYPE_AREAS = 200;
