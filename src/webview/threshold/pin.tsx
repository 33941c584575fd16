import { useContext } from 'preact/hooks';
import { describeGoal } from '../../shared/goal';
import { minimumFor } from '../../shared/goal-limit';
import type { PinStatus, ShownThreshold } from '../../shared/pin';
import type { ReviewResult } from '../../shared/policy';
import { POLICY_KEYS, policyDifferences, policyInForce } from '../../shared/policy-rules';
import { fileName, metricText, plural, quote, shorten, thresholdText } from '../../shared/text';
import {
  goalOf,
  ruleText,
  targetRules,
  type DecisionRules,
  type PolicyRules,
  type TargetRules,
  type ThresholdOwners,
} from '../../shared/threshold-rules';
import { PreferencesContext, useAnswer, useHost, type Asked } from '../host';
import { Link } from '../ui/link';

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

function overridesPin({ pinned, inForce }: TargetRules): boolean {
  return pinned !== undefined && ruleText(pinned.rule) !== ruleText(inForce);
}

function usesPinnedRules({ rules }: ShownRules): boolean {
  return rules.every((target) => target.pinned && !overridesPin(target));
}

/** Whether the user's band or segments are not the team's. A band that is linked to code is compared by its number instead. */
function overridesPolicy({ policy: { given, pinned }, shown }: ShownRules): boolean {
  const differing = policyDifferences(policyInForce(given, pinned), pinned);
  return shown[0]?.label === undefined && differing.some((key) => key !== 'review' || !pinned.reviewCode);
}

function policyOnShow({ policy: { given, pinned }, shown }: ShownRules): PolicyRules {
  return shown[0]?.label === undefined ? policyInForce(given, pinned) : {};
}

/** Whether `cutoff.json` alone gives what is on show. */
function isPinned(state: ShownRules): boolean {
  return usesPinnedRules(state) && !overridesPolicy(state) && state.status.answer?.isSame === true;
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
          disabled={holdsShown(state) || policyOnShow(state).thresholdBy !== undefined}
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
      aria-busy={!state.status.isCurrent}
      title={`Write ${what} and your other choices to cutoff.json, for the team and the command line`}
      onClick={() => send({ type: 'pin', shown: [...shown] })}
    >
      {isPinned(state) ? 'Pinned' : shown.length > 1 ? 'Pin all' : 'Pin'}
    </button>
  );
}

/** Pins the number that a goal has found, which then stays as the file changes. */
export function PinNumberLink({ state }: { state: ShownRules }) {
  const { shown, code } = state;
  if (code) return null;
  const { review, thresholdBy } = policyOnShow(state);
  const areSeveral = shown.length > 1 || typeof review === 'string' || thresholdBy !== undefined;
  return (
    <Link
      title="Write this number to cutoff.json in place of the goal"
      sends={{ type: 'pin-number', shown: [...shown] }}
    >
      Pin {areSeveral ? 'the numbers' : thresholdText(shown[0].value)} instead
    </Link>
  );
}

/** The line of code that the threshold is linked to, or a way to link one. */
export function CodeLinks({ state }: { state: ShownRules }) {
  const { code, hasLink } = state;
  // A file has one link, so a second would replace that of another model. Thresholds by segment are not one number.
  if (!code)
    return (
      !hasLink &&
      !policyOnShow(state).thresholdBy && (
        <Link title="Take the threshold from a number in your serving code" sends={{ type: 'link-code' }}>
          Link to code…
        </Link>
      )
    );
  return (
    <>
      <LinkedLine code={code} />
      <Link sends={{ type: 'unlink-code' }}>Unlink</Link>
    </>
  );
}

/** For a model with a band or segments: the link between the band's end and the code, and a way to save the whole policy. */
export function PolicyLinks({
  state,
  review,
}: {
  state: ShownRules;
  review: Pick<ReviewResult, 'threshold' | 'goal'> | undefined;
}) {
  const { reviewCode: code, review: inCode } = state.policy.pinned;
  const key = 'reviewFrom';
  if (!useHost().isLive) return null;
  return (
    <>
      {review?.goal?.reached && !code && !goalOf(state.rules[0].inForce) && <PinNumberLink state={state} />}
      {code ? (
        <>
          <LinkedLine code={code} />
          {review && review.goal?.reached !== false && review.threshold !== inCode && (
            <Link title={`Write the band's end to ${fileName(code.path)}`} sends={{ type: 'write-code', key }}>
              Write {thresholdText(review.threshold)}
            </Link>
          )}
          <Link sends={{ type: 'unlink-code', key }}>Unlink the band</Link>
        </>
      ) : (
        review && (
          <Link title="Take the band's end from a number in your serving code" sends={{ type: 'link-code', key }}>
            Link the band to code…
          </Link>
        )
      )}
      <Link
        title="Save these thresholds as plain JSON, for a service to load"
        sends={{ type: 'export-policy', model: state.shown[0].model }}
      >
        Save the policy…
      </Link>
    </>
  );
}

function LinkedLine({ code }: { code: NonNullable<DecisionRules['code']> }) {
  return (
    <Link title="Go to the line" sends={{ type: 'reveal', file: code.path, line: code.line }}>
      {shorten(code.name, 30)} in {fileName(code.path)}
    </Link>
  );
}

export function UnpinLink({ state }: { state: ShownRules }) {
  if (!usesPinnedRules(state) || state.code) return null;
  return (
    <Link title="Remove it from cutoff.json" sends={{ type: 'unpin', shown: [...state.shown] }}>
      Unpin
    </Link>
  );
}

/** Makes the goals on show limits of `cutoff check`. It needs a pinned rule, because the check judges that one. */
export function LimitLink({ state: { shown, rules, status }, prevalence }: { state: ShownRules; prevalence?: number }) {
  const wanted = rules
    .map(({ inForce }, index) => {
      const goal = goalOf(inForce);
      return minimumFor(goal && { ...goal, prevalence }, shown[index].label);
    })
    .filter((minimum) => minimum !== undefined);
  if (wanted.length === 0 || !status.answer?.minimums) return null;
  const saved = new Map(status.answer.minimums);
  if (wanted.every(([metric, limit]) => saved.get(metric) === limit)) return <span> · saved as a limit</span>;
  const [[metric, limit]] = wanted;
  const before = saved.get(metric) ?? limit;
  return (
    <Link title="Make cutoff check fail where the goal is not met" sends={{ type: 'save-limit', shown: [...shown] }}>
      {before === limit ? 'Save as a limit' : `Change the limit from ${before} to ${limit}`}
    </Link>
  );
}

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
