import type { Metric } from '../core/counts';
import type { Goal } from '../core/goals';
import { confidenceOf, goalText } from '../shared/goal';
import type { GoalResult, ThresholdSource } from '../shared/threshold-result';
import type { RuleInForce } from '../shared/threshold-rules';

export interface Threshold {
  readonly value: number;
  readonly source: ThresholdSource;
  /** The goal that applies. If it is out of reach, `value` is the starting threshold. */
  readonly goal?: GoalResult;
  /** Set where some values of a column have thresholds of their own. `value` is then for all others. */
  readonly segments?: SegmentThresholds;
}

export interface SegmentThresholds {
  readonly column: string;
  readonly byValue: ReadonlyMap<string, number>;
  /** The values in which the goal is out of reach, each with the nearest that can be reached. */
  readonly unreached?: ReadonlyMap<string, Metric>;
}

/** The threshold that a rule gives. With no rule, or a goal that is out of reach, it is the starting one. */
export function thresholdBy(
  rule: RuleInForce | undefined,
  start: () => Threshold,
  tune: (goal: Goal) => { readonly threshold: number } | { readonly reachable: Metric },
): Threshold {
  if (!rule) return start();
  if ('threshold' in rule) return { value: rule.threshold, source: rule.source };
  const tuned = tune(rule.goal);
  const goal = {
    text: goalText(rule.goal),
    confidence: confidenceOf(rule.goal),
    prevalence: rule.goal.prevalence,
    pinned: rule.source === 'pinned',
  };
  if (!('threshold' in tuned)) return { ...start(), goal: { ...goal, reached: false, reachable: tuned.reachable } };
  return { value: tuned.threshold, source: 'goal', goal: { ...goal, reached: true } };
}
