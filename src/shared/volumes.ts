import type { Interval } from '../core/wilson';
import type { DailyVolumes, ReviewResult, SegmentResult } from './policy';
import { dailyText } from './policy-text';
import { capitalised, percentText, plural } from './text';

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

/** A line for each decision, as in "Flagged (4.1%): 244 rows; 7.9 a day, and 14 on the busiest". */
export function volumeLines(model: Volumes & PolicyVolumes): string[] {
  const total = model.flagged + (model.reviewed ?? 0) + model.passed;
  return DECISIONS.flatMap((decision) => {
    const [rows, daily] = [model[decision], model.perDay?.[decision]];
    if (rows === undefined) return [];
    const byDay = daily ? `; ${dailyText(daily)}` : '';
    return `${capitalised(decision)} (${percentText(rows / total)}): ${plural(rows, 'row')}${byDay}`;
  });
}

export const DECISIONS = ['flagged', 'reviewed', 'passed'] as const;
export type Decision = (typeof DECISIONS)[number];
