import { averageOf, averagesOf } from '../../core/averages';
import type { ModelAtGoal } from '../../core/compare/goal-scores';
import { areasOf } from '../../core/curve';
import type { Goal } from '../../core/goals';
import { f1Interval, FEW_POSITIVES } from '../../core/intervals';
import { memoize, recentValues } from '../../core/memoize';
import { rowsWhere } from '../../core/partition';
import { curveCounts } from '../../core/sampled-curve';
import { POSITIVE, type SortedScores } from '../../core/sorted-scores';
import { compareLabels } from '../../read/cells/label';
import { cellOfOutcome } from '../../shared/item-outcomes';
import { badOption, problem, type Problem } from '../../shared/problem';
import type { ItemModelResult, Slice, TaskResult, ThresholdPart } from '../../shared/result';
import { listText, plural } from '../../shared/text';
import { goalOf, type RuleInForce } from '../../shared/threshold-rules';
import { MAX_CURVES, type Plots } from '../../shared/view';
import { toWire } from '../../shared/wire';
import { goalProblems } from '../binary/problems';
import type { PairedModel } from '../paired-test';
import { plotOf } from '../plot';
import type { ResolvedOptions } from '../resolved-options';
import { judgeSlices, type ItemScope, type Slicing } from '../slices';
import type { Description, Evaluation, MatrixRows, ModelPair, Pair, Predictions, ResultContext, RowSet } from '../task';
import type { Threshold } from '../threshold';
import { itemGoalScores, itemScoreWalk } from './at-goal';
import { countItems, hasAnyScore, outcomeWalk, sortedItems, type MatchedItems, type OutcomeWalk } from './matched';
import type { RowRatios } from './paired-test';
import { isListed, unitsOf } from './rows';
import { itemThreshold, thresholdsByLabel, type ItemStart, type ItemThresholds, type TuningScores } from './thresholds';

/** What the tasks with scored items have in common. Each row is a sentence or an image. */
export interface ItemData extends ItemScope {
  /** `POSITIVE` or `LEFT_OUT`. */
  readonly evaluated: Uint8Array;
  readonly labels: readonly string[];
  readonly models: Predictions['models'];
}

/** Counts are over all items, and intervals allow for the items of one row going together. */
export abstract class ItemEvaluation<Data extends ItemData> implements Evaluation {
  protected readonly evaluatedRows: Int32Array;
  private readonly sortedCache = recentValues<SortedScores[]>(8);
  private readonly thresholdCache = recentValues<ItemThresholds>(8);
  private readonly resultCache = recentValues<ItemModelResult>(8);
  private readonly plotCache = recentValues<Partial<Plots>>(2);

  constructor(
    protected readonly data: Data,
    protected readonly context: ResultContext,
    private readonly start: ItemStart,
  ) {
    this.evaluatedRows = rowsWhere(data.evaluated.length, (row) => data.evaluated[row] === POSITIVE);
  }

  abstract result(options: ResolvedOptions): TaskResult;
  abstract describe(options: ResolvedOptions): Description;
  abstract rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet;
  abstract pairWith(base: Evaluation, models: Pair<number>): ModelPair;
  protected abstract matched(model: number, options: ResolvedOptions): MatchedItems;
  protected abstract withData(data: Data, context: ResultContext): Evaluation;
  protected abstract truthHashes(): Int32Array;
  protected abstract predictionHashes(model: number): Int32Array;

  warnings(): Problem[] {
    return [];
  }

  readonly openClass = memoize((name: string): Evaluation | undefined => {
    const { data, context } = this;
    const label = data.labels.indexOf(name);
    return label < 0 ? undefined : this.withData({ ...data, label }, { ...context, whole: context.whole ?? this });
  });

  plots(options: ResolvedOptions): Partial<Plots> {
    const { models, labels } = this.data;
    return this.plotCache(String(options.iou), () => ({
      models: models
        .map((_, model) => this.sortedScores(model, options))
        .map((sorted) => (sorted ? plotOf(sorted) : null)),
      classCurves: models.map(({ hasScores }, model) =>
        (hasScores && labels.length <= MAX_CURVES ? this.sortedByLabel(model, options) : []).flatMap((sorted, label) =>
          sorted.positives.signedScores.length > 0 ? { label: labels[label], ...curveCounts(sorted, 100) } : [],
        ),
      ),
    }));
  }

