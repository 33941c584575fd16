import { minimumFor } from '../../shared/goal-limit';
import type { ReviewResult } from '../../shared/policy';
import { fileName, shorten, thresholdText } from '../../shared/text';
import { goalOf, type DecisionRules } from '../../shared/threshold-rules';
import { useHost } from '../host';
import { Link } from '../ui/link';
import { holdsShown, isPinned, policyOnShow, usesPinnedRules, type ShownRules } from './shown-rules';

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
