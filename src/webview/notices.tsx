import { costColumnsOf } from '../shared/goal';
import type { PanelState } from '../shared/messages';
import type { ReadOptions } from '../shared/options';
import { hasAnyOption } from '../shared/override';
import type { Problem } from '../shared/problem';
import { countText, quote } from '../shared/text';
import { useHost, type Host } from './host';
import { modelReadOptions } from './reading/model-options';
import type { PickerField } from './reading/question';
import { viewOf } from './tasks/views';

interface Props {
  readonly state: PanelState;
  readonly isPicking: boolean;
  readonly onPick: (field: PickerField) => void;
}

/** Each problem as one sentence, with the buttons that fix it. */
export function Notices(props: Props) {
  const host = useHost();
  const { status, result, focused } = props.state;
  const shown = focused ?? result;
  const inline = shown ? viewOf(shown).inlineProblems : [];
  const others = (shown?.problems ?? []).filter(({ code }) => !inline.includes(code)).slice(0, MAX_NOTICES);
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
            {actionsFor(problem, props, host).map(([title, act]) => (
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

const MAX_NOTICES = 6;
const SIGNS = { error: '×', warning: '!', info: 'i' };

const CHOOSE_TITLES: Readonly<Record<PickerField, string>> = {
  truth: 'Choose the truth',
  score: 'Choose the score',
  positive: 'Choose the class',
  id: 'Choose the id',
  where: 'Filter the rows',
  weight: 'Choose the weight',
  count: 'Choose the count',
  modelColumn: 'Choose the model column',
  group: 'Choose the group',
  task: 'Choose the task',
  query: 'Choose the query',
  hitId: 'Choose the id of a hit',
  imageSize: 'Give the size',
};

type Action = readonly [title: string, act: () => void];

function actionsFor(
  { fix, candidates = [], line, file, code, severity }: Problem,
  { state, isPicking, onPick }: Props,
  { send }: Host,
): Action[] {
  const { readOptions } = state.preferences;
  const actions: Action[] = [];
  const choose = (change: ReadOptions) => () => send({ type: 'choose', readOptions: { ...readOptions, ...change } });
  for (const name of fix?.kind === 'choose' ? candidates : []) {
    const isScore = state.preview?.columns.find((column) => column.name === name)?.kind === 'scores';
    const what = fix?.kind === 'choose' && fix.what !== 'score' ? fix.what : undefined;
    actions.push([
      `Use ${quote(name)}`,
      choose(what ? { [what]: name } : modelReadOptions(`${isScore ? 'score' : 'predicted'}:${name}`)),
    ]);
  }
  if (fix?.kind === 'choose' && !isPicking && state.preview)
    actions.push([CHOOSE_TITLES[fix.what], () => onPick(fix.what)]);
  if (fix?.kind === 'labels-file') actions.push(['Choose a labels file', () => send({ type: 'choose-labels' })]);
  if (fix?.kind === 'raise-memory') actions.push(['Raise the limit', () => send({ type: 'open-settings' })]);
  if (fix?.kind === 'apply') actions.push([fix.title, choose(fix.readOptions)]);
  if (line !== undefined) actions.push([`Go to line ${countText(line)}`, () => send({ type: 'reveal', line, file })]);
  if (severity !== 'error' || code === 'goal-unreachable') return actions;
  if (actions.length === 0 && !fix) actions.push(['Try again', () => send({ type: 'retry' })]);
  const hasReadOptions =
    hasAnyOption(readOptions) ||
    state.preferences.pooled !== undefined ||
    costColumnsOf(state.preferences.options).length > 0;
  if (hasReadOptions && code !== 'cancelled' && code !== 'bad-config' && !(isPicking && state.preview)) {
    actions.push(['Forget my choices', () => send({ type: 'forget' })]);
  }
  return actions;
}