  sortedScores(model: number, options: ResolvedOptions): SortedScores | undefined {
    const sorted = this.data.models[model].hasScores ? this.sortedWithout(model, options, []) : undefined;
    return sorted && hasAnyScore(sorted) ? sorted : undefined;
  }

  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[] {
    const overall = this.modelResult(model, options).f1;
    const whole = this.walk(model, options);
    return judgeSlices(slicing, overall, undefined, (rows, alpha, slice) => {
      const walk = slicing.scopes ? this.walk(model, options, slicing.scopes[slice]) : whole;
      const { totals, intervals, shares, byUnit } = this.count(walk, rows);
      const size = byUnit.tp.filter((found, unit) => found + byUnit.fn[unit] > 0).length;
      return { value: totals.f1, size, interval: f1Interval(shares(alpha)), numbers: { ...totals, intervals } };
    });
  }

  atGoal(model: number, options: ResolvedOptions): ModelAtGoal | undefined {
    const { data, evaluatedRows } = this;
    const { whole, validation } = this.context;
    const thresholds = this.thresholds(model, options);
    const byLabel = thresholds?.byLabel ?? new Map<number, Threshold>();
    // An open label that shares its threshold has no goal of its own.
    if (data.label !== undefined && !byLabel.has(data.label)) return undefined;
    const sharedGoal = goalOf(options.ruleFor({ model }));
    const labels = [...byLabel.keys()].filter((label) => (data.label ?? label) === label);
    const goals = labels.flatMap((label) => {
      const rule = options.labelRuleFor({ model, label: data.labels[label] });
      return (rule ? goalOf(rule) : sharedGoal) ?? [];
    });
    const hasRest = data.label === undefined && byLabel.size < data.labels.length;
    if (goals.length < labels.length || (hasRest && !sharedGoal)) return undefined;

    const isSlice = whole instanceof ItemEvaluation && whole.evaluatedRows.length > evaluatedRows.length;
    const partOf = (goal: Goal, label: number | undefined) => {
      const threshold = label === undefined ? thresholds?.shared : byLabel.get(label);
      const hasLabel = (other: number) => (label === undefined ? !byLabel.has(other) : other === label);
      const of = label === undefined ? labels.map((other) => data.labels[other]) : data.labels[label];
      const tunedOn = threshold?.goal && !validation && !isSlice ? this.tuningScores(model, options, of) : undefined;
      const walk = itemScoreWalk(this.matched(model, options), evaluatedRows, data, hasLabel);
      return itemGoalScores(walk, goal, threshold, tunedOn);
    };
    if (hasRest && sharedGoal) goals.push(sharedGoal);
    const parts = () => goals.map((goal, index) => partOf(goal, labels.at(index)));
    return goals.length > 0 ? { goals, isMacro: false, weights: undefined, parts } : undefined;
  }

  /** The fields that every such task has. Where one label is open, the threshold is that label's. */
  protected modelResult(model: number, options: ResolvedOptions): ItemModelResult {
    const { labels, label: open, models } = this.data;
    const thresholds = this.thresholds(model, options);
    const key = JSON.stringify(toWire([model, options.iou, thresholds?.shared, [...(thresholds?.byLabel ?? [])]]));
    return this.resultCache(key, () => {
      const { totals, intervals, byLabel, byOutcome } = this.count(this.walk(model, options), this.evaluatedRows);
      // Without scores there is nothing to sort, and every prediction is counted.
      const sorted = thresholds && this.sortedByLabel(model, options);
      const classes = labels.flatMap((label, index) => {
        const counts = { tp: byLabel.tp[index], fp: byLabel.fp[index], fn: byLabel.fn[index] };
        if (counts.tp + counts.fp + counts.fn === 0 && !(sorted && hasAnyScore(sorted[index]))) return [];
        const rates = {
          ...averageOf(counts),
          averagePrecision: sorted ? areasOf(sorted[index]).averagePrecision : null,
        };
        const threshold = open === undefined ? thresholdFields(thresholds?.byLabel.get(index)) : {};
        return { label, support: counts.tp + counts.fn, ...threshold, ...counts, ...rates };
      });
      const { macro, weighted } = averagesOf(classes.filter(({ support, fp }) => support + fp > 0));
      const shared = thresholds?.shared;
      const shown =
        open === undefined
          ? shared
          : (thresholds?.byLabel.get(open) ?? (shared && { value: shared.value, source: 'all-classes' as const }));
      const kinds = [...this.matched(model, options).errorKinds, 'missed'] as const;
      return {
        name: models[model].name,
        ...(thresholds ? thresholdFields(shown) : { threshold: null, thresholdSource: null }),
        ...totals,
        averagePrecision: sorted ? areasOf(this.sortedWithout(model, options, [])).averagePrecision : null,
        intervals,
        macro,
        weighted,
        classes: classes.sort((a, b) => compareLabels(a.label, b.label)),
        errors: Object.fromEntries(kinds.map((kind) => [kind, byOutcome[kind] ?? 0])),
      };
    });
  }

