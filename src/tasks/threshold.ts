import type { Metric } from '../core/counts';
import type { Goal } from '../core/goals';
import { confidenceOf, goalText } from '../shared/goal';
import type { GoalResult, ThresholdSource } from '../shared/result';
import type { RuleInForce } from '../shared/threshold-rules';

export interface Threshold {
  readonly value: number;
  readonly source: ThresholdSource;
  /** The goal that applies. If it is out of reach, `value` is the starting threshold. */
  readonly goal?: GoalResult;
}

/** The threshold that a goal was tuned to, or else the starting one. */
export function thresholdOfGoal(
  wanted: Goal,
  source: RuleInForce['source'],
  tuned: { readonly threshold: number } | { readonly reachable: Metric },
  start: () => Threshold,
): Threshold {
  const goal = {
    text: goalText(wanted),
    confidence: confidenceOf(wanted),
    prevalence: wanted.prevalence,
    pinned: source === 'pinned',
  };
  if (!('threshold' in tuned)) return { ...start(), goal: { ...goal, reached: false, reachable: tuned.reachable } };
  return { value: tuned.threshold, source: 'goal', goal: { ...goal, reached: true } };
}
