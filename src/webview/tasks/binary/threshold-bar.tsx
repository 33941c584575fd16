import { describeGoal, describeReach, goalText, parseGoal } from '../../../shared/goal';
import { expectationRemark, THRESHOLD_SOURCES } from '../../../shared/remarks';
import { percentText } from '../../../shared/text';
import { useHost } from '../../host';
import { GoalDetails, GoalMenu } from '../../threshold/goal';
import { PinButton } from '../../threshold/pin-button';
import { NumberBox } from '../../ui/number-box';
import type { ScoredViewModel } from './view-model';

/** The threshold as a number, the ways to choose it, and where it came from. */
export function ThresholdBar({ viewModel: { control, current, result }, plot, threshold }: ScoredViewModel) {
  const { isLive } = useHost();
  const { thresholdSource: source, goal: status } = current;
  const goal = status && parseGoal(status.text, status.confidence);
  const isPinned = status ? status.pinned : source === 'pinned';
  const pin = goal ? { goal: goalText(goal), confidence: status.confidence } : { name: control.name, value: threshold };
  return (
    <>
      <div class="threshold-bar">
        <label for="threshold">Threshold</label>
        <NumberBox
          id="threshold"
          label="Threshold"
          value={threshold}
          onCommit={control.set}
          wanted="Type a number, such as 0.5"
        />
        <button class="secondary" disabled={current.recall === null} onClick={() => control.set(plot.bestF1Threshold)}>
          Best F1
        </button>
        {isLive && (
          <>
            <GoalMenu goal={goal} onChoose={control.release} />
            <PinButton pin={pin} isPinned={isPinned} />
          </>
        )}
      </div>
      {goal && isLive ? (
        <GoalDetails goal={goal} status={status} tuneOn={result.reading.tuneOn} remark={expectationRemark(status)} />
      ) : (
        <p class="hint source">
          {goal
            ? `${status.reached ? `This threshold meets the goal of ${describeGoal(goal)}${status.prevalence === undefined ? '' : ` if ${percentText(status.prevalence)} are positive`}.` : describeReach(goal, status.reachable ?? null)} ${expectationRemark(status) ?? ''}`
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
