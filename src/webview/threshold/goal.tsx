import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { Goal } from '../../core/goals';
import { costGoal, goalText, parseGoal } from '../../shared/goal';
import { fileName, percentText } from '../../shared/text';
import type { GoalResult } from '../../shared/threshold-result';
import { useChoose } from '../host';
import { Link } from '../ui/link';
import { NumberBox } from '../ui/number-box';
import { hasDays, OfferedColumnsContext } from './offered-columns';
import { OutOfReach } from './out-of-reach';

/** Each goal in plain words, and the values that it starts with. */
const MENU: readonly (readonly [title: string, start: Goal])[] = [
  ['The best F1', { kind: 'f', beta: 1 }],
  ['The best F-beta', { kind: 'f', beta: 2 }],
  ['At least this precision', { kind: 'precision', target: 0.9 }],
  ['At least this recall', { kind: 'recall', target: 0.9 }],
  ['At most this false-positive rate', { kind: 'fpr', target: 0.05 }],
  ['At least this specificity', { kind: 'specificity', target: 0.95 }],
  ["The best Youden's index", { kind: 'youden' }],
  ['At most this many flagged', { kind: 'top', target: 100 }],
  ['At most this many a day', { kind: 'top-per-day', target: 40 }],
  ['The lowest cost', { kind: 'cost', perFp: 1, perFn: 5 }],
];

export type SetGoal = (goal: Goal | undefined) => void;

interface MenuProps {
  readonly goal: Goal | undefined;
  readonly setGoal: SetGoal;
  /** Without true negatives, the goals that need them are not offered. */
  readonly hasNegatives: boolean;
  /** Only a binary file's rows can be counted by day. */
  readonly countsDays?: boolean;
  /** Set where a review band can be added. */
  readonly onAddBand?: () => void;
}

export function GoalMenu({ goal, setGoal, hasNegatives, countsDays, onAddBand }: MenuProps) {
  const isDaily = (hasDays(useContext(OfferedColumnsContext)) && countsDays) || goal?.kind === 'top-per-day';
  const menu = MENU.filter(([, { kind }]) =>
    kind === 'top-per-day' ? isDaily : hasNegatives || !['fpr', 'specificity', 'youden'].includes(kind),
  );
  const chosen =
    goal?.kind === 'f' && goal.beta === 1
      ? 0
      : menu.findLastIndex(([, start]) => start.kind === (goal?.kind === 'row-cost' ? 'cost' : goal?.kind));
  return (
    <select
      class={`goal-menu ${goal ? 'chosen' : ''}`}
      aria-label="Goal"
      value={String(chosen)}
      onChange={({ currentTarget: select }) => {
        if (select.value !== 'band')
          return setGoal(select.selectedIndex === 0 ? undefined : menu[select.selectedIndex - 1][1]);
        select.value = String(chosen);
        onAddBand?.();
      }}
    >
      <option value="-1">{goal ? 'No goal' : 'Goal…'}</option>
      {menu.map(([title], index) => (
        <option key={title} value={String(index)}>
          {title}
        </option>
      ))}
      {onAddBand && (
        <optgroup label="A second threshold">
          <option value="band">Add a review band</option>
        </optgroup>
      )}
    </select>
  );
}

interface Props {
  readonly goal: Goal;
  /** Absent where the goal is for several labels, each of which has its own outcome. */
  readonly status?: GoalResult;
  readonly tuneOn: string | undefined;
  readonly remark?: string;
  /** In a narrowed panel: where the goal was met, and what the slice gets. It takes the place of `remark`. */
  readonly inSlice?: string;
  readonly needsLabels?: boolean;
  readonly setGoal: SetGoal;
  /** Says whom the goal is for, and whether it is pinned. */
  readonly children?: ComponentChildren;
}

/** Shows the goal as a sentence with editable numbers, followed by its outcome. */
export function GoalDetails({ goal, status, tuneOn, remark, inSlice, needsLabels, setGoal, children }: Props) {
  const choose = useChoose();
  const tunedOn = tuneOn !== undefined ? 'the other file' : inSlice ? 'the whole file' : 'these rows';
  return (
    <div class="goal">
      <GoalSentence goal={goal} tunedOn={tunedOn} setGoal={setGoal} />
      {inSlice && <p class="in-slice">{inSlice}</p>}
      {children}
      {status?.prevalence !== undefined && (
        <p>
          The goal is met as if {percentText(status.prevalence)} of the rows were positive; the numbers above are the
          file's own. <Link sends={{ type: 'options', unset: ['prevalence'] }}>Reset</Link>
        </p>
      )}
      {status && !status.reached && (
        <OutOfReach goal={goal} status={status} setGoal={setGoal} needsLabels={needsLabels} />
      )}
      <p class="hint">
        {tuneOn === undefined
          ? !inSlice && remark
          : `Tuned on ${fileName(tuneOn)}, so these numbers are from rows that it did not see.`}{' '}
        {tuneOn === undefined ? (
          <Link sends={{ type: 'choose-file', option: 'tuneOn' }}>Tune on another file…</Link>
        ) : (
          <button class="link" onClick={() => choose({ tuneOn: '' })}>
            Tune on this file
          </button>
        )}
      </p>
    </div>
  );
}

