import { useContext } from 'preact/hooks';
import type { Goal } from '../../core/goals';
import { describeGoal, fullGoalText, goalText, parseGoal } from '../../shared/goal';
import { dailyText, POLICY_TITLES, policyLines } from '../../shared/policy-text';
import type { BinaryModelResult } from '../../shared/result';
import { metricText, thresholdText } from '../../shared/text';
import type { GoalResult } from '../../shared/threshold-result';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { NumberBar, NumberBox } from '../ui/number-box';
import { isLooser, startingBandEnd } from './band';
import { hasDays, OfferedColumnsContext } from './offered-columns';
import { OutOfReach, Trouble, useDayQuestion } from './out-of-reach';
import type { PolicyControl } from './use-policy';

interface Props {
  readonly policy: PolicyControl;
  readonly plot: ModelPlot;
  readonly threshold: number;
  /** The model at the thresholds on screen. */
  readonly current: BinaryModelResult;
  /** The band's goal in the engine's last result. */
  readonly status: GoalResult | undefined;
}

/** The band's end and its goal, and what is flagged, reviewed and passed. */
export function ReviewBand({ policy, plot, threshold, current, status }: Props) {
  const { isLive } = useHost();
  const { review, perDay } = current;
  const question = useDayQuestion();
  const asked = policy.rule && 'threshold' in policy.rule ? policy.rule.threshold : undefined;
  const shownEnd = review?.threshold ?? policy.ahead?.threshold;
  const isUpsideDown = shownEnd === undefined && asked !== undefined && isLooser(plot, threshold, asked);
  const end = isUpsideDown ? asked : shownEnd;
  if (end === undefined) return perDay ? <p class="hint source">Flagged: {dailyText(perDay.flagged)}.</p> : null;

  const goal = status && !policy.ahead ? parseGoal(status.text, status.confidence) : undefined;
  const setGoal = (next: Goal | undefined) => policy.setBand(next ? fullGoalText(next) : end);
  return (
    <div class="review-band" role="group" aria-label="Review band">
      {isLive ? (
        <NumberBar
          id="band-end"
          label="Review from"
          value={end}
          onCommit={policy.handle.set}
          wanted="Type a number, such as 0.2"
        >
          <BandGoalMenu goal={goal} setGoal={setGoal} />
          <button class="link" aria-label="Remove the band" onClick={() => policy.setBand('')}>
            Remove
          </button>
        </NumberBar>
      ) : (
        <p>
          The review band starts at {thresholdText(end)}
          {goal && `, for the goal of ${describeGoal(goal).replace(' flagged', ' reviewed')}`}
          {status?.reached === false && ', which is out of reach'}.
        </p>
      )}
      {isLive && goal && <BandGoal goal={goal} setGoal={setGoal} />}
      {isLive && goal && status?.reached === false && (
        <OutOfReach
          goal={goal}
          status={status}
          setGoal={setGoal}
          counted="reviewed"
          needsLabels={!!current.unknownCells}
        />
      )}
      {isUpsideDown ? <UpsideDown policy={policy} plot={plot} threshold={threshold} /> : <Lines model={current} />}
      {review && review.recall !== null && (
        <p class="hint source">
          Flagged and reviewed together, recall is {current.estimated && 'about '}
          {metricText(review.recall)}.
        </p>
      )}
      {question && !isUpsideDown && !perDay && goal?.kind !== 'top-per-day' && (
        <p class="hint source trouble">
          {question.text} {question.answers}
        </p>
      )}
    </div>
  );
}

/** Without a band in the result, the engine is still counting one that ends between the segments' thresholds. */
function Lines({ model }: { model: BinaryModelResult }) {
  const lines = policyLines(model);
  return (
    <dl class="policy-lines" aria-busy={lines.length === 0}>
      {POLICY_TITLES.map((title, index) => {
        const [counts, daily] = (lines.at(index)?.text ?? 'counting…').split(/(?<=;) /);
        return (
          <div key={title}>
            <dt>{title}</dt>
            <dd>
              {counts}
              {daily && (
                <>
                  {' '}
                  <span>{daily}</span>
                </>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function UpsideDown({ policy, plot, threshold }: Pick<Props, 'policy' | 'plot' | 'threshold'>) {
  const end = startingBandEnd(plot, threshold);
  return (
    <Trouble
      text={`The review band is upside down, because it starts ${plot.sign === 1 ? 'above' : 'below'} the threshold.`}
    >
      <button class="link" onClick={() => policy.setBand(end)}>
        Start it at {thresholdText(end)}
      </button>
    </Trouble>
  );
}

interface GoalProps<G> {
  readonly goal: G;
  readonly setGoal: (goal: Goal | undefined) => void;
}

const MENU: readonly (readonly [title: string, start: Goal])[] = [
  ['Recall of both', { kind: 'recall', target: 0.95 }],
  ['Rows in all', { kind: 'top', target: 100 }],
  ['Rows a day', { kind: 'top-per-day', target: 40 }],
];

function BandGoalMenu({ goal, setGoal }: GoalProps<Goal | undefined>) {
  const isDaily = hasDays(useContext(OfferedColumnsContext)) || goal?.kind === 'top-per-day';
  const menu = MENU.filter(([, { kind }]) => isDaily || kind !== 'top-per-day');
  // `cutoff.json` may hold a goal of any kind.
  if (goal && !menu.some(([, { kind }]) => kind === goal.kind)) menu.push([goalText(goal), goal]);
  return (
    <select
      class="goal-menu"
      aria-label="How the band is set"
      value={goal?.kind ?? ''}
      onChange={({ currentTarget: { value } }) => setGoal(menu.find(([, { kind }]) => kind === value)?.[1])}
    >
      <option value="">{goal ? 'No goal' : 'Goal…'}</option>
      {menu.map(([title, { kind }]) => (
        <option key={kind} value={kind}>
          {title}
        </option>
      ))}
    </select>
  );
}

function BandGoal({ goal, setGoal }: GoalProps<Goal>) {
  if (goal.kind !== 'recall' && goal.kind !== 'top' && goal.kind !== 'top-per-day')
    return <p class="goal">Flagged and reviewed rows together have the goal of {describeGoal(goal)}.</p>;
  const isRecall = goal.kind === 'recall';
  const box = (
    <NumberBox
      small
      label={isRecall ? 'Least recall of both' : 'Most rows reviewed'}
      value={goal.target}
      wanted={isRecall ? 'Type a number from 0 to 1' : 'Type a whole number'}
      isValid={(target) => parseGoal(goalText({ ...goal, target })) !== undefined}
      onCommit={(target) => setGoal({ ...goal, target })}
    />
  );
  return isRecall ? (
    <p class="goal">Flag or review at least {box} of the positives.</p>
  ) : (
    <p class="goal">
      Review at most {box} rows{goal.kind === 'top-per-day' && ' on 95% of the days'}.
    </p>
  );
}
