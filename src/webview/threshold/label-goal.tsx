import { fullGoalText, parseGoal } from '../../shared/goal';
import { thresholdsIn } from '../../shared/pin';
import type { Result } from '../../shared/result';
import { goalInSlice } from '../../shared/slice-goal';
import { plural } from '../../shared/text';
import { ruleText } from '../../shared/threshold-rules';
import { useHost } from '../host';
import type { TabContext } from '../tab-context';
import { GoalDetails, GoalMenu, type SetGoal } from './goal';
import { OverrideNote } from './override-note';
import { CodeLinks, LimitLink, PinButton, PinNumberLink, UnpinLink } from './pin';
import { useShownRules } from './shown-rules';

interface Props {
  readonly result: Result;
  readonly model: number;
  readonly context: TabContext;
  readonly noun?: string;
}

/** One goal, which finds a threshold for each label, and the pinning of all labels at once. */
export function LabelGoal({ result, model, context, noun = 'label' }: Props) {
  const { layers, slicing } = context;
  const { send } = useHost();
  const all = thresholdsIn(result);
  const state = useShownRules(layers, result, model, all);
  if (!all.some((target) => target.model === model)) return null;
  const general = layers.given.goal === undefined ? layers.pinned : layers.given;
  const goal = parseGoal(general.goal ?? '', general.confidence);
  const exceptions = state.rules.filter(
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
        <span>For each {noun}</span>
        <GoalMenu goal={goal} setGoal={setGoal(false)} hasNegatives={result.baseline !== undefined} />
        <PinButton state={state} />
        <UnpinLink state={state} />
        {goal && <PinNumberLink state={state} />}
        {goal && <LimitLink state={state} />}
        {state.code && <CodeLinks state={state} />}
      </div>
      {goal && (
        <GoalDetails
          goal={goal}
          setGoal={setGoal(true)}
          tuneOn={result.reading.tuneOn}
          inSlice={slicing.narrowed && goalInSlice(goal, result, model, slicing.narrowed)}
          remark={`Tuned numbers flatter${result.baseline ? '; open a label for what to expect on new data' : ''}.`}
        >
          {exceptions > 0 && (
            <p class="hint source">{plural(exceptions, 'has its', 'have their')} own threshold or goal instead.</p>
          )}
        </GoalDetails>
      )}
      <OverrideNote state={state} onReset={reset} />
    </>
  );
}
