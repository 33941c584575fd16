import { dependsOnPrevalence, type Goal } from '../core/goals';
import { parseGoal } from '../shared/goal';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import { pinnedNames, thresholdName, type ThresholdTarget } from '../shared/threshold-names';

/** The evaluate options after merging, in which the user's own override those pinned in `cutoff.json`. */
export interface ResolvedOptions extends Omit<EvaluateOptions, 'threshold' | 'thresholds' | 'goal' | 'confidence'> {
  /** How a threshold is to be found; `undefined` leaves it to the task. */
  ruleFor(target: ThresholdTarget): ThresholdRule | undefined;
}

export type ThresholdRule = { readonly source: 'given' | 'pinned' } & (
  { readonly threshold: number } | { readonly goal: Goal }
);

/**
 * Anything that the user has set takes precedence over anything pinned. Within each of the two, a threshold named for
 * the model or label comes first, then the goal, then the general threshold.
 */
export function resolveOptions(
  given: EvaluateOptions,
  pinned: EvaluateOptions,
  { models, positive }: { readonly models: readonly { readonly name: string }[]; readonly positive?: string },
): ResolvedOptions {
  const layers = [
    { source: 'given', options: given, namesOf: (target: ThresholdTarget) => [thresholdName(models, target)] },
    { source: 'pinned', options: pinned, namesOf: (target: ThresholdTarget) => pinnedNames(models, target, positive) },
  ] as const;
  const prevalence = positive === undefined ? undefined : (given.prevalence ?? pinned.prevalence);
  const rules = layers.map(({ source, options, namesOf }) => {
    const named = new Map(options.thresholds);
    // An empty goal switches the pinned one off.
    const parsed =
      given.goal === '' ? undefined : parseGoal(options.goal ?? '', given.confidence ?? options.confidence);
    const goal = parsed && dependsOnPrevalence(parsed) ? { ...parsed, prevalence } : parsed;
    return (target: ThresholdTarget): ThresholdRule | undefined => {
      const own = namesOf(target)
        .map((name) => named.get(name))
        .find((value) => value !== undefined);
      if (own === undefined && goal) return { source, goal };
      const threshold = own ?? options.threshold;
      return threshold === undefined ? undefined : { source, threshold };
    };
  });
  return { ...override(pinned, given), ruleFor: (target) => rules[0](target) ?? rules[1](target) };
}
