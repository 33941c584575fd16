import type { PanelState } from '../shared/messages';
import type { Problem } from '../shared/problem';
import { countText } from '../shared/text';
import { useLink, type Link } from './link';
import type { PickerField } from './reading/question';

interface Props {
  readonly state: PanelState;
  readonly isPicking: boolean;
  readonly onPick: (field: PickerField) => void;
}

/** Each problem as one sentence, with the buttons that fix it. */
export function Notices(props: Props) {
  const link = useLink();
  const { status, result, focused } = props.state;
  const shown = focused ?? result;
  // These stand beside the numbers that they are about instead.
  const inPlace = ['below-baseline', 'few-positives', ...(shown?.task === 'binary' ? ['goal-unreachable'] : [])];
  const others = (shown?.problems ?? []).filter(({ code }) => !inPlace.includes(code)).slice(0, MOST_NOTICES);
  const problems = status.is === 'failed' ? [status.problem] : others;
  return (
    <>
      {problems.map((problem) => (
        <div
          key={problem.message}
          class={`notice ${problem.severity}`}
          role={problem.severity === 'error' ? 'alert' : 'note'}
        >
          <span class="sign" role="img" aria-label={problem.severity}>
            {SIGNS[problem.severity]}
          </span>
          <p>
            <span>{problem.message}</span>{' '}
            {actionsFor(problem, props, link).map(([title, act]) => (
              <button key={title} class={problem.severity === 'error' ? 'secondary' : 'link'} onClick={act}>
                {title}
              </button>
            ))}
          </p>
        </div>
      ))}
    </>
  );
}

const MOST_NOTICES = 6;
const SIGNS = { error: '×', warning: '!', info: 'i' };

const CHOOSE_TITLES: Readonly<Record<PickerField, string>> = {
  truth: 'Choose the truth',
  score: 'Choose the score',
  positive: 'Choose the class',
  id: 'Choose the id',
  where: 'Filter the rows',
  weight: 'Choose the weight',
  count: 'Choose the count',
};

type Action = readonly [title: string, act: () => void];

function actionsFor(
  { fix, line, file, code, severity }: Problem,
  { state, isPicking, onPick }: Props,
  { send }: Link,
): Action[] {
  const { choices } = state.preferences;
  const actions: Action[] = [];
  if (fix?.kind === 'choose' && !isPicking && state.preview)
    actions.push([CHOOSE_TITLES[fix.what], () => onPick(fix.what)]);
  if (fix?.kind === 'labels-file') actions.push(['Choose a labels file', () => send({ type: 'choose-labels' })]);
  if (fix?.kind === 'raise-memory') actions.push(['Raise the limit', () => send({ type: 'open-settings' })]);
  if (fix?.kind === 'apply')
    actions.push([fix.title, () => send({ type: 'choose', choices: { ...choices, ...fix.choices } })]);
  if (line !== undefined) actions.push([`Go to line ${countText(line)}`, () => send({ type: 'reveal', line, file })]);
  if (severity !== 'error' || code === 'goal-unreachable') return actions;
  if (actions.length === 0 && !fix) actions.push(['Try again', () => send({ type: 'retry' })]);
  const hasChoices = Object.values(choices).some((value) => value !== undefined);
  if (hasChoices && code !== 'cancelled' && code !== 'bad-config' && !(isPicking && state.preview)) {
    actions.push(['Forget my choices', () => send({ type: 'forget' })]);
  }
  return actions;
}