const CONFIDENCES = [0.8, 0.9, 0.95, 0.99];

function GoalSentence({ goal, tunedOn, setGoal }: { goal: Goal; tunedOn: string; setGoal: SetGoal }) {
  const box = (label: string, value: number, wanted: string, changed: (value: number) => Goal) => (
    <NumberBox
      small
      label={label}
      value={value}
      wanted={wanted}
      isValid={(typed) => parseGoal(goalText(changed(typed))) !== undefined}
      onCommit={(typed) => setGoal(changed(typed))}
    />
  );
  const targetBox = (label: string, start: Extract<Goal, { target: number }>, wanted = 'Type a number from 0 to 1') =>
    box(label, start.target, wanted, (target) => ({ ...start, target }));
  switch (goal.kind) {
    case 'f':
      return (
        <p>
          Recall counts {box('Beta', goal.beta, 'Type a number above 0', (beta) => ({ ...goal, beta }))} times as much
          as precision.
        </p>
      );
    case 'precision':
    case 'recall': {
      const confidences = [...new Set([...CONFIDENCES, goal.confidence ?? 0.95])];
      return (
        <p>
          {goal.kind === 'precision' ? 'Precision' : 'Recall'} at least {targetBox(`Least ${goal.kind}`, goal)}{' '}
          <select
            aria-label="Confidence"
            value={String(goal.confidence ?? '')}
            onChange={(event) => setGoal({ ...goal, confidence: Number(event.currentTarget.value) || undefined })}
          >
            <option value="">on {tunedOn}</option>
            {confidences.map((confidence) => (
              <option key={confidence} value={String(confidence)}>
                on new data, {percentText(confidence)} sure
              </option>
            ))}
          </select>
        </p>
      );
    }
    case 'fpr':
      return <p>Flag at most {targetBox('Highest false-positive rate', goal)} of the negatives.</p>;
    case 'specificity':
      return <p>Specificity at least {targetBox('Least specificity', goal)}</p>;
    case 'youden':
      return <p>The highest sum of sensitivity and specificity.</p>;
    case 'top':
      return <p>Flag at most {targetBox('Most rows flagged', goal, 'Type a whole number')} rows.</p>;
    case 'top-per-day':
      return (
        <p>Flag at most {targetBox('Most rows flagged a day', goal, 'Type a whole number')} rows on 95% of the days.</p>
      );
    case 'cost':
    case 'row-cost':
      return (
        <p>
          A false positive costs <Cost goal={goal} of="perFp" setGoal={setGoal} />, a false negative{' '}
          <Cost goal={goal} of="perFn" setGoal={setGoal} />
        </p>
      );
  }
}

interface CostProps {
  readonly goal: Extract<Goal, { kind: 'cost' | 'row-cost' }>;
  readonly of: 'perFp' | 'perFn';
  readonly setGoal: SetGoal;
}

/** A number, or a column of the file if it has any that could hold costs. */
function Cost({ goal, of, setGoal }: CostProps) {
  const [cost, label] = [goal[of], `Cost of a false ${of === 'perFp' ? 'positive' : 'negative'}`];
  const goalWith = (next: number | string) =>
    of === 'perFp' ? costGoal(next, goal.perFn) : costGoal(goal.perFp, next);
  const columns = [
    ...new Set([...useContext(OfferedColumnsContext).costs, ...(typeof cost === 'string' ? [cost] : [])]),
  ];
  return (
    <>
      {typeof cost === 'number' && (
        <NumberBox
          small
          label={label}
          value={cost}
          wanted="Type a cost"
          isValid={(typed) => goalWith(typed) !== undefined}
          onCommit={(typed) => setGoal(goalWith(typed))}
        />
      )}{' '}
      {columns.length > 0 && (
        <select
          aria-label={`${label} by row`}
          value={typeof cost === 'string' ? cost : ''}
          onChange={(event) => setGoal(goalWith(event.currentTarget.value || 1))}
        >
          <option value="">each</option>
          {columns.map((name) => (
            <option key={name} value={name}>
              its {name}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
