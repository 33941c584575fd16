import type { Average, Averages } from '../core/averages';
import type { Counts, MatrixCell, Metric, Rates } from '../core/counts';
import type { Areas } from '../core/curve';
import type { RateIntervals } from '../core/intervals';
import type { Interval } from '../core/wilson';
import type { CorrectionCounts } from './corrections';
import type { Filter } from './filter';
import type { ItemError } from './item-outcomes';
import type { MetricKey } from './metrics';
import type { PassRate, TryShares, VerdictCounts } from './pass-rates';
import type { PolicyResult } from './policy';
import type { Problem } from './problem';
import type { TaskKind } from './task-kinds';
import type { GoalResult, ThresholdSource } from './threshold-result';
import type { NEEDS_LABELS, PolicyVolumes, Volumes } from './volumes';
import type { Searched } from './weak-slices';

/** What `cutoff evaluate --json` prints and the panel shows. It is public: add fields, never change one. */
export type Result = ResultByKind[TaskKind];

export interface ResultByKind {
  readonly binary: BinaryResult;
  readonly multiclass: PerClassResult<'multiclass'>;
  readonly multilabel: PerClassResult<'multilabel'>;
  readonly ranking: RankingResult;
  readonly spans: SpansResult;
  readonly detection: DetectionResult;
  readonly outcomes: OutcomesResult;
  readonly unlabelled: UnlabelledResult;
}

export type ModelResult = Result['models'][number];

/** The part of a result that its task computes. The engine adds how the file was read. */
export type TaskResult<R extends Result = Result> = R extends unknown
  ? Omit<R, Exclude<keyof Common, 'problems'>>
  : never;

interface Common {
  readonly version: 1;
  readonly rows: number;
  /** How many groups the rows come in, where a column of groups is set. */
  readonly groups?: number;
  readonly skippedRows: number;
  /** How many more rows have a prediction and no truth. Those whose truth is blank are also in `skippedRows`. */
  readonly unlabelledRows?: number;
  /** Set where a file of corrections is laid over the truth. */
  readonly corrections?: CorrectionCounts;
  readonly truth: string;
  /** The name of the model to judge, where one is named or pinned. */
  readonly model?: string;
  readonly reading: ReadingSummary;
  readonly problems: readonly Problem[];
}

/** How the file was read, besides its truth and its models. */
export interface ReadingSummary {
  readonly format: string;
  readonly lowerIsPositive: boolean;
  /** Whether the scores say which class they are for. If so, changing the positive class keeps the direction. */
  readonly scoresByClass: boolean;
  readonly labels?: string;
  readonly corrections?: string;
  /** The id column that paired the rows with those of `labels`; absent if they were paired by position. */
  readonly id?: string;
  readonly weight?: string;
  readonly count?: string;
  readonly group?: string;
  readonly aggregate?: 'max' | 'mean';
  /** The other files whose rows were read together with this one's. */
  readonly pooled?: readonly string[];
  readonly where?: readonly Filter[];
  readonly tuneOn?: string;
  readonly classNames?: string;
  /** The file and the name from which `cutoff.json` takes the threshold. */
  readonly thresholdFrom?: { readonly file: string; readonly name: string; readonly model?: string };
  /** The `cutoff.json` that has settings for this file. */
  readonly config?: string;
  /** The column that tells apart models whose rows are stacked. */
  readonly modelColumn?: string;
  /** Set where missing and invalid predictions count as errors. */
  readonly missing?: 'wrong';
  /** What became of each line of a text file. The counts add up to its number of lines. */
  readonly lines?: LineCounts;
  /** The same for a labels file, whose rows are counted together. */
  readonly labelsLines?: OtherLineCounts & { readonly rows: number };
}

export interface LineCounts extends OtherLineCounts {
  readonly evaluated: number;
  /** Missing or malformed. */
  readonly skipped: number;
  /** Left out by a filter, or for want of a partner in the labels file. */
  readonly excluded: number;
}

