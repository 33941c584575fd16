import { describeGoal, describeReach, goalText, parseGoal } from '../../shared/goal';
import { expectationRemark, THRESHOLD_SOURCES } from '../../shared/remarks';
import type { ModelPlot } from '../../shared/view';
import { GoalDetails, GoalMenu } from '../goal';
import { useLink } from '../link';
import { NumberBox } from '../number-box';
import type { Scene } from './scene';

/** The threshold as a number, the ways to choose it, and where it came from. */
export function ThresholdBar({ scene: { control, current, result }, plot }: { scene: Scene; plot: ModelPlot }) {
  const { send, isLive } = useLink();
  const { threshold, name } = control;
  const { thresholdSource: source, goal: status } = current;
  const goal = status && parseGoal(status.text, status.confidence);
  const isPinned = status ? status.pinned : source === 'pinned';
  const pin = () => {
    if (goal) send({ type: 'pin', pin: { goal: goalText(goal), confidence: status.confidence } });
    else if (threshold !== null) send({ type: 'pin', pin: { name, value: threshold } });
  };
  return (
    <>
      <div class="threshold-bar">
        <label for="threshold">Threshold</label>
        <NumberBox
          id="threshold"
          label="Threshold"
          value={threshold ?? undefined}
          onCommit={control.set}
          wanted="Type a number, such as 0.5"
        />
        <button class="secondary" disabled={current.recall === null} onClick={() => control.set(plot.bestF1Threshold)}>
          Best F1
        </button>
        {isLive && (
          <>
            <GoalMenu goal={goal} />
            <button
              class="secondary"
              disabled={isPinned}
              title={`Write this ${goal ? 'goal' : 'threshold'} to cutoff.json, for the team and the command line`}
              onClick={pin}
            >
              {isPinned ? 'Pinned' : 'Pin'}
            </button>
          </>
        )}
      </div>
      {goal && isLive ? (
        <GoalDetails goal={goal} status={status} tuneOn={result.reading.tuneOn} remark={expectationRemark(status)} />
      ) : (
        <p class="hint source">
          {goal
            ? `${status.reached ? `This threshold meets the goal of ${describeGoal(goal)}.` : describeReach(goal, status.reachable ?? null)} ${expectationRemark(status) ?? ''}`
            : source && `This threshold is ${THRESHOLD_SOURCES[source]}. `}
          {source === 'given' && (
            <button class="link" title="Go back to the starting threshold" onClick={() => control.set(undefined)}>
              Reset
            </button>
          )}
        </p>
      )}
    </>
  );
}
