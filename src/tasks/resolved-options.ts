import { dependsOnPrevalence } from '../core/goals';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import type { ThresholdTarget } from '../shared/threshold-names';
import {
  namesLabel,
  reviewRule,
  targetRules,
  type DecisionRules,
  type RuleInForce,
  type ThresholdOwners,
} from '../shared/threshold-rules';

/** The evaluate options after merging, in which the user's own override those pinned in `cutoff.json`. */
export interface ResolvedOptions extends Omit<EvaluateOptions, keyof DecisionRules | 'review'> {
  /** How the lower end of a binary model's review band is to be found, if it has one. */
  readonly reviewRule?: RuleInForce;
  /** How a threshold is to be found; `undefined` leaves it to the task. */
  ruleFor(target: ThresholdTarget): RuleInForce | undefined;
  /** The same, but only if the rule names this very label. */
  labelRuleFor(target: Required<ThresholdTarget>): RuleInForce | undefined;
}

export function resolveOptions(
  given: EvaluateOptions,
  pinned: EvaluateOptions,
  owners: ThresholdOwners & { readonly lacksTruth?: true },
): ResolvedOptions {
  const merged = override(pinned, given);
  const rulesOf = targetRules(given, pinned, owners);
  const prevalence = owners.positive === undefined && !owners.lacksTruth ? undefined : merged.prevalence;
  return {
    ...merged,
    reviewRule: reviewRule(given, pinned),
    // Thresholds that are pinned for the values of one column say nothing about those of another.
    segmentThresholds: merged.thresholdBy === pinned.thresholdBy ? merged.segmentThresholds : given.segmentThresholds,
    labelRuleFor(target) {
      const { given: givenRule, pinned: pinnedRule, inForce } = rulesOf(target);
      return namesLabel(givenRule ?? pinnedRule, owners.models[target.model].name, target.label) ? inForce : undefined;
    },
    ruleFor(target) {
      const rule = rulesOf(target).inForce;
      return rule && 'goal' in rule && dependsOnPrevalence(rule.goal)
        ? { ...rule, goal: { ...rule.goal, prevalence } }
        : rule;
    },
  };
}
