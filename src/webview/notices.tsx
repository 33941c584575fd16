import type { PanelState } from '../shared/messages';
import type { ReadOptions } from '../shared/options';
import { hasAnyOption } from '../shared/override';
import { outcomeText, type OfferedReading, type PickerField, type Problem } from '../shared/problem';
import { ruleColumnsOf } from '../shared/rule-columns';
import { countText, quote } from '../shared/text';
import { useChoose, useHost, type Host } from './host';
import { fieldToChoose } from './reading/question';
import { viewOf } from './tasks/views';

interface Props {
  readonly state: PanelState;
  readonly isPicking: boolean;
  /** Opens the picker at a field, or closes it. */
  readonly onPick: (field: PickerField | undefined) => void;
}

/** Each problem as one sentence, with the buttons that fix it. */
export function Notices(props: Props) {
  const { status, result, focused } = props.state;
  const shown = focused ?? result;
  const inline = shown ? viewOf(shown).inlineProblems : [];
  const others = (shown?.problems ?? []).filter(({ code }) => !inline.includes(code)).slice(0, MAX_NOTICES);
  const problems = status.is === 'failed' ? [status.problem] : others;
  return problems.map((problem) => <Notice key={problem.message} problem={problem} {...props} />);
}

/** A problem with readings is a question, and does not look like an error. */
function Notice({ problem, ...props }: Props & { readonly problem: Problem }) {
  const { severity, message, readings } = problem;
  const kind = readings ? 'question' : severity;
  const answer = useChoose('answer');
  const actions = actionsFor(problem, props, useHost(), useChoose());
  const take = ({ readOptions }: OfferedReading) => {
    answer(readOptions);
    props.onPick(undefined);
  };
  return (
    <div class={`notice ${kind}`} role={severity === 'error' ? 'alert' : 'note'}>
      <span class="sign" role="img" aria-label={kind}>
        {SIGNS[kind]}
      </span>
      <p>
        <span>{message}</span>{' '}
        {readings?.map((reading) => (
          <button key={reading.title} class="secondary answer" onClick={() => take(reading)}>
            <strong>{reading.title}</strong> <span>{outcomeText(reading)}</span>
          </button>
        ))}
        {actions.map(([title, act]) => (
          <button key={title} class={kind === 'error' ? 'secondary' : 'link'} onClick={act}>
            {title}
          </button>
        ))}
      </p>
    </div>
  );
}

const MAX_NOTICES = 6;
const SIGNS = { error: '×', warning: '!', info: 'i', question: '?' };

/** For any other field, the title is "Choose the" and its name. */
const CHOOSE_TITLES: Partial<Record<PickerField, string>> = {
  positive: 'Choose the class',
  where: 'Filter the rows',
  modelColumn: 'Choose the model column',
  hitId: 'Choose the id of a hit',
  hitGrade: 'Choose the relevance of a hit',
  imageSize: 'Give the size',
  classNames: 'Choose the class names',
};

type Action = readonly [title: string, act: () => void];

function actionsFor(
  { fix, candidates = [], readings, line, file, code, severity }: Problem,
  { state, isPicking, onPick }: Props,
  { send }: Host,
  choose: (change: ReadOptions) => void,
): Action[] {
  const { readOptions } = state.preferences;
  const actions: Action[] = [];
  const field = fieldToChoose(fix);
  // A candidate for the prediction may be a score or a predicted label, which only a reading can say.
  if (fix?.kind === 'choose' && fix.what !== 'score' && !readings)
    for (const name of candidates) actions.push([`Use ${quote(name)}`, () => choose({ [fix.what]: name })]);
  if (fix?.kind === 'labels-file')
    actions.push(['Choose a labels file', () => send({ type: 'choose-file', option: 'labels' })]);
  if (fix?.kind === 'labels-file' && fix.hasScores)
    actions.push([
      'Show volumes without labels',
      () => {
        choose({ noTruth: true });
        onPick(undefined);
      },
    ]);
  if (field && (fix?.kind === 'choose' || severity === 'error') && !isPicking && state.preview)
    actions.push([CHOOSE_TITLES[field] ?? `Choose the ${field}`, () => onPick(field)]);
  if (fix?.kind === 'link')
    actions.push(
      ['Link again…', () => send({ type: 'link-code', key: fix.key })],
      ['Unlink', () => send({ type: 'unlink-code', key: fix.key })],
    );
  if (fix?.kind === 'raise-memory') actions.push(['Raise the limit', () => send({ type: 'open-settings' })]);
  if (fix?.kind === 'apply') actions.push([fix.title, () => choose(fix.readOptions)]);
  if (line !== undefined) actions.push([`Go to line ${countText(line)}`, () => send({ type: 'reveal', line, file })]);
  if (severity !== 'error' || code === 'goal-unreachable' || fix?.kind === 'link') return actions;
  if (actions.length === 0 && !fix && !readings) actions.push(['Try again', () => send({ type: 'retry' })]);
  const { costs, segments, dates } = ruleColumnsOf(state.preferences.options);
  const hasReadOptions =
    hasAnyOption(readOptions) ||
    state.preferences.pooled !== undefined ||
    costs.length + segments.length > 0 ||
    dates?.dateColumn !== undefined;
  if (hasReadOptions && code !== 'cancelled' && code !== 'bad-config' && !(isPicking && state.preview)) {
    actions.push(['Forget my choices', () => send({ type: 'forget' })]);
  }
  return actions;
}
