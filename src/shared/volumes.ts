import type { Interval } from '../core/wilson';
import type { DailyVolumes, ReviewResult, SegmentResult } from './policy';

// What a policy does with scores that have no labels. It is public: add fields, never change one.

/** With weights, each count is a sum of weights. */
export interface Volumes {
  readonly flagged: number;
  /** Set where there is a review band. */
  readonly reviewed?: number;
  readonly passed: number;
  readonly flagRate: number;
  readonly intervals: { readonly flagRate: Interval };
  readonly precision: null;
  readonly recall: null;
}

export interface PolicyVolumes {
  readonly review?: Omit<ReviewResult, 'positives' | 'recall'> & Readonly<Record<'positives' | 'recall', null>>;
  /** Set where the file has dates. */
  readonly perDay?: DailyVolumes;
  readonly thresholdBy?: string;
  readonly segments?: readonly SegmentVolume[];
  readonly segmentGain?: undefined;
}

export interface SegmentVolume extends Pick<SegmentResult, 'value' | 'threshold' | 'isShared'> {
  readonly rows: number;
  readonly flagged: number;
  readonly precision: null;
  readonly recall: null;
}

/** The other metrics that a limit commonly names. They are undefined, so such a limit fails. */
export const NEEDS_LABELS = { f1: null, accuracy: null, averagePrecision: null, rocAuc: null } as const;

export const DECISIONS = ['flagged', 'reviewed', 'passed'] as const;
export type Decision = (typeof DECISIONS)[number];