  /** The rest of a result. `nouns` are what one item and several are called. */
  protected resultHead(models: readonly ItemModelResult[], nouns: readonly [string, string]) {
    const { labels, label } = this.data;
    const total = models[0].tp + models[0].fn;
    const totalText = plural(total, `true ${nouns[0]}`, `true ${nouns[1]}`);
    const few = problem('few-positives', `With only ${totalText}, these numbers are rough.`);
    const ofGoals = models.flatMap(({ name, goal, classes }) => [
      ...goalProblems(goal, models.length > 1 ? name : undefined),
      ...classes.flatMap((ofClass) => goalProblems(ofClass.goal, ofClass.label)),
    ]);
    return {
      positive: label === undefined ? undefined : labels[label],
      problems: [...ofGoals, ...(total > 0 && total < FEW_POSITIVES ? [few] : [])],
    };
  }

  protected labelThresholds(model: number, options: ResolvedOptions): Float64Array {
    return thresholdsByLabel(this.thresholds(model, options), this.data.labels.length);
  }

  protected walk(model: number, options: ResolvedOptions, scope: ItemScope = {}): OutcomeWalk {
    const { label = scope.label, size = scope.size } = this.data;
    const isEmpty = (scope.label ?? label) !== label;
    const walk = outcomeWalk(this.matched(model, options), this.labelThresholds(model, options), { label, size });
    return isEmpty ? () => undefined : walk;
  }

