import { parseGoal } from './goal';
import type { EvaluateOptions } from './options';
import { override } from './override';
import type { PolicyResult } from './policy';
import type { BinaryModelResult, ModelResult, Result, UnlabelledModelResult } from './result';
import { reviewRule, ruleText, type PolicyRules, type RuleInForce } from './threshold-rules';
import type { PolicyVolumes } from './volumes';

// Which band and segments apply, given the user's options and those pinned in `cutoff.json`.

/** The keys of `cutoff.json` that a pinned policy has besides its threshold or goal. */
export const POLICY_KEYS = ['review', 'thresholdBy', 'segmentThresholds', 'dateColumn'] as const;

/** The user's options take precedence. What is switched off is `undefined`. */
export function policyInForce(given: PolicyRules, pinned: PolicyRules = {}): PolicyRules {
  const review = given.review ?? pinned.review;
  const thresholdBy = (given.thresholdBy ?? pinned.thresholdBy) || undefined;
  const segments = given.segmentThresholds ?? (thresholdBy === pinned.thresholdBy ? pinned.segmentThresholds : []);
  return {
    review: review === '' ? undefined : review,
    thresholdBy,
    segmentThresholds: thresholdBy && segments?.length ? segments : undefined,
    dateColumn: given.dateColumn || pinned.dateColumn || undefined,
  };
}

/** The options with the band and the segments of `source` in place of their own. */
export function withPolicy<T extends PolicyRules>(options: T, source: PolicyRules): T {
  const { review, reviewCode, thresholdBy, segmentThresholds, dateColumn } = source;
  return { ...options, review, reviewCode, thresholdBy, segmentThresholds, dateColumn };
}

/** The user's options with no more of a policy than it takes to get `wanted` over the pinned one. */
export function givingPolicy(given: EvaluateOptions, wanted: PolicyRules, pinned: PolicyRules): EvaluateOptions {
  const differing = policyDifferences(wanted, pinned);
  const unlessPinned = <K extends (typeof POLICY_KEYS)[number]>(key: K, off: PolicyRules[K]) =>
    differing.includes(key) ? (wanted[key] ?? off) : undefined;
  const hasOtherColumn = differing.includes('thresholdBy');
  const chosen = withPolicy(given, {
    review: unlessPinned('review', ''),
    thresholdBy: unlessPinned('thresholdBy', ''),
    segmentThresholds: hasOtherColumn ? wanted.segmentThresholds : unlessPinned('segmentThresholds', []),
    dateColumn: unlessPinned('dateColumn', undefined),
  });
  return override({}, chosen);
}

/** The keys in which two policies mean something else. */
export function policyDifferences(one: PolicyRules, other: PolicyRules): (typeof POLICY_KEYS)[number][] {
  const [a, b] = [one, other].map((rules) => {
    const policy = policyInForce(rules);
    const segments = policy.segmentThresholds?.map((entry) => JSON.stringify(entry));
    return { ...policy, review: ruleText(reviewRule(policy, {})), segmentThresholds: segments?.sort().join() };
  });
  return POLICY_KEYS.filter((key) => a[key] !== b[key]);
}

export function hasBandGoal({ review }: PolicyRules): boolean {
  return typeof review === 'string' && parseGoal(review) !== undefined;
}

/** Whether it has one positive class, with labels or without. */
export function canHavePolicy(model: ModelResult): model is BinaryModelResult | UnlabelledModelResult {
  return 'specificity' in model || 'flagRate' in model;
}

export function policyOf(model: ModelResult): PolicyResult | PolicyVolumes {
  return canHavePolicy(model) ? model : {};
}

/** Whether a model with scores has a rule for a band and yet no band, because it would be upside down. */
export function lacksItsBand(options: { readonly reviewRule?: RuleInForce }, result: Result, index: number): boolean {
  const model = result.models[index];
  return options.reviewRule !== undefined && canHavePolicy(model) && model.threshold !== null && !model.review;
}