/** The lines of a text file that start no row. */
export interface OtherLineCounts {
  /** With its repeats. */
  readonly header: number;
  readonly title: number;
  readonly comment: number;
  /** The further lines of a row that has line breaks inside quotes. */
  readonly continued: number;
  /** Empty, or nothing but separators. */
  readonly blank: number;
  /** The rows at the end that sum up the others, if there are any. */
  readonly summary?: number;
}

export interface Baseline {
  readonly majorityAccuracy: number;
  readonly randomAccuracy: number;
}

export interface BinaryResult extends Common {
  readonly task: 'binary';
  readonly positive: string;
  /** `null` where the negatives are several classes, or there are none. */
  readonly negative: string | null;
  readonly baseline: Baseline & { readonly prevalence: number };
  readonly models: readonly BinaryModelResult[];
}

/** What a model or a slice gains where its metrics are estimates for labelled and unlabelled rows together. */
export interface Estimated {
  readonly estimated?: true;
  readonly labelledRows?: LabelledRows;
  /** The cells whose counts cover only some of their rows, because the others are in strata without labels. */
  readonly unknownCells?: readonly MatrixCell[];
}

/** The plain figures of the labelled rows. With several classes, the averages are macro averages. */
export interface LabelledRows extends Average, Partial<Counts & Omit<Rates, keyof Average> & Areas> {
  readonly rows: number;
}

/** The labelled and the unlabelled rows together. */
export interface AllRows {
  readonly rows: number;
  readonly unlabelled: number;
  /** It is `null` only in a report whose reader has moved the threshold. */
  readonly flaggedShare: Metric;
  /** The estimated share of positives. For a judge, this is the corrected pass rate. */
  readonly prevalence: Metric;
  readonly intervals: { readonly prevalence: Interval };
}

export interface BinaryModelResult extends Counts, Rates, Areas, Sliced, Estimated, PolicyResult {
  readonly name: string;
  /** Only for a partly labelled file. */
  readonly allRows?: AllRows;
  /** Only where the classes are consecutive whole numbers. */
  readonly quadraticKappa?: Metric;
  /** `null` for predicted labels. */
  readonly threshold: number | null;
  readonly thresholdSource: ThresholdSource | null;
  readonly goal?: GoalResult;
  readonly precisionAtK: Readonly<Record<string, Metric>>;
  readonly logLoss: Metric;
  readonly brier: Metric;
  /** The weighted mean of the scores as they are written; `null` for predicted labels. */
  readonly meanScore: Metric;
  /** Set where the probabilities of the positive class are clearly too high or too low on average. */
  readonly miscalibrated?: 'high' | 'low';
  /** The 95% confidence intervals. */
  readonly intervals: RateIntervals & { readonly averagePrecision: Interval; readonly rocAuc: Interval };
  readonly atPrevalence?: {
    readonly prevalence: number;
    readonly precision: Metric;
    readonly averagePrecision: Metric;
  };
  readonly classes?: undefined;
}

/** What the engine adds to a model's result. `acrossSlices` and `drift` are by column. */
export interface Sliced extends Searched {
  /** The main metrics without the corrections, by the same paths. Absent for a slice of the file. */
  readonly uncorrected?: object;
  readonly slices?: readonly Slice[];
  /** For each metric by its path, a `Spread`. */
  readonly acrossSlices?: Readonly<Record<string, object>>;
  /** Only for columns of dates. It is `null` where the recent periods are not clearly worse. */
  readonly drift?: Readonly<Record<string, Drift | null>>;
}

/** The mean and the sample standard deviation over the slices in which a metric is defined. */
export interface Spread {
  readonly mean: Metric;
  readonly sd: Metric;
}

export interface Drift {
  readonly metric: MetricKey;
  /** The first of the periods that are worse. */
  readonly since: string;
  readonly earlier: number;
  readonly recent: number;
}

export type Slice = BinarySlice | PerClassSlice | RankingSlice | ItemSlice | OutcomesSlice | UnlabelledSlice;

