import { metricOf, type MetricKey, type MetricValue } from './metrics';
import { modelIndex, thresholdParts, type ModelResult, type Result, type ThresholdPart } from './result';
import type { TaskKind } from './task-kinds';
import { thresholdText } from './text';
import type { GoalResult } from './threshold-result';

/** The metrics that represent a task in the parts of the interface that are the same for all tasks. */
interface SummaryMetrics {
  readonly precision: MetricKey;
  readonly recall: MetricKey;
  /** The one number in the status bar. */
  readonly main: MetricKey;
  /** A measure that needs no threshold. */
  readonly area: MetricKey;
  /** What the status bar's tooltip adds to precision and recall. */
  readonly inTooltip?: MetricKey;
  /** What runs are ranked by, if all of them have it. Otherwise it is `main`. */
  readonly ranking: MetricKey;
  /** The columns of a table of models. A narrow table keeps the first four. */
  readonly modelColumns: readonly MetricKey[];
  /** The columns of a table of slices. A narrow table keeps the first three. */
  readonly sliceColumns: readonly MetricKey[];
  /** The fields of a slice that count rows, and come before those columns. */
  readonly sliceCounts?: readonly string[];
  /** How the slices are ordered, where that is not the worst first. */
  readonly sliceOrder?: string;
  /** The metric by which a slice is found to be worse than the whole file. */
  readonly sliceFinding: MetricKey;
  /** The metrics whose mean and deviation over slices are given. */
  readonly acrossSlices: readonly MetricKey[];
  /** The metrics of the chart over time, and those among them in which a fall is looked for. */
  readonly overTime: readonly MetricKey[];
  readonly drift: readonly MetricKey[];
}

const PER_CLASS: SummaryMetrics = {
  precision: 'macro.precision',
  recall: 'macro.recall',
  main: 'macro.f1',
  area: 'meanAveragePrecision',
  ranking: 'macro.f1',
  modelColumns: ['macro.precision', 'macro.recall', 'macro.f1', 'accuracy'],
  sliceColumns: ['accuracy', 'macro.f1'],
  sliceFinding: 'accuracy',
  acrossSlices: ['macro.f1', 'accuracy'],
  overTime: ['accuracy', 'macro.f1'],
  drift: ['accuracy'],
};

/** For a task whose numbers come from one set of true and false positives. */
const COUNTED: SummaryMetrics = {
  precision: 'precision',
  recall: 'recall',
  main: 'f1',
  area: 'averagePrecision',
  ranking: 'f1',
  modelColumns: ['precision', 'recall', 'f1', 'macro.f1'],
  sliceColumns: ['precision', 'recall', 'f1'],
  sliceFinding: 'f1',
  acrossSlices: ['precision', 'recall', 'f1'],
  overTime: ['precision', 'recall'],
  drift: ['recall', 'precision'],
};

export const SUMMARY_METRICS: Readonly<Record<TaskKind, SummaryMetrics>> = {
  binary: {
    ...COUNTED,
    ranking: 'averagePrecision',
    modelColumns: ['precision', 'recall', 'f1', 'averagePrecision', 'rocAuc', 'precisionAtK'],
    sliceColumns: ['precision', 'recall', 'f1', 'averagePrecision'],
    acrossSlices: ['precision', 'recall', 'f1', 'averagePrecision', 'rocAuc'],
    overTime: ['precision', 'recall', 'prevalence'],
  },
  multiclass: PER_CLASS,
  multilabel: PER_CLASS,
  ranking: {
    precision: 'precisionAtK',
    recall: 'recallAtK',
    main: 'ndcgAtK',
    area: 'meanAveragePrecision',
    ranking: 'ndcgAtK',
    modelColumns: ['precisionAtK', 'recallAtK', 'ndcgAtK', 'meanAveragePrecision', 'meanReciprocalRank'],
    sliceColumns: ['precisionAtK', 'recallAtK', 'ndcgAtK'],
    sliceFinding: 'ndcgAtK',
    acrossSlices: ['precisionAtK', 'recallAtK', 'ndcgAtK', 'meanAveragePrecision'],
    overTime: ['ndcgAtK', 'recallAtK'],
    drift: ['ndcgAtK'],
  },
  spans: COUNTED,
  detection: {
    ...COUNTED,
    area: 'coco.ap',
    inTooltip: 'coco.ap',
    ranking: 'coco.ap',
    modelColumns: ['precision', 'recall', 'f1', 'coco.ap', 'coco.ap50'],
  },
  // It has no precision, recall or area, so those are undefined.
  outcomes: {
    ...COUNTED,
    main: 'passRate',
    ranking: 'passRate',
    modelColumns: ['passRate'],
    sliceColumns: ['passRate'],
    sliceFinding: 'passRate',
    acrossSlices: ['passRate'],
    overTime: ['passRate'],
    drift: ['passRate'],
  },
  unlabelled: {
    ...COUNTED,
    main: 'flagRate',
    ranking: 'flagRate',
    modelColumns: ['flagRate'],
    sliceColumns: ['flagRate'],
    sliceCounts: ['flagged', 'reviewed'],
    sliceOrder: 'the highest flag rate first',
    sliceFinding: 'flagRate',
    acrossSlices: ['flagRate'],
    overTime: ['flagRate'],
    drift: [],
  },
};

