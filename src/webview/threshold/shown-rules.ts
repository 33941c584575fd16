import type { PinStatus, ShownThreshold } from '../../shared/pin';
import { policyDifferences, policyInForce } from '../../shared/policy-rules';
import { thresholdText } from '../../shared/text';
import {
  ruleText,
  targetRules,
  type DecisionRules,
  type PolicyRules,
  type TargetRules,
  type ThresholdOwners,
} from '../../shared/threshold-rules';
import { useAnswer, useHost, type Asked } from '../host';

/** The thresholds on show, and the rules for each. */
export interface ShownRules {
  readonly shown: readonly ShownThreshold[];
  readonly rules: readonly TargetRules[];
  /** Set where a pinned threshold on show comes from code. */
  readonly code: DecisionRules['code'];
  /** Set where the code holds the threshold of some model of the file. */
  readonly hasLink: boolean;
  readonly policy: Record<'given' | 'pinned', PolicyRules>;
  /** It is asked for only where something is pinned. */
  readonly status: Asked<PinStatus>;
  readonly modelName: string;
}

export function useShownRules(
  { given, pinned, revision }: RuleLayers,
  owners: ThresholdOwners,
  model: number,
  shown: readonly ShownThreshold[],
): ShownRules {
  const rules = shown.map(targetRules(given, pinned, owners));
  const isAsked = useHost().isLive && rules.some((target) => target.pinned);
  const status = useAnswer(isAsked ? { kind: 'pin-status', model } : undefined, JSON.stringify([revision, given]));
  const code = rules.find((target) => target.code)?.code;
  return {
    shown,
    rules,
    code,
    hasLink: pinned.code !== undefined,
    policy: { given, pinned },
    status,
    modelName: owners.models[model].name,
  };
}

/** The user's options and those of `cutoff.json`. */
export interface RuleLayers {
  readonly given: DecisionRules & PolicyRules;
  readonly pinned: DecisionRules & PolicyRules;
  /** Changes whenever the file is read again. */
  readonly revision: string | undefined;
}

export function overridesPin({ pinned, inForce }: TargetRules): boolean {
  return pinned !== undefined && ruleText(pinned.rule) !== ruleText(inForce);
}

export function usesPinnedRules({ rules }: ShownRules): boolean {
  return rules.every((target) => target.pinned && !overridesPin(target));
}

/** Whether the user's band or segments are not the team's. A band that is linked to code is compared by its number instead. */
function overridesPolicy({ policy: { given, pinned }, shown }: ShownRules): boolean {
  const differing = policyDifferences(policyInForce(given, pinned), pinned);
  return shown[0]?.label === undefined && differing.some((key) => key !== 'review' || !pinned.reviewCode);
}

export function policyOnShow({ policy: { given, pinned }, shown }: ShownRules): PolicyRules {
  return shown[0]?.label === undefined ? policyInForce(given, pinned) : {};
}

/** Whether `cutoff.json` alone gives what is on show. */
export function isPinned(state: ShownRules): boolean {
  return usesPinnedRules(state) && !overridesPolicy(state) && state.status.answer?.isSame === true;
}

/** Whether the code already has the numbers on show. */
export function holdsShown({ rules, shown }: ShownRules): boolean {
  return rules.every(({ pinned }, index) => ruleText(pinned?.rule) === thresholdText(shown[index].value));
}
