import type { Average } from '../core/averages';
import type { Counts, Metric } from '../core/counts';
import type { GoalResult, ThresholdSource } from './threshold-result';

// What a binary model's result gains from a review band, a daily capacity or thresholds by segment. It is public: add
// fields, never change one.

export interface PolicyResult {
  readonly review?: ReviewResult;
  /** Set where the file has dates, and there is a band or a daily capacity. */
  readonly perDay?: DailyVolumes;
  /** The column whose values have the thresholds in `segments`. The model's own threshold is then for any other value. */
  readonly thresholdBy?: string;
  readonly segments?: readonly SegmentResult[];
  /** Set where a goal was met in each segment. */
  readonly segmentGain?: SegmentGain;
}

/** The rows from `threshold` up to the model's own, which go to a person. */
export interface ReviewResult {
  readonly threshold: number;
  readonly thresholdSource: ThresholdSource;
  readonly goal?: GoalResult;
  readonly rows: number;
  readonly positives: number;
  /** The share of the positives that are flagged or reviewed. */
  readonly recall: Metric;
}

/** It counts every row that has a date, with a label or without, and ignores weights. */
export interface DailyVolumes {
  readonly column: string;
  readonly days: number;
  readonly flagged: DailyVolume;
  readonly reviewed?: DailyVolume;
  readonly passed: DailyVolume;
}

export interface DailyVolume {
  readonly mean: number;
  /** On 95% of the days there are at most this many rows. */
  readonly busy: number;
  readonly max: number;
}

export interface SegmentResult extends Counts, Pick<Average, 'precision' | 'recall'> {
  readonly value: string;
  readonly threshold: number;
  /** Whether that is the shared threshold, as for a value with too few positives to tune on. */
  readonly isShared: boolean;
  /** Set where the goal is out of reach in this segment: the nearest value that can be reached. */
  readonly reachable?: Metric;
}

/** The thresholds by segment against one shared threshold with as many false positives, on rows that they were not tuned on. */
export interface SegmentGain {
  readonly recall: number;
  readonly sharedRecall: number;
  /** Whether the first is higher by more than chance explains. */
  readonly isClear: boolean;
}

/** A value needs this many positives for a threshold of its own. */
export const MIN_SEGMENT_POSITIVES = 30;
