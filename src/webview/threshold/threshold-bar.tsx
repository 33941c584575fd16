import type { RenderableProps } from 'preact';
import type { Goal } from '../../core/goals';
import { describeGoal, describeReach, fullGoalText, parseGoal } from '../../shared/goal';
import { thresholdsIn } from '../../shared/pin';
import { policyInForce } from '../../shared/policy-rules';
import { goalRemark, THRESHOLD_SOURCES } from '../../shared/remarks';
import { goalInSlice } from '../../shared/slice-goal';
import { percentText, quote } from '../../shared/text';
import type { GoalResult } from '../../shared/threshold-result';
import { useHost } from '../host';
import { NumberBar } from '../ui/number-box';
import { startingBandEnd } from './band';
import { GoalDetails, GoalMenu, type SetGoal } from './goal';
import { OverrideNote } from './override-note';
import { CodeLinks, LimitLink, PinButton, PinNumberLink, PolicyLinks, UnpinLink } from './pin';
import { SegmentMenu } from './segments';
import { useShownRules } from './shown-rules';
import type { Scored } from './view-model';

/** The threshold as a number, the ways to choose it, and where it came from. The children show the rest of a policy. */
export function ThresholdBar({ viewModel, plot, threshold, children }: RenderableProps<Scored>) {
  const { isLive, send } = useHost();
  const { control, current, result, model, label, policy } = viewModel;
  const { layers } = viewModel.context;
  const { thresholdSource: source, goal: status } = current;
  const goal = status && parseGoal(status.text, status.confidence);
  const { narrowed } = viewModel.context.slicing;
  const inSlice = goal && narrowed && goalInSlice(goal, result, model, narrowed, status);
  const state = useShownRules(layers, result, model, [{ model, label, value: threshold }]);
  const [{ given, pinned, inForce }] = state.rules;
  const others =
    label !== undefined ? 'labels' : result.models.length > 1 && thresholdsIn(result).length > 1 ? 'models' : undefined;
  const isForAll = inForce !== undefined && (inForce.source === 'given' ? given : pinned)?.name === undefined;
  const scope = !others ? '' : isForAll ? ` for all ${others}` : ` for ${quote(label ?? current.name)} only`;

  const setNamedGoal: SetGoal = (next) => {
    control.release();
    const hasName = others !== undefined || thresholdsIn(result).some((target) => target.label !== undefined);
    send({ type: 'goal', name: hasName ? control.name : undefined, goal: next ? fullGoalText(next) : '' });
    if (!next && current.segments) policy?.setSegments('');
  };
  const setSharedGoal = (next: Goal | undefined, keepsNamed: boolean) =>
    send({ type: 'goal', goal: next ? fullGoalText(next) : '', keepsNamed });
  const reset = () => {
    control.set(undefined);
    const hasNamedRule = [...(layers.given.thresholds ?? []), ...(layers.given.goals ?? [])].some(
      ([name]) => name === control.name,
    );
    if (!hasNamedRule || (!others && pinned)) send({ type: 'options', unset: ['goal', 'confidence', 'threshold'] });
    // Moving the threshold may have switched pinned segments off.
    if (policy) send({ type: 'options', unset: ['thresholdBy', 'segmentThresholds'] });
  };
  const addBand = policy && !policy.rule ? () => policy.setBand(startingBandEnd(plot, threshold)) : undefined;
  return (
    <>
      <NumberBar
        id="threshold"
        label="Threshold"
        value={threshold}
        onCommit={control.set}
        wanted="Type a number, such as 0.5"
      >
        <button class="secondary" disabled={current.recall === null} onClick={() => control.set(plot.bestF1Threshold)}>
          Best F1
        </button>
        {isLive && (
          <>
            <GoalMenu
              goal={goal}
              setGoal={setNamedGoal}
              hasNegatives={current.tn !== undefined}
              countsDays={policy !== undefined}
              onAddBand={addBand}
            />
            <PinButton state={state} />
          </>
        )}
      </NumberBar>
      {goal && isLive ? (
        <GoalDetails
          goal={goal}
          status={status}
          tuneOn={result.reading.tuneOn}
          remark={goalRemark(status)}
          inSlice={inSlice}
          needsLabels={'unknownCells' in current && current.unknownCells !== undefined}
          setGoal={others && given && isForAll ? (next) => setSharedGoal(next, true) : setNamedGoal}
        >
          {policy && (
            <SegmentMenu
              column={policyInForce(layers.given, layers.pinned).thresholdBy}
              onChoose={policy.setSegments}
            />
          )}
          {status.reached && (
            <p class="hint source">
              <PinNumberLink state={state} />
              {label === undefined && <CodeLinks state={state} />}
              <LimitLink state={state} prevalence={status.prevalence} />
            </p>
          )}
          {(others ?? status.pinned) && (
            <p class="hint source">
              This goal is{status.pinned ? ' pinned' : ''}
              {scope}. <UnpinLink state={state} />{' '}
              {others && !isForAll && (
                <button class="link" onClick={() => setSharedGoal(goal, false)}>
                  Use it for all
                </button>
              )}
            </p>
          )}
        </GoalDetails>
      ) : (
        <p class="hint source">
          {goal
            ? goalOutcome(goal, status, inSlice, current.segments !== undefined)
            : source &&
              `This threshold is ${THRESHOLD_SOURCES[source]}${source === 'best-f1' && narrowed ? ' on the whole file' : ''}${source === 'given' || source === 'pinned' ? scope : ''}. `}
          {source === 'given' && !pinned && (
            <button class="link" title="Go back to the starting threshold" onClick={reset}>
              Reset
            </button>
          )}
          {isLive && <UnpinLink state={state} />}
          {isLive && label === undefined && (state.code ?? (source === 'given' || source === 'pinned')) && (
            <CodeLinks state={state} />
          )}
        </p>
      )}
      <OverrideNote state={state} onReset={reset} />
      {children}
      {isLive && (current.review ?? current.segments ?? policy?.ahead) && (
        <p class="hint source">
          <PolicyLinks state={state} review={current.review} />
        </p>
      )}
    </>
  );
}

function goalOutcome(goal: Goal, status: GoalResult, inSlice: string | undefined, isBySegment: boolean): string {
  const at = status.prevalence === undefined ? '' : ` if ${percentText(status.prevalence)} are positive`;
  const outcome = status.reached
    ? `${isBySegment ? 'The thresholds below are for' : `This threshold ${inSlice ? 'is for' : 'meets'}`} the goal of ${describeGoal(goal)}${at}.`
    : describeReach(goal, status.reachable ?? null);
  return `${outcome} ${inSlice ?? goalRemark(status) ?? ''}`;
}