export interface SliceHead extends Estimated {
  readonly column: string;
  readonly value: string;
  readonly rows: number;
  /** It is `worse` only if chance cannot explain the difference, allowing for the number of slices. */
  readonly finding: 'worse' | 'none' | 'too-few';
}

export interface BinarySlice extends SliceHead, Counts, Average, Pick<Areas, 'averagePrecision' | 'rocAuc'> {
  readonly specificity: Metric;
  readonly npv: Metric;
  readonly prevalence: Metric;
  readonly intervals: RateIntervals & Readonly<Record<'averagePrecision' | 'prevalence', Interval>>;
}

export interface PerClassSlice extends SliceHead {
  readonly accuracy: number;
  readonly macro: Pick<Average, 'f1'>;
  readonly intervals: { readonly accuracy: Interval };
}

export interface PerClassResult<Kind = 'multiclass' | 'multilabel'> extends Common {
  readonly task: Kind;
  readonly positive?: undefined;
  readonly negative?: undefined;
  readonly baseline: Baseline;
  readonly models: readonly PerClassModelResult[];
}

export interface PerClassModelResult extends Averages, Sliced, Estimated {
  readonly name: string;
  /** Only for a multiclass model. The second needs classes that are consecutive whole numbers. */
  readonly kappa?: Metric;
  readonly quadraticKappa?: Metric;
  readonly threshold?: undefined;
  /** The mean over the classes that have an average precision. */
  readonly meanAveragePrecision: Metric;
  /** In a multilabel task, this is the share of rows that have every label right. */
  readonly accuracy: number;
  /** By k, for a multiclass model with scores. */
  readonly topKAccuracy?: Readonly<Record<string, Metric>>;
  readonly classes: readonly ClassResult[];
  /** The 95% confidence intervals. */
  readonly intervals: { readonly accuracy: Interval; readonly macro: { readonly f1: Interval } };
  /** The cells that are not 0, for a multiclass model. */
  readonly confusion?: readonly Confusion[];
}

export interface ClassResult extends Counts, Pick<Rates, 'precision' | 'recall' | 'f1'> {
  readonly label: string;
  readonly support: number;
  /** In a multilabel task, each label has its own threshold. */
  readonly threshold?: number | null;
  readonly thresholdSource?: ThresholdSource | null;
  readonly goal?: GoalResult;
  readonly averagePrecision: Metric;
  readonly rocAuc: Metric;
}

/** The fields that only classifiers have. */
interface NoClassifier {
  /** Set only in the result of one open class. */
  readonly positive?: string;
  readonly negative?: undefined;
  readonly baseline?: undefined;
}

export interface RankingResult extends Common, NoClassifier {
  readonly task: 'ranking';
  readonly queries: number;
  /** The length of the longest ranked list. */
  readonly depth: number;
  readonly models: readonly RankingModelResult[];
}

export type AtKMetric = 'precisionAtK' | 'recallAtK' | 'hitRateAtK' | 'ndcgAtK';

/** Each value is a mean over queries. Those at k are by k. */
export interface RankingMeans extends Readonly<Record<AtKMetric, Readonly<Record<string, number>>>> {
  /** The first k that was asked for, at which the headline and verdicts are. */
  readonly k: number;
  readonly meanAveragePrecision: number;
  readonly meanReciprocalRank: number;
  readonly intervals: Readonly<Record<AtKMetric, Readonly<Record<string, Interval>>>> &
    Readonly<Record<'meanAveragePrecision' | 'meanReciprocalRank', Interval>>;
}

export interface RankingModelResult extends RankingMeans, Sliced {
  readonly name: string;
  readonly threshold?: undefined;
  readonly classes?: undefined;
}

export interface RankingSlice extends SliceHead, RankingMeans {}

/** The result of a file that says only whether each example passed. */
export interface OutcomesResult extends Common, NoClassifier {
  readonly task: 'outcomes';
  readonly models: readonly OutcomesModelResult[];
}

