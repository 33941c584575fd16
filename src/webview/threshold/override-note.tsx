import { useContext } from 'preact/hooks';
import { describeGoal } from '../../shared/goal';
import { POLICY_KEYS, policyDifferences, policyInForce } from '../../shared/policy-rules';
import { fileName, metricText, plural, quote, thresholdText } from '../../shared/text';
import { PreferencesContext } from '../host';
import { Link } from '../ui/link';
import { holdsShown, overridesPin, usesPinnedRules, type ShownRules } from './shown-rules';

/** Says what the team has pinned wherever the user's own choice hides it. */
export function OverrideNote({ state, onReset }: { state: ShownRules; onReset: () => void }) {
  const { rules, code } = state;
  const hidden = rules.filter(overridesPin).flatMap(({ pinned }) => pinned?.rule ?? []);
  if (hidden.length === 0 || (code && holdsShown(state))) return <PolicyNote state={state} />;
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

/** Says so where the user's band or segments hide the team's, or have no Pin button because the threshold is linked. */
function PolicyNote({ state }: { state: ShownRules }) {
  const { given, pinned } = state.policy;
  const differing = policyDifferences(policyInForce(given, pinned), pinned);
  if (differing.length === 0 || state.shown[0]?.label !== undefined) return <OtherNumbersNote state={state} />;
  const { review, thresholdBy } = policyInForce(pinned);
  if ((review ?? thresholdBy ?? state.code) === undefined) return null;
  const canRemember = state.code && differing.includes('review') && !pinned.reviewCode;
  return (
    <p class="hint override">
      This policy differs from the team's.{' '}
      <Link title="Go back to what is pinned" sends={{ type: 'options', unset: [...POLICY_KEYS] }}>
        Reset
      </Link>{' '}
      {canRemember && <Link sends={{ type: 'save-all-choices' }}>Pin the band</Link>}
    </p>
  );
}

/** Says what the team gets where the thresholds are the pinned ones, but another choice of the user's changes the numbers. */
function OtherNumbersNote({ state }: { state: ShownRules }) {
  const { status, code, modelName } = state;
  const { pooled } = useContext(PreferencesContext);
  if (status.answer?.isSame !== false || !status.isCurrent || !(code ?? usesPinnedRules(state))) return null;
  const { pinned } = status.answer;
  const ofModel = pinned?.name === modelName ? '' : ` for ${quote(pinned?.name ?? '')}`;
  return (
    <p class="hint override">
      Without your other choices,{' '}
      {pinned
        ? `the team gets ${pinned.main.label} ${metricText(pinned.main.value)}${ofModel}`
        : 'the team gets no result'}
      .{' '}
      {pooled
        ? 'Pooling cannot be pinned.'
        : code && <Link sends={{ type: 'save-all-choices' }}>Remember them for the team</Link>}
    </p>
  );
}
