import type { Axis, Histogram } from '../core/axis';
import type { FloatType } from '../core/floats';
import type { CalibrationBin } from '../core/probabilities';
import type { SampledCurve } from '../core/sampled-curve';
import type { Problem } from './problem';
import type { Result, Slice } from './result';

/** All that the panel draws of one revision of a file, under one decision. It holds no rows. */
export interface View {
  /** Differs for each version of the file on disk. */
  readonly stamp: string;
  /** The other files that the numbers were computed from. */
  readonly inputs: readonly InputFile[];
  /** What the columns of the file and of its rivals take in memory, in bytes. */
  readonly bytes: number;
  readonly result: Result;
  /** The group to which `result` is narrowed, and how many rows the whole file has. */
  readonly narrowed?: { readonly column: string; readonly value: string; readonly of: number };
  /** The open class against the rest. */
  readonly focused?: Result;
  /** Absent where nobody is looking. */
  readonly plots?: Plots;
}

export interface InputFile {
  readonly role: 'labels' | 'validation';
  readonly path: string;
  readonly stamp: string;
}

export interface Plots {
  /** Differs whenever the rest may. */
  readonly key: string;
  /** For the binary problem in view, by model; `null` for predicted labels. */
  readonly models: readonly (ModelPlot | null)[];
  /** For a few classes with scores, by model. */
  readonly classCurves: readonly (readonly ClassCurve[])[];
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

export interface ClassCurve extends Pick<SampledCurve, 'tp' | 'fp'> {
  readonly label: string;
}

/** The top of a file and its columns, from which a person can choose what is what. */
export interface Preview {
  readonly columns: readonly PreviewColumn[];
  /** The columns past those listed. */
  readonly moreColumns: number;
  /** The names of the columns to offer for slicing, the most promising first. */
  readonly sliceable: readonly string[];
}

export interface PreviewColumn {
  readonly name: string;
  readonly inLabelsFile: boolean;
  readonly kind: 'scores' | 'labels' | 'other';
  readonly first: readonly string[];
  /** Some of its values, where it has few. */
  readonly values: readonly string[];
}

/** The end of one reading. */
export type Outcome = ({ readonly view: View } | { readonly failure: Problem }) & {
  /** Absent where the file could not be opened. */
  readonly preview?: Preview;
  /** The other files that the outcome depends on. */
  readonly dependencies: readonly string[];
};

export interface SliceList {
  /** The worst first. */
  readonly slices: readonly Slice[];
  /** How many groups there are, listed or not. */
  readonly total: number;
}

export const PAGE_SIZE = 20;

export interface RowPage {
  /** Lines of the file in this cell, on all pages. */
  readonly total: number;
  /** Whether an editor may be slow to open the file, or refuse to. */
  readonly isLarge: boolean;
  readonly columns: readonly string[];
  /** The places in `columns` of those that a list has room for, in the order to show them. */
  readonly listed: readonly number[];
  readonly rows: readonly ShownRow[];
}

export interface ShownRow {
  /** From 1. */
  readonly row: number;
  readonly line?: number;
  readonly score?: number;
  readonly cells: readonly string[];
}
