import type { Goal } from '../core/goals';
import { fullGoalText, parseGoal } from './goal';
import type { EvaluateOptions } from './options';
import { thresholdText } from './text';
import { pinnedNames, thresholdName, type ThresholdTarget } from './threshold-names';

// Which threshold or goal applies to a model or a label, given the user's options and those pinned in `cutoff.json`.

/** How one model's scores for one label become decisions. */
export type DecisionRule = { readonly threshold: number } | { readonly goal: Goal };

export type RuleInForce = DecisionRule & { readonly source: 'given' | 'pinned' | 'code' };

/** A file's rules, by model and label, as the flags, `cutoff.json` and the remembered choices hold them. */
export type DecisionRules = Pick<
  EvaluateOptions,
  'threshold' | 'thresholds' | 'goal' | 'goals' | 'confidence' | 'code'
>;

/** What makes a binary model's threshold a whole policy: a review band, and thresholds by segment. */
export type PolicyRules = Pick<
  EvaluateOptions,
  'review' | 'reviewCode' | 'thresholdBy' | 'segmentThresholds' | 'dateColumn'
>;

/** The rule for the lower end of the review band. The user's takes precedence, and an empty one switches the band off. */
export function reviewRule(given: PolicyRules, pinned: PolicyRules): RuleInForce | undefined {
  const review = given.review ?? pinned.review ?? '';
  const source = given.review !== undefined ? 'given' : pinned.reviewCode ? 'code' : 'pinned';
  if (typeof review === 'number') return { threshold: review, source };
  const goal = parseGoal(review);
  return goal && { goal, source };
}

/** Spread over other options, it clears their rules. */
export const NO_RULES = withRules({}, {});

/** The options with the rules of `source` in place of all of their own. */
export function withRules<T extends DecisionRules>(options: T, source: DecisionRules): T {
  const { threshold, thresholds, goal, goals, confidence, code } = source;
  return { ...options, threshold, thresholds, goal, goals, confidence, code };
}

/** Keeps only the rules that name a model or a label. */
export function withoutGeneralRule<T extends DecisionRules>(options: T): T {
  return { ...options, threshold: undefined, goal: undefined, confidence: undefined };
}

export function hasGoal({ goal, goals }: DecisionRules): boolean {
  return Boolean(goal) || Boolean(goals?.length);
}

export function hasRule(rules: DecisionRules): boolean {
  return hasGoal(rules) || rules.threshold !== undefined || Boolean(rules.thresholds?.length);
}

/** What the names of a file's thresholds are made from. */
export interface ThresholdOwners {
  readonly models: readonly { readonly name: string }[];
  readonly positive?: string;
}

/** A rule, and the name under which the options hold it. A rule for all models and labels has no name. */
export interface FoundRule {
  readonly rule: DecisionRule;
  readonly name?: string;
}

/**
 * Returns a function that finds the rule for the first of some names that has one, or else the general rule. A goal takes
 * precedence over the general threshold, but not over a named one.
 */
function ruleFinder(
  options: DecisionRules,
  confidence = options.confidence,
): (names: readonly string[]) => FoundRule | undefined {
  const [thresholds, goals] = [new Map(options.thresholds), new Map(options.goals)];
  const general = parseGoal(options.goal ?? '', confidence);
  return (names) => {
    for (const name of names) {
      const [threshold, text] = [thresholds.get(name), goals.get(name)];
      if (threshold !== undefined) return { rule: { threshold }, name };
      const goal = parseGoal(text ?? '');
      if (text !== undefined) return goal && { rule: { goal }, name };
    }
    if (general) return { rule: { goal: general } };
    return options.threshold === undefined ? undefined : { rule: { threshold: options.threshold } };
  };
}

/** The user's rule for a target, the pinned one, and the one in force. */
export interface TargetRules {
  readonly given: FoundRule | undefined;
  readonly pinned: FoundRule | undefined;
  readonly inForce: RuleInForce | undefined;
  /** Set where the pinned rule is a number in the code. */
  readonly code: DecisionRules['code'];
}

/** The user's rule takes precedence over the pinned one. An empty goal of the user's switches a pinned goal off. */
export function targetRules(
  given: DecisionRules,
  pinned: DecisionRules,
  { models, positive }: ThresholdOwners,
): (target: ThresholdTarget) => TargetRules {
  const [findGiven, findPinned] = [ruleFinder(given), ruleFinder(pinned, given.confidence ?? pinned.confidence)];
  const findPinnedThreshold = ruleFinder({ threshold: pinned.threshold, thresholds: pinned.thresholds });
  const givenGoals = new Map(given.goals);
  return (target) => {
    const [name, model] = [thresholdName(models, target), models[target.model].name];
    const code = (pinned.code?.model ?? model) === model ? pinned.code : undefined;
    const names = code?.model === undefined ? pinnedNames(models, target, positive) : [model];
    const pinnedRule = findPinned(names);
    // A label takes the user's rule for its model, unless `cutoff.json` has one for that very label.
    const givenRule = findGiven(namesLabel(pinnedRule, model, target.label) ? [name] : [name, model]);
    const applying = (givenGoals.get(name) ?? given.goal) === '' ? findPinnedThreshold(names) : pinnedRule;
    const inForce = givenRule
      ? { ...givenRule.rule, source: 'given' as const }
      : applying && { ...applying.rule, source: code ? ('code' as const) : ('pinned' as const) };
    return { given: givenRule, pinned: pinnedRule, inForce, code };
  };
}

export function namesLabel(found: FoundRule | undefined, model: string, label: string | undefined): boolean {
  return label !== undefined && (found?.name === label || found?.name === `${model}:${label}`);
}

export function goalOf(rule: DecisionRule | undefined): Goal | undefined {
  return rule && 'goal' in rule ? rule.goal : undefined;
}

/** Equal rules have equal texts. */
export function ruleText(rule: DecisionRule | undefined): string {
  return !rule ? '' : 'goal' in rule ? fullGoalText(rule.goal) : thresholdText(rule.threshold);
}

/** A rule as `withNamedRule` takes it. */
export function storedRule(rule: DecisionRule): number | string {
  return 'goal' in rule ? fullGoalText(rule.goal) : rule.threshold;
}

/** Sets or removes the rule under one name. An empty goal is kept as it is. */
export function withNamedRule<T extends DecisionRules>(
  options: T,
  name: string,
  value: number | string | undefined,
): T {
  const [thresholds, goals] = [new Map(options.thresholds), new Map(options.goals)];
  if (typeof value === 'number') thresholds.set(name, value);
  else thresholds.delete(name);
  if (typeof value === 'string') goals.set(name, value);
  else goals.delete(name);
  return {
    ...options,
    thresholds: thresholds.size > 0 ? [...thresholds] : undefined,
    goals: goals.size > 0 ? [...goals] : undefined,
  };
}
