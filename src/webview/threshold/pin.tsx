import { describeGoal } from '../../shared/goal';
import type { ShownThreshold } from '../../shared/pin';
import { fileName, plural, shorten, thresholdText } from '../../shared/text';
import {
  ruleText,
  targetRules,
  type DecisionRules,
  type TargetRules,
  type ThresholdOwners,
} from '../../shared/threshold-rules';
import { useHost } from '../host';
import { Link } from '../ui/link';

/** The thresholds on show, and the rules for each. */
export interface ShownRules {
  readonly shown: readonly ShownThreshold[];
  readonly rules: readonly TargetRules[];
  /** The user's own options. */
  readonly given: DecisionRules;
  /** Set where the pinned threshold comes from code. */
  readonly code: DecisionRules['code'];
}

export function shownRulesOf(
  { given, pinned }: RuleLayers,
  owners: ThresholdOwners,
  shown: readonly ShownThreshold[],
): ShownRules {
  return { shown, given, code: pinned.code, rules: shown.map(targetRules(given, pinned, owners)) };
}

/** The user's options and those of `cutoff.json`. */
export interface RuleLayers {
  readonly given: DecisionRules;
  readonly pinned: DecisionRules;
}

function overridesPin({ pinned, inForce }: TargetRules): boolean {
  return pinned !== undefined && ruleText(pinned.rule) !== ruleText(inForce);
}

function isPinned({ rules }: ShownRules): boolean {
  return rules.every((target) => target.pinned && !overridesPin(target));
}

/** Whether the code already has the numbers on show. */
function holdsShown({ rules, shown }: ShownRules): boolean {
  return rules.every(({ pinned }, index) => ruleText(pinned?.rule) === thresholdText(shown[index].value));
}

/** It stays enabled when pinned, because a click may first commit a number that is being typed. */
export function PinButton({ state }: { state: ShownRules }) {
  const { send } = useHost();
  const { shown, rules, code } = state;
  if (code)
    return (
      shown.length === 1 &&
      shown[0].label === undefined && (
        <button
          class="secondary"
          title={`Write this threshold to ${fileName(code.path)}`}
          disabled={holdsShown(state)}
          onClick={() => send({ type: 'write-code' })}
        >
          Write
        </button>
      )
    );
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

/** Pins the number that a goal has found, which then stays as the file changes. */
export function PinNumberLink({ state: { shown, code } }: { state: ShownRules }) {
  if (code) return null;
  return (
    <Link
      title="Write this number to cutoff.json in place of the goal"
      sends={{ type: 'pin-number', shown: [...shown] }}
    >
      Pin {shown.length > 1 ? 'the numbers' : thresholdText(shown[0].value)} instead
    </Link>
  );
}

/** The line of code that the threshold is linked to, or a way to link one. */
export function CodeLinks({ state: { code } }: { state: ShownRules }) {
  if (!code)
    return (
      <Link title="Take the threshold from a number in your serving code" sends={{ type: 'link-code' }}>
        Link to code…
      </Link>
    );
  return (
    <>
      <Link title="Go to the line" sends={{ type: 'reveal', file: code.path, line: code.line }}>
        {shorten(code.name, 30)} in {fileName(code.path)}
      </Link>
      <Link sends={{ type: 'unlink-code' }}>Unlink</Link>
    </>
  );
}

export function UnpinLink({ state }: { state: ShownRules }) {
  if (!isPinned(state) || state.code) return null;
  return (
    <Link title="Remove it from cutoff.json" sends={{ type: 'unpin', shown: [...state.shown] }}>
      Unpin
    </Link>
  );
}

/** Says what the team has pinned wherever the user's own choice hides it. */
export function OverrideNote({ state, onReset }: { state: ShownRules; onReset: () => void }) {
  const { rules, code } = state;
  const hidden = rules.filter(overridesPin).flatMap(({ pinned }) => pinned?.rule ?? []);
  if (hidden.length === 0 || (code && holdsShown(state))) return null;
  const [rule] = hidden;
  const what =
    'goal' in rule ? `the goal of ${describeGoal(rule.goal)}` : `the threshold ${thresholdText(rule.threshold)}`;
  return (
    <p class="hint override">
      Your choice overrides{' '}
      {code
        ? `${what} in ${fileName(code.path)}`
        : rules.length > 1
          ? `what cutoff.json pins for ${plural(hidden.length, 'label')}`
          : `${what}, which cutoff.json pins`}
      .{' '}
      <button class="link" title="Go back to what is pinned" onClick={onReset}>
        Reset
      </button>
    </p>
  );
}