/** Whether one of the task's models, slices or periods can be worse than another. Without labels, none can. */
export function isJudged(task: TaskKind): boolean {
  return SUMMARY_METRICS[task].drift.length > 0;
}

/** One model's numbers in a form that is the same for every task. */
export interface ModelSummary extends Readonly<Record<'precision' | 'recall' | 'main' | 'area', MetricValue>> {
  readonly task: TaskKind;
  readonly name: string;
  /** `null` for predicted labels, and `undefined` where the task has no single threshold. */
  readonly threshold: number | null | undefined;
  /** Set where the values of this column have thresholds of their own, and `threshold` is only the shared one. */
  readonly thresholdBy?: string;
  /** Equal for two models whose thresholds are the same numbers, or meet the same goals. */
  readonly thresholdKey: string;
  /** Equal for two models with the same goals, and empty without any. */
  readonly goalKey: string;
  /** Whether a goal is out of reach, so that the starting threshold is used instead. */
  readonly missesGoal: boolean;
  readonly columns: readonly MetricValue[];
}

export function summarise(task: TaskKind, model: ModelResult): ModelSummary {
  const keys = SUMMARY_METRICS[task];
  const parts = thresholdParts(model);
  const main = metricOf(model, keys.main);
  const ruleOf = ({ threshold, goal, thresholdSource }: ThresholdPart) => {
    if (thresholdSource === 'keeps-all') return thresholdSource;
    return goal?.reached ? goalKeyOf(goal) : String(threshold);
  };
  const rules = parts.map(ruleOf);
  return {
    task,
    name: model.name,
    threshold: model.threshold,
    ...('thresholdBy' in model && model.thresholdBy !== undefined && { thresholdBy: model.thresholdBy }),
    thresholdKey: `${main.path} ${[...new Set(rules)].length === 1 ? rules[0] : rules.join()}${segmentsKeyOf(model)}`,
    goalKey: [...new Set(parts.flatMap(({ goal }) => (goal ? goalKeyOf(goal) : [])))].sort().join(),
    missesGoal: parts.some(({ goal }) => goal?.reached === false),
    precision: metricOf(model, keys.precision),
    recall: metricOf(model, keys.recall),
    main,
    area: metricOf(model, keys.area),
    columns: keys.modelColumns.map((key) => metricOf(model, key)),
  };
}

/** Completes "at …": a model's threshold, or what it is set by. */
export function atThresholdText({ threshold, thresholdBy }: ModelSummary): string | undefined {
  if (thresholdBy !== undefined) return `thresholds by ${thresholdBy}`;
  return typeof threshold === 'number' ? thresholdText(threshold) : undefined;
}

/** A review band is left out, because it changes none of a summary's numbers. */
function segmentsKeyOf(model: ModelResult): string {
  if (!('segments' in model) || !model.segments) return '';
  const given = model.goal?.reached ? [] : model.segments.filter(({ threshold }) => threshold !== model.threshold);
  return JSON.stringify([model.thresholdBy, given.map(({ value, threshold }) => [value, String(threshold)])]);
}

function goalKeyOf({ text, confidence, prevalence }: GoalResult): string {
  return [text, confidence, prevalence].join('@');
}

/** The summary of the model with this name, or else of the first. */
export function headlineOf(result: Result, modelName: string | undefined): ModelSummary {
  return summarise(result.task, result.models[modelIndex(result, modelName)]);
}

/** The models without the columns that are undefined for all of them, such as the areas of predicted labels. */
export function withDefinedColumns(models: readonly ModelSummary[]): ModelSummary[] {
  const isDefined = (column: number) => models.some(({ columns }) => columns[column].value !== null);
  return models.map((model) => ({ ...model, columns: model.columns.filter((_, column) => isDefined(column)) }));
}
