import type { Counts, Metric, Rates } from '../core/counts';
import type { Areas } from '../core/curve';
import type { Averages } from '../core/averages';
import type { Filter } from './choices';
import type { Problem } from './problem';

/** What `cutoff evaluate --json` prints and the panel shows. It is public: add fields, never change one. */
export type Result = BinaryResult | ClassesResult;

interface Common {
  readonly version: 1;
  readonly rows: number;
  readonly skippedRows: number;
  readonly truth: string;
  readonly reading: Reading;
  readonly problems: readonly Problem[];
}

/** How the file was read, besides its truth and its models. */
export interface Reading {
  readonly format: string;
  readonly lowerIsPositive: boolean;
  /** Whether the scores say which class they are for, so that another positive class needs no other direction. */
  readonly scoresByClass: boolean;
  readonly labels?: string;
  /** The id column that paired the rows with those of `labels`; absent where position did. */
  readonly id?: string;
  readonly weight?: string;
  readonly count?: string;
  readonly where?: readonly Filter[];
  /** The `cutoff.json` that has settings for this file. */
  readonly config?: string;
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

export type ThresholdSource = 'given' | 'pinned' | 'predicted-labels' | 'probability' | 'margin' | 'best-f1';

export interface BinaryModelResult extends Counts, Rates, Areas {
  readonly name: string;
  /** `null` for predicted labels. */
  readonly threshold: number | null;
  readonly thresholdSource: ThresholdSource | null;
  readonly precisionAtK: Readonly<Record<string, Metric>>;
}

export interface ClassesResult extends Common {
  readonly task: 'multiclass' | 'multilabel';
  readonly baseline: Baseline;
  readonly models: readonly ClassesModelResult[];
}

export interface ClassesModelResult extends Averages {
  readonly name: string;
  /** With several labels, the share of rows that have every label right. */
  readonly accuracy: number;
  /** By k, for a multiclass model with scores. */
  readonly topKAccuracy?: Readonly<Record<string, Metric>>;
  readonly classes: readonly ClassResult[];
  /** The cells that are not 0, for a multiclass model. */
  readonly confusion?: readonly Confusion[];
}

export interface ClassResult extends Counts, Pick<Rates, 'precision' | 'recall' | 'f1'> {
  readonly label: string;
  readonly support: number;
  /** With several labels, each has its own. */
  readonly threshold?: number | null;
  readonly averagePrecision: Metric;
  readonly rocAuc: Metric;
}

export interface Confusion {
  readonly truth: string;
  readonly predicted: string;
  readonly count: number;
}

/** The model with this name, or else the first. */
export function modelIndex(result: Result, name: string | undefined): number {
  return Math.max(
    0,
    result.models.findIndex((model) => model.name === name),
  );
}
