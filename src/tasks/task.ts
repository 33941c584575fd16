import type { YieldingWork } from '../core/compare/bootstrap';
import type { ModelAtGoal } from '../core/compare/goal-scores';
import type { RowRatio } from '../core/compare/sign-flip';
import type { FloatType } from '../core/floats';
import type { Groups } from '../core/groups';
import type { RowMean } from '../core/row-mean';
import type { SortedScores } from '../core/sorted-scores';
import type { HighestRows } from '../core/top-rows';
import type { ColumnStore } from '../dataset/column-store';
import type { Dataset } from '../dataset/dataset';
import type { Grouping } from '../dataset/grouping';
import type { JoinedTables } from '../dataset/joined-tables';
import type { Labelling } from '../dataset/labelling';
import type { Overlay } from '../dataset/overlay';
import type { RuleColumns } from '../dataset/rule-columns';
import type { Weighting } from '../dataset/weights';
import type { Proposal, Sample } from '../infer/reading';
import type { Job, Parallelism } from '../read/job';
import type { Comparison } from '../shared/comparison';
import type { MetricDifference } from '../shared/leaderboard';
import type { ReadOptions } from '../shared/options';
import type { Problem } from '../shared/problem';
import type { RowsCell } from '../shared/queries';
import type { Slice, TaskResult } from '../shared/result';
import type { PanelItems, RowOutcome } from '../shared/rows';
import type { TaskKind } from '../shared/task-kinds';
import type { Plots, RankCurve } from '../shared/view';
import type { ResolvedOptions } from './resolved-options';
import type { ItemScope, Slicing } from './slices';

// What every task provides. The engine knows tasks only through these interfaces and the registry.

/** `Layout` is the task's own description of where everything is in a file. */
export interface Task<Layout> {
  /** Every way in which the sample could hold this task, each with its evidence. It never decides between them. */
  propose(sample: Sample, given: ReadOptions): readonly Proposal<Layout>[];
  /** Turns the files into predictions, by the reading that was chosen. */
  build(layout: Layout, input: BuildInput): Promise<Built>;
}

export interface BuildInput {
  readonly files: JoinedTables;
  readonly sample: Sample;
  readonly readOptions: ReadOptions;
  readonly job: Job;
  readonly overlay?: Overlay;
}

export interface Built {
  readonly dataset: Dataset;
  readonly predictions: Predictions;
  /** Those that the dataset does not have yet. */
  readonly problems: readonly Problem[];
}

/** A file's truth and predictions in memory, not yet evaluated. */
export interface Predictions {
  readonly kind: TaskKind;
  /** Set for scores without labels, in which no row is right or wrong. */
  readonly lacksTruth?: true;
  readonly models: readonly { readonly name: string; readonly hasScores: boolean; readonly scoreType?: FloatType }[];
  /** The positive class, in a task that has just one. */
  readonly positive: string | undefined;
  /** The classes that `Evaluation.openClass` can open. */
  readonly classes: readonly string[];
  /** Why thresholds and goals change nothing here, if they do not. It completes "… because". */
  readonly whyNoThreshold: string | undefined;
  readonly rowContent: RowContent;
  /** By row of the file: `POSITIVE` if the row is evaluated, else `LEFT_OUT`. */
  evaluatedRows(): Uint8Array;
  /** The same predictions with only some of the rows evaluated. The scores are shared, not copied. */
  subset(keeps: (row: number) => boolean, scope?: ItemScope): Predictions;
  /**
   * Returns a function that copies some evaluated rows into predictions of their own, numbered from 0. Unlike a subset, a
   * copy costs only as much as its rows to make and to evaluate.
   */
  extractor(): (rows: Int32Array, scope?: ItemScope) => Predictions;
  /** Makes each group one row, which takes the place of the group's first row. A line with a count weighs in a mean. */
  aggregate(aggregation: Aggregation): Predictions;
  /** Does the long work, such as sorting the scores. */
  evaluate(examples: EvaluationContext): Promise<Evaluation>;
}

/** Whether a row is right or wrong as a whole, or holds several items that each are, as a sentence holds spans. */
export type RowContent = { readonly is: 'example' } | ItemContent;

