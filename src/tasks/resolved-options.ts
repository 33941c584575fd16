import { dependsOnPrevalence } from '../core/goals';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import type { ThresholdTarget } from '../shared/threshold-names';
import { targetRules, type RuleOptions, type ThresholdOwners, type ThresholdRule } from '../shared/threshold-rules';

/** The evaluate options after merging, in which the user's own override those pinned in `cutoff.json`. */
export interface ResolvedOptions extends Omit<EvaluateOptions, keyof RuleOptions> {
  /** How a threshold is to be found; `undefined` leaves it to the task. */
  ruleFor(target: ThresholdTarget): ThresholdRule | undefined;
  /** The same, but only if the rule names this very label. */
  ownRuleFor(target: Required<ThresholdTarget>): ThresholdRule | undefined;
}

export function resolveOptions(
  given: EvaluateOptions,
  pinned: EvaluateOptions,
  owners: ThresholdOwners,
): ResolvedOptions {
  const merged = override(pinned, given);
  const rulesOf = targetRules(given, pinned, owners);
  const prevalence = owners.positive === undefined ? undefined : merged.prevalence;
  return {
    ...merged,
    ownRuleFor(target) {
      const { given: own, pinned: team, inForce } = rulesOf(target);
      const name = (own ?? team)?.name;
      return name === target.label || name === `${owners.models[target.model].name}:${target.label}`
        ? inForce
        : undefined;
    },
    ruleFor(target) {
      const rule = rulesOf(target).inForce;
      return rule && 'goal' in rule && dependsOnPrevalence(rule.goal)
        ? { ...rule, goal: { ...rule.goal, prevalence } }
        : rule;
    },
  };
}
