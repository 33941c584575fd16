import type { Axis, Histogram } from '../core/axis';
import type { FloatType } from '../core/floats';
import type { CalibrationBin } from '../core/probabilities';
import type { CurveCounts, SampledCurve } from '../core/sampled-curve';
import type { CorrectionTarget } from './corrections';
import type { FilterTest } from './filter';
import type { MetricValue } from './metrics';
import type { EvaluateOptions } from './options';
import type { Problem } from './problem';
import type { AtKMetric, Drift, Result, Slice } from './result';
import type { ModelSummary } from './summary';

/** Everything that the panel draws for one revision of a file and one set of evaluate options. It holds no rows. */
export interface View {
  /** Differs for each version of the file on disk. */
  readonly stamp: string;
  /** Equal for files that have the same truths in the same order. */
  readonly testSet: string;
  /** The other files that the numbers were computed from. */
  readonly inputs: readonly InputFile[];
  /** Set once the file has corrections. */
  readonly correctionTarget?: CorrectionTarget;
  /** The memory used by the columns of the file and of its compared files, in bytes. */
  readonly bytes: number;
  /** How many rows the file has, with those that are left out, and whether its last line has no line break. */
  readonly extent: { readonly rows: number; readonly endsMidLine: boolean };
  /** The options from `cutoff.json`. */
  readonly pinned: EvaluateOptions;
  /** Each model on the whole file, at the pinned or starting thresholds. Moving a slider does not change them. */
  readonly unadjusted: readonly ModelSummary[];
  readonly result: Result;
  /** Set where `result` is of only some of the rows. */
  readonly narrowed?: Narrowed;
  /** The result of the open class against the rest. */
  readonly focused?: Result;
  /** Absent if the file has no open panel. */
  readonly plots?: Plots;
}

export interface Narrowed {
  /** The rows are those that are in all of these. Only filters may share a column. */
  readonly slices: readonly NarrowedSlice[];
  /** How many rows the whole file has. */
  readonly of: number;
}

/** One of a column's slices by its name, or the rows that pass a filter. */
export interface NarrowedSlice {
  readonly column: string;
  readonly value: string;
  /** Set for a filter. */
  readonly test?: FilterTest;
  /** Set for a column of dates. */
  readonly period?: Period;
}

export interface InputFile {
  readonly role: 'labels' | 'validation' | 'pooled';
  readonly path: string;
  readonly stamp: string;
}

export interface Plots {
  /** Changes whenever the other fields may have changed. */
  readonly key: string;
  /** Changes whenever the file is read again. */
  readonly session: string;
  /** The plots of the binary problem being shown, by model; `null` for a model of predicted labels. */
  readonly models: readonly (ModelPlot | null)[];
  /** The curve of each class, by model. There are curves only if the model has scores and the classes are few. */
  readonly classCurves: readonly (readonly ClassCurve[])[];
  /** By model, for a ranking. */
  readonly rankCurves?: readonly RankCurve[];
}

export interface ModelPlot {
  readonly curve: SampledCurve;
  readonly axis: Axis;
  readonly histogram: Histogram;
  /** `null` where the scores are not probabilities. */
  readonly calibration: readonly CalibrationBin[] | null;
  readonly bestF1Threshold: number;
  readonly sign: 1 | -1;
  readonly type: FloatType;
}

/** Entry i is the mean over queries at k = i + 1. */
export type RankCurve = Readonly<Record<AtKMetric, Float64Array>>;

/** More curves than this in one chart cannot be told apart, so each class is then only a point. */
export const MAX_CURVES = 12;

export interface ClassCurve extends CurveCounts {
  readonly label: string;
}

/** The columns and first rows of a file, shown so that the user can choose each column's role. */
export interface Preview {
  readonly columns: readonly PreviewColumn[];
  /** The columns of lists or of objects, each as a whole, although `columns` may have only their parts. */
  readonly wholeColumns: readonly (Pick<PreviewColumn, 'name' | 'inLabelsFile'> & {
    readonly recordKeys: readonly string[];
  })[];
  /** How many more columns the file has than are listed. */
  readonly moreColumns: number;
  /** The names of the columns to offer for slicing, the most promising first. */
  readonly sliceable: readonly string[];
  /** Whether it has enough rows, and a column of any kind, in which to search for weak slices. */
  readonly isSearchable: boolean;
  /** The names of the columns that could hold each row's cost. */
  readonly costs: readonly string[];
  /** The names of the columns whose values could each have a threshold. */
  readonly segments: readonly string[];
  readonly dates: readonly DateColumn[];
}

export interface DateColumn {
  readonly name: string;
  /** Days are in doubt if no sampled date shows whether the day or the month comes first. */
  readonly holds: 'days' | 'days-in-doubt' | 'months';
}

export interface PreviewColumn {
  readonly name: string;
  readonly inLabelsFile: boolean;
  /** A column of many whole numbers is `either`. */
  readonly kind: 'scores' | 'labels' | 'either' | 'other';
  readonly first: readonly string[];
  /** Some of its values, where it has few. */
  readonly values: readonly string[];
}

/** The outcome of reading a file once. */
export type Outcome = ({ readonly view: View } | { readonly failure: Problem }) & {
  /** Absent where the file could not be opened. */
  readonly preview?: Preview;
  /** The other files that the outcome depends on. */
  readonly dependencies: readonly string[];
  /** The stamp that each of those had when the worker came to read it. */
  readonly stamps?: ReadonlyMap<string, string>;
};

export type Period = NonNullable<EvaluateOptions['period']>;

export interface SliceList {
  /** In a narrowed panel, the slices of other columns to whose rows this list keeps. */
  readonly within?: readonly NarrowedSlice[];
  /** Set for a column of dates. */
  readonly time?: { readonly period: Period; readonly drift: Drift | null; readonly isJudged: boolean };
  /** Set for a column of folds. Where the model has a curve, the pooled one comes first, and then each fold's. */
  readonly folds?: {
    readonly pooled: readonly MetricValue[];
    readonly curves: readonly Pick<SampledCurve, 'tp' | 'fp'>[];
  };
  /** The worst first, or in the order of time. */
  readonly slices: readonly Slice[];
  /** The number of slices, including those that are not listed. */
  readonly total: number;
}
