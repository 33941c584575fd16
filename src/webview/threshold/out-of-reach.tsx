import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { Goal } from '../../core/goals';
import { describeReach, goalText, parseGoal } from '../../shared/goal';
import { countText, quote } from '../../shared/text';
import type { GoalResult } from '../../shared/threshold-result';
import { PreferencesContext } from '../host';
import { DateOrderLinks } from '../ui/date-order';
import { Link } from '../ui/link';
import { OfferedColumnsContext } from './offered-columns';

interface Props {
  readonly goal: Goal;
  readonly status: GoalResult;
  readonly setGoal: (goal: Goal | undefined) => void;
  /** What happens to the rows that a capacity counts. */
  readonly counted?: 'flagged' | 'reviewed';
  /** Set where some rows are unlike any that have a label. */
  readonly needsLabels?: boolean;
}

/** Says why a goal is not met, with a button that fixes it. */
export function OutOfReach({ goal, status: { reachable = null }, setGoal, counted = 'flagged', needsLabels }: Props) {
  const { isReading, dates } = useContext(OfferedColumnsContext);
  const question = useDayQuestion();
  const offer = (title: string, next: Goal | undefined) => (
    <button class="link" onClick={() => setGoal(next)}>
      {title}
    </button>
  );
  if (goal.kind === 'top-per-day' && reachable === null) {
    if (isReading) return <p class="hint source">Reading the dates…</p>;
    if (question) return <Trouble text={question.text}>{question.answers}</Trouble>;
    const cause = dates.length === 0 ? 'the file has no dates' : 'the rows that it is met on have no days';
    return (
      <Trouble text={`A daily capacity cannot be met, because ${cause}.`}>
        {offer(`Use ${countText(goal.target)} rows in all`, { kind: 'top', target: goal.target })}
      </Trouble>
    );
  }
  const nearest = reachable === null ? undefined : nearestGoal(goal, reachable);
  const text =
    reachable === null && needsLabels
      ? 'This goal depends on rows unlike any that have a label.'
      : describeReach(goal, reachable).replace(' flagged', ` ${counted}`);
  return (
    <Trouble text={text}>
      {nearest ? offer(`Use ${nearest.target}`, nearest) : offer('Remove the goal', undefined)}
    </Trouble>
  );
}

/** One sentence on what is wrong, and the buttons that fix it. */
export function Trouble({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <p class="remark trouble">
      <span role="alert">{text}</span> {children}
    </p>
  );
}

/** What the user must say before rows can be counted by day. */
export function useDayQuestion(): { text: string; answers: ComponentChildren } | undefined {
  const { dates } = useContext(OfferedColumnsContext);
  const { dateColumn, dateOrder } = useContext(PreferencesContext).options;
  const chosen = dates.length === 1 ? dates[0] : dates.find(({ name }) => name === dateColumn);
  if (chosen?.holds === 'days-in-doubt' && !dateOrder)
    return {
      text: `To count by day, say which part comes first in ${quote(chosen.name)}.`,
      answers: <DateOrderLinks />,
    };
  const daily = dates.filter(({ holds }) => holds !== 'months');
  if (chosen ?? daily.length === 0) return undefined;
  return {
    text: 'To count by day, choose a column of dates.',
    answers: daily.map(({ name }) => (
      <Link key={name} sends={{ type: 'options', set: { dateColumn: name } }}>
        Use {quote(name)}
      </Link>
    )),
  };
}

/** The goal with the target that `describeReach` names, which is rounded so that it is still reachable. */
function nearestGoal(goal: Goal, reachable: number): Extract<Goal, { target: number }> | undefined {
  if (!('target' in goal)) return undefined;
  const target =
    goal.kind === 'top' || goal.kind === 'top-per-day'
      ? Math.ceil(reachable)
      : goal.kind === 'fpr'
        ? Math.ceil(reachable * 1e4) / 1e4
        : Math.floor(reachable * 1000 + 1e-9) / 1000;
  return parseGoal(goalText({ ...goal, target })) && { ...goal, target };
}