export interface ItemContent {
  readonly is: 'items';
  /** The kinds of error that `Evaluation.rows` can list. */
  readonly errorKinds: readonly string[];
  /** Which of the options for items apply. */
  readonly options: readonly ItemOption[];
  /** Ways to slice the items, by a name that takes the place of a column's. */
  readonly slicings: ReadonlyMap<string, () => Slicing>;
  /**
   * How many of the last rows exist only because of a prediction, as an image does that the truth does not list. Another
   * run may lack them and still have the same test set.
   */
  readonly impliedRows: number;
}

export const BOX_OPTIONS = [
  'iou',
  'imageSize',
  'boxFormat',
  'trueBoxFormat',
  'asBoxes',
  'classOffset',
  'classByPosition',
  'classNames',
] as const;
export const RANKING_OPTIONS = ['hitId', 'hitGrade', 'selfHits', 'minGrade'] as const;
export const SPAN_OPTIONS = ['text', 'offsetUnit', 'spanEnds'] as const;
export type ItemOption = 'perClass' | (typeof BOX_OPTIONS | typeof RANKING_OPTIONS | typeof SPAN_OPTIONS)[number];

export interface Aggregation {
  readonly grouping: Grouping;
  readonly by: 'max' | 'mean';
  readonly counts: Float64Array | undefined;
}

/** How the rows were drawn, which every interval must allow for. */
export interface Sampling {
  readonly weighting: Weighting | undefined;
  readonly groups?: Groups;
}

export interface EvaluationContext extends Sampling, RuleColumns {
  /** Set for a partly labelled file. */
  readonly labelling?: Labelling;
  /** The options with which the first result will be requested. */
  readonly options: ResolvedOptions;
  /** Call between steps of long work, with the share done. It rejects once the work is cancelled. */
  readonly pause: (share: number) => Promise<void>;
  readonly parallelism?: Parallelism;
  /** A validation file on which goals are met. `models` maps each model's index to its index in that file. */
  readonly validation?: { readonly evaluation: Evaluation; readonly models: readonly number[] };
  /** When a subset is evaluated, this is the evaluation of all rows, whose thresholds the subset uses. */
  readonly whole?: Evaluation;
  /** Only rows will be listed, so the result may lack metrics that no problem or threshold depends on. */
  readonly isForRows?: boolean;
}

/** The part of the examples that an evaluation keeps. */
export type ResultContext = Omit<EvaluationContext, 'options' | 'pause' | 'parallelism'>;

/** Evaluated predictions. It gives results for any evaluate options without reading the file again. */
export interface Evaluation {
  result(options: ResolvedOptions): TaskResult;
  /** The warnings of the result. It skips tuning a goal where that cannot change them. */
  warnings(options: ResolvedOptions): Problem[];
  /** The result in tables and sentences, for a terminal. */
  describe(options: ResolvedOptions): Description;
  plots(options: ResolvedOptions): Partial<Omit<Plots, 'key'>>;
  /** One class against the rest; `undefined` if there is no such class. */
  openClass(label: string): Evaluation | undefined;
  /** The scores behind a model's precision-recall curve; `undefined` if it has no single curve. */
  sortedScores(model: number, options: ResolvedOptions): SortedScores | undefined;
  /** For a ranking, a model's metrics at every k. */
  rankCurve?(model: number): RankCurve;
  /** A model's result in each slice, the worst first. */
  slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[];
  /** The scores behind a model's curve in each slice, where the task draws those. */
  slicedScores?(slicing: Slicing, model: number): readonly SortedScores[] | undefined;
  /** The rows in one cell of a model's confusion matrix, or all of its errors. */
  rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet;
  /** Where a model flags the rows of one class: a function that says whether a row is flagged. */
  flagsAt?(model: number, options: ResolvedOptions): (row: number) => boolean;
  /** The rows whose label is likely wrong; `undefined` if the model has no probabilities. */
  suspects?(model: number, options: ResolvedOptions): RowSet | undefined;
  /** The rows of a model's review band; `undefined` if it has none. */
  band?(model: number, options: ResolvedOptions): RowSet | undefined;
  /** A random sample of the unlabelled rows, drawn where labels would narrow a model's estimates most. */
  rowsToLabel?(model: number, count: number, random: () => number): number[];
  /** A model's scores under its goals; `undefined` unless goals set all of its thresholds. */
  atGoal?(model: number, options: ResolvedOptions): ModelAtGoal | undefined;
  /** Pairs one of its models with a model of `base`, which must be of the same kind. */
  pairWith(base: Evaluation, models: Pair<number>): ModelPair;
}