  /** Orders the rows that have an item in a cell: by the highest score of such an item, or else by their number. */
  protected rowKeys(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet['keyOf'] {
    const { predicted, errorKinds } = this.matched(model, options);
    if (cell.of === 'confusion' || (cell.of === 'matrix' && cell.cell === 'tn'))
      throw badOption(
        `There is no such cell here; use ${listText(['tp', 'fp', 'fn', ...errorKinds, 'missed'], 'or', 10)}.`,
      );
    const [walk, { hasScores }] = [this.walk(model, options), this.data.models[model]];
    const keys = new Float64Array(this.data.evaluated.length).fill(NaN);
    for (const row of this.evaluatedRows) {
      let [count, highest] = [0, -Infinity];
      walk(row, (outcome, _, item) => {
        if (!isListed(cell, outcome)) return;
        count++;
        if (hasScores && cellOfOutcome(outcome) !== 'fn') highest = Math.max(highest, predicted.scores[item]);
      });
      // Rows with nothing but misses come after those with a scored item.
      if (count > 0) keys[row] = highest > -Infinity ? highest : count - 1e12;
    }
    return (row) => keys[row];
  }

  /** One side of a comparison by F1. A row is right if all its items are. */
  protected pairedByF1(model: number): PairedModel<RowRatios> {
    const hashes = memoize(() => this.predictionHashes(model));
    return {
      truths: () => this.truthHashes(),
      metricAt: (options) => this.modelResult(model, options).f1,
      rowsAt: (options) => {
        const all = Int32Array.from(this.data.evaluated.keys());
        const walk = this.walk(model, options);
        const { tp, fp, fn } = countItems(walk, this.data.labels.length, all, unitsOf(all, undefined)).byUnit;
        return {
          partOf: (row) => 2 * tp[row],
          wholeOf: (row) => 2 * tp[row] + fp[row] + fn[row],
          isRight: (row) => fp[row] + fn[row] === 0,
          hashOf: (row) => hashes()[row],
        };
      },
    };
  }

  private count(walk: OutcomeWalk, rows: Int32Array) {
    return countItems(walk, this.data.labels.length, rows, unitsOf(rows, this.context.groups));
  }

  private sortedByLabel(model: number, options: ResolvedOptions): SortedScores[] {
    const { data, evaluatedRows } = this;
    return this.sortedCache(`${model} ${options.iou ?? ''}`, () => {
      const partOf = Int32Array.from(data.labels.keys());
      return sortedItems(this.matched(model, options), evaluatedRows, data, partOf, partOf.length);
    });
  }

  /** The pooled scores of all labels but some. */
  private sortedWithout(model: number, options: ResolvedOptions, leftOut: readonly string[]): SortedScores {
    const { data, evaluatedRows } = this;
    return this.sortedCache(JSON.stringify([model, options.iou, leftOut]), () => {
      const names = new Set(leftOut);
      const partOf = Int32Array.from(data.labels, (label) => (names.has(label) ? -1 : 0));
      return sortedItems(this.matched(model, options), evaluatedRows, data, partOf, 1);
    })[0];
  }

  /** The scores of one label, or else of all but some. */
  private tuningScores(model: number, options: ResolvedOptions, of: string | readonly string[]): TuningScores {
    const { labels } = this.data;
    const isOne = typeof of === 'string';
    const sorted = isOne
      ? (this.sortedByLabel(model, options)[labels.indexOf(of)] ?? this.sortedWithout(model, options, labels))
      : this.sortedWithout(model, options, of);
    const counts = () => {
      const all = outcomeWalk(this.matched(model, options), thresholdsByLabel(undefined, labels.length), {});
      const isIn = labels.map((label) => (isOne ? label === of : !of.includes(label)));
      const walk: OutcomeWalk = (row, visit) =>
        all(row, (outcome, label, item) => isIn[label] && visit(outcome, label, item));
      return this.count(walk, this.evaluatedRows).byUnit;
    };
    return { sorted, counts };
  }

  /** `undefined` where the model has no scores. */
  private thresholds(model: number, options: ResolvedOptions): ItemThresholds | undefined {
    const { whole, validation } = this.context;
    if (whole instanceof ItemEvaluation) return whole.thresholds(model, options);
    if (!this.sortedScores(model, options)) return undefined;

    const { labels } = this.data;
    const sharedRule = options.ruleFor({ model });
    const rules = labels.map((label) => options.labelRuleFor({ model, label }));
    const key = JSON.stringify(toWire([model, options.iou, options.perClass, sharedRule, rules]));
    return this.thresholdCache(key, () => {
      const find = (rule: RuleInForce | undefined, of: string | readonly string[]) => {
        const scores = () => this.tuningScores(model, options, of);
        const tunedOn = () =>
          validation?.evaluation instanceof ItemEvaluation
            ? validation.evaluation.tuningScores(validation.models[model], options, of)
            : scores();
        return itemThreshold(rule, this.start, scores, tunedOn);
      };
      // A label that is never true can meet no goal, and keeps every prediction.
      const isTrue = (label: number) => this.sortedByLabel(model, options)[label].positives.total > 0;
      const byLabel = new Map(
        labels.flatMap((name, label) => {
          const takesShared = options.perClass && (!sharedRule || 'threshold' in sharedRule || isTrue(label));
          const rule = rules[label] ?? (takesShared ? sharedRule : undefined);
          return rule || options.perClass ? [[label, find(rule, name)] as const] : [];
        }),
      );
      const leftOut = labels.filter((_, label) => byLabel.has(label));
      return { byLabel, shared: byLabel.size < labels.length ? find(sharedRule, leftOut) : undefined };
    });
  }
}

function thresholdFields(threshold: Threshold | undefined): ThresholdPart {
  return threshold ? { threshold: threshold.value, thresholdSource: threshold.source, goal: threshold.goal } : {};
}
