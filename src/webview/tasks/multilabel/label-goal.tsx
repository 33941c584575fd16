import { fullGoalText, parseGoal } from '../../../shared/goal';
import { thresholdsIn } from '../../../shared/pin';
import type { PerClassResult } from '../../../shared/result';
import { plural } from '../../../shared/text';
import { ruleText } from '../../../shared/threshold-rules';
import { useHost } from '../../host';
import { GoalDetails, GoalMenu, type SetGoal } from '../../threshold/goal';
import {
  CodeLinks,
  OverrideNote,
  PinButton,
  PinNumberLink,
  shownRulesOf,
  UnpinLink,
  type RuleLayers,
} from '../../threshold/pin';

/** One goal, which finds a threshold for each label, and the pinning of all labels at once. */
export function LabelGoal({
  result,
  model,
  layers,
}: {
  result: PerClassResult<'multilabel'>;
  model: number;
  layers: RuleLayers;
}) {
  const { send } = useHost();
  const all = thresholdsIn(result);
  if (!all.some((target) => target.model === model)) return null;
  const state = shownRulesOf(layers, result, all);
  const general = layers.given.goal === undefined ? layers.pinned : layers.given;
  const goal = parseGoal(general.goal ?? '', general.confidence);
  const own = state.rules.filter(
    ({ inForce }, index) => all[index].model === model && ruleText(inForce) !== ruleText(goal && { goal }),
  ).length;
  const setGoal =
    (keepsNamed: boolean): SetGoal =>
    (next) =>
      send({ type: 'goal', goal: next ? fullGoalText(next) : '', keepsNamed });
  const reset = () => send({ type: 'options', unset: ['goal', 'goals', 'confidence', 'threshold', 'thresholds'] });
  return (
    <>
      <div class="threshold-bar">
        <span>For each label</span>
        <GoalMenu goal={goal} setGoal={setGoal(false)} />
        <PinButton state={state} />
        <UnpinLink state={state} />
        {goal && <PinNumberLink state={state} />}
        {state.code && <CodeLinks state={state} />}
      </div>
      {goal && (
        <GoalDetails
          goal={goal}
          setGoal={setGoal(true)}
          tuneOn={result.reading.tuneOn}
          remark="Tuned numbers flatter; open a label for what to expect on new data."
        >
          {own > 0 && (
            <p class="hint source">
              {plural(own, 'label has its', 'labels have their')} own threshold or goal instead.
            </p>
          )}
        </GoalDetails>
      )}
      <OverrideNote state={state} onReset={reset} />
    </>
  );
}