export interface OutcomesModelResult extends PassRate, TryShares<number>, VerdictCounts, Sliced {
  readonly name: string;
  readonly intervals: PassRate['intervals'] & TryShares<Interval>;
  readonly threshold?: undefined;
  readonly classes?: undefined;
}

export interface OutcomesSlice extends SliceHead, PassRate {}

/** The result of scores without labels. Its `truth` is empty. */
export interface UnlabelledResult extends Common, NoClassifier {
  readonly task: 'unlabelled';
  readonly models: readonly UnlabelledModelResult[];
}

export interface UnlabelledModelResult extends Volumes, PolicyVolumes, Sliced, Readonly<typeof NEEDS_LABELS> {
  readonly name: string;
  readonly threshold: number;
  readonly thresholdSource: ThresholdSource;
  readonly goal?: GoalResult;
  readonly classes?: undefined;
}

export interface UnlabelledSlice extends SliceHead, Volumes {}

export interface SpansResult extends Common, NoClassifier {
  readonly task: 'spans';
  readonly models: readonly ItemModelResult[];
}

export interface DetectionResult extends Common, NoClassifier {
  readonly task: 'detection';
  readonly images: number;
  /** The overlap at which boxes are matched, for everything but `coco`. */
  readonly iou: number;
  readonly models: readonly DetectionModelResult[];
}

export interface DetectionModelResult extends ItemModelResult {
  readonly coco: CocoFigures;
  readonly classes: readonly (ItemClassResult & { readonly coco: Pick<CocoFigures, 'ap'> })[];
}

/** The twelve figures of pycocotools. */
export type CocoFigures = Readonly<
  Record<`ap${'' | '50' | '75'}` | `ar${1 | 10 | 100}` | `${'ap' | 'ar'}${'Small' | 'Medium' | 'Large'}`, Metric>
>;

/** The counts of items, such as spans or boxes. There are no true negatives. */
export interface ItemCounts extends Omit<Counts, 'tn'>, Average {}

/** The threshold is `null` where there are no scores, and absent where every class has its own. */
export interface ItemModelResult
  extends ItemCounts, Omit<ThresholdPart, 'label'>, Pick<Averages, 'macro' | 'weighted'>, Sliced {
  readonly name: string;
  readonly averagePrecision: Metric;
  readonly intervals: Readonly<Record<keyof Average, Interval>>;
  readonly classes: readonly ItemClassResult[];
  readonly errors: Readonly<Partial<Record<ItemError, number>>>;
}

/** It has a threshold only if that is its own. */
export interface ItemClassResult extends ItemCounts, ThresholdPart {
  readonly label: string;
  readonly support: number;
  readonly averagePrecision: Metric;
}

export interface ItemSlice extends SliceHead, ItemCounts, Pick<ItemModelResult, 'intervals'> {}

/** One threshold of a model, or the want of one. */
export interface ThresholdPart {
  readonly label?: string;
  readonly threshold?: number | null;
  readonly thresholdSource?: ThresholdSource | null;
  readonly goal?: GoalResult;
}

/** A model has one threshold, or one for each of its labels, or one for all labels but some. */
export function thresholdParts(model: ModelResult): readonly ThresholdPart[] {
  const classes: readonly ThresholdPart[] | undefined = model.classes;
  if (model.threshold === undefined && classes) return classes;
  return [model, ...(classes ?? []).filter(({ threshold }) => threshold !== undefined)];
}

/** The predicted class of a confusion cell whose rows have no usable prediction, and count as errors. */
export const NO_ANSWER = '(no answer)';

export interface Confusion {
  readonly truth: string;
  readonly predicted: string;
  readonly count: number;
}

/** The model with this name, or else the one that the result is to be judged by, or else the first. */
export function modelIndex(
  result: { readonly models: readonly { readonly name: string }[]; readonly model?: string },
  name: string | undefined,
): number {
  const indices = [name, result.model].map((wanted) => result.models.findIndex((model) => model.name === wanted));
  return indices.find((index) => index >= 0) ?? 0;
}
