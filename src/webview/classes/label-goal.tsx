import { parseGoal } from '../../shared/goal';
import type { ClassesResult } from '../../shared/result';
import { GoalDetails, GoalMenu } from '../goal';
import { useLink } from '../link';

/** One goal, which finds a threshold for each label. */
export function LabelGoal({ result, model }: { result: ClassesResult; model: number }) {
  const { send } = useLink();
  const { classes } = result.models[model];
  if (classes.every(({ threshold }) => threshold === null)) return null;
  const status = classes.find(({ goal }) => goal)?.goal;
  const goal = status && parseGoal(status.text, status.confidence);
  return (
    <>
      <div class="threshold-bar">
        <span>For each label</span>
        <GoalMenu goal={goal} />
        {status && (
          <button
            class="secondary"
            disabled={status.pinned}
            title="Write this goal to cutoff.json"
            onClick={() => send({ type: 'pin', pin: { goal: status.text, confidence: status.confidence } })}
          >
            {status.pinned ? 'Pinned' : 'Pin'}
          </button>
        )}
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
