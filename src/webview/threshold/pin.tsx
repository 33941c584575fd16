import { describeGoal } from '../../shared/goal';
import type { ShownThreshold } from '../../shared/pin';
import { plural, thresholdText } from '../../shared/text';
import {
  ruleText,
  targetRules,
  type RuleOptions,
  type TargetRules,
  type ThresholdOwners,
} from '../../shared/threshold-rules';
import { useHost } from '../host';

/** The thresholds on show, and the rules for each. */
export interface ShownRules {
  readonly shown: readonly ShownThreshold[];
  readonly rules: readonly TargetRules[];
  /** The user's own options. */
  readonly given: RuleOptions;
}

export function shownRulesOf(
  { given, pinned }: RuleLayers,
  owners: ThresholdOwners,
  shown: readonly ShownThreshold[],
): ShownRules {
  return { shown, given, rules: shown.map(targetRules(given, pinned, owners)) };
}

/** The user's options and those of `cutoff.json`. */
export interface RuleLayers {
  readonly given: RuleOptions;
  readonly pinned: RuleOptions;
}

function overridesPin({ pinned, inForce }: TargetRules): boolean {
  return pinned !== undefined && ruleText(pinned.rule) !== ruleText(inForce);
}

function isPinned({ rules }: ShownRules): boolean {
  return rules.every((own) => own.pinned && !overridesPin(own));
}

/** It stays enabled when pinned, because a click may first commit a number that is being typed. */
export function PinButton({ state }: { state: ShownRules }) {
  const { send } = useHost();
  const { shown, rules } = state;
  const what =
    shown.length > 1
      ? "every label's threshold or goal"
      : rules[0].inForce && 'goal' in rules[0].inForce
        ? 'this goal'
        : 'this threshold';
  return (
    <button
      class="secondary pin"
      aria-pressed={isPinned(state)}
      title={`Write ${what} to cutoff.json, for the team and the command line`}
      onClick={() => send({ type: 'pin', shown: [...shown] })}
    >
      {isPinned(state) ? 'Pinned' : shown.length > 1 ? 'Pin all' : 'Pin'}
    </button>
  );
}

export function UnpinLink({ state }: { state: ShownRules }) {
  const { send } = useHost();
  if (!isPinned(state)) return null;
  return (
    <button
      class="link"
      title="Remove it from cutoff.json"
      onClick={() => send({ type: 'unpin', shown: [...state.shown] })}
    >
      Unpin
    </button>
  );
}

/** Says what the team has pinned wherever the user's own choice hides it. */
export function OverrideNote({ state: { rules }, onReset }: { state: ShownRules; onReset: () => void }) {
  const hidden = rules.filter(overridesPin).flatMap(({ pinned }) => pinned?.rule ?? []);
  if (hidden.length === 0) return null;
  const [rule] = hidden;
  const what =
    'goal' in rule ? `the goal of ${describeGoal(rule.goal)}` : `the threshold ${thresholdText(rule.threshold)}`;
  return (
    <p class="hint override">
      Your choice overrides{' '}
      {rules.length > 1
        ? `what cutoff.json pins for ${plural(hidden.length, 'label')}`
        : `${what}, which cutoff.json pins`}
      .{' '}
      <button class="link" title="Go back to what is pinned" onClick={onReset}>
        Reset
      </button>
    </p>
  );
}
