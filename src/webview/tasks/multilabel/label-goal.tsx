import { parseGoal } from '../../../shared/goal';
import type { PerClassResult } from '../../../shared/result';
import { GoalDetails, GoalMenu } from '../../threshold/goal';
import { PinButton } from '../../threshold/pin-button';

/** One goal, which finds a threshold for each label. */
export function LabelGoal({ result, model }: { result: PerClassResult; model: number }) {
  const { classes } = result.models[model];
  if (classes.every(({ threshold }) => threshold === null)) return null;
  const status = classes.find(({ goal }) => goal)?.goal;
  const goal = status && parseGoal(status.text, status.confidence);
  return (
    <>
      <div class="threshold-bar">
        <span>For each label</span>
        <GoalMenu goal={goal} />
        {status && <PinButton pin={{ goal: status.text, confidence: status.confidence }} isPinned={status.pinned} />}
      </div>
      {goal && (
        <GoalDetails
          goal={goal}
          tuneOn={result.reading.tuneOn}
          remark="Tuned numbers flatter; open a label for what to expect on new data."
        />
      )}
    </>
  );
}