export type MatrixRows = Exclude<RowsCell, { of: 'change' | 'suspect' | 'sample' | 'band' }>;

export interface RowSet {
  /** Higher for a row that is listed earlier, and NaN for a row that is not in the set. */
  readonly keyOf: (row: number) => number;
  /** The first rows by `keyOf`, for a set that can find them without a pass over the file. */
  readonly highest?: (count: number) => HighestRows;
  /** It works for any evaluated row, in the set or not. */
  readonly describe: (rows: readonly number[]) => RowOutcome[];
  /** Where rows hold several items, it reads those back from the file. Those that match `search` are among them. */
  readonly items?: (rows: readonly number[], search?: RegExp) => Promise<PanelItems[]>;
  /** The columns that an export adds to say in full what is true, predicted and wrong in a row. */
  readonly details?: {
    readonly names: readonly string[];
    readonly of: (rows: readonly number[]) => Promise<string[][]>;
  };
  /** Where else a row's items are written. A search looks there too. */
  readonly sources?: readonly RowSource[];
  /** The column that says best what a row is about. */
  readonly heading?: string;
}

/** The rows of a file that belong to one listed row, as the lines of a run belong to a query. */
export interface RowSource {
  readonly store: ColumnStore;
  readonly rowsOf: (row: number) => Iterable<number>;
}

export interface Description {
  /** The text that follows the truth column's name, such as `3 classes`. */
  readonly truth: string;
  /** What the text calls that column, if not "truth". */
  readonly truthNoun?: string;
  readonly blocks: readonly TextBlock[];
}

/** A table's first row is its header, and an empty row is a blank line. */
export type TextBlock = { readonly table: readonly (readonly string[])[] } | { readonly lines: readonly string[] };

export type Pair<T> = readonly [base: T, candidate: T];

/** A base and a candidate model, whose rows are not yet paired. */
export interface ModelPair {
  /** For each side, a number by row of its own file that is equal where the truths are. */
  truthColumns(): Pair<Uint8Array | Int32Array>;
  /** The differences between the two files' own numbers, for files that share too few rows. */
  unpairedDifferences(options: Pair<ResolvedOptions>): Pick<Comparison, 'basis' | 'shape' | 'delta'>;
  /** The share of positives in the base's file and in the candidate's, in a task with one positive class. */
  positiveShares?(): readonly RowMean[];
  onRows(rows: SharedRows): PairedTest;
}

export interface SharedRows {
  /** By row of the candidate's file: the same row in the base's file, or -1 if the row is not shared. */
  readonly partners: Int32Array;
  /** Whether both files evaluate exactly the same rows, at the same positions. */
  readonly areIdentical: boolean;
  /** By row of the candidate's file, where either file has groups. */
  readonly groups: Groups | undefined;
}

/** Two models on their shared rows, each at its own thresholds. */
export interface PairedTest {
  /** By row of the candidate's file: 1 where only the candidate is right, -1 where only the base is, else 0. */
  changes(options: Pair<ResolvedOptions>): Int8Array;
  /** Each model's F1 over all classes together, or a ranking's nDCG. Rows are numbered as in the candidate's file. */
  ratios(options: Pair<ResolvedOptions>): readonly RowRatio[];
  measure(options: Pair<ResolvedOptions>): YieldingWork<PairedMeasures>;
  /** Only what a verdict on the difference in average precision needs, where that is quicker than `measure`. */
  measureArea?(options: Pair<ResolvedOptions>): YieldingWork<MetricDifference>;
}

export type PairedMeasures = Pick<
  Comparison,
  | 'verdict'
  | 'identical'
  | 'reason'
  | 'basis'
  | 'shape'
  | 'dominance'
  | 'leads'
  | 'delta'
  | 'intervals'
  | 'classes'
  | 'calibration'
> &
  Omit<Comparison['pValues'], 'mcnemar'>;
