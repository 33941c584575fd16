import type { ComponentChildren } from 'preact';
import { cellOfOutcome, OUTCOME_NAMES } from '../../../shared/item-outcomes';
import type { ShownRow } from '../../../shared/rows';
import { quote } from '../../../shared/text';
import type { ItemView } from '../../rows/item-view';
import { Marked } from '../../rows/marked';
import { scoreText } from '../../rows/outcome-text';

/** A sentence in the list of errors, once with its true spans and once with its predicted ones. */
export const SENTENCE_VIEW: ItemView = {
  task: 'spans',
  title: 'true, and predicted below',
  scoreTitle: 'score',
  summary(row, search) {
    const { sentence = '', spans = [] } = row;
    const first = spans.find(({ outcome }) => outcome !== 'right')?.start ?? 0;
    const from = first > 16 ? sentence.lastIndexOf(' ', first - 6) + 1 : 0;
    return SIDES.map(({ name, other }) => (
      <span key={name} class="sentence clipped">
        {from > 0 && '…'}
        <Sentence row={row} other={other} search={search} from={from} to={first + EXCERPT} />
      </span>
    ));
  },
  details: (row, search) => (
    <dl>
      {SIDES.map(({ name, other }) => (
        <div key={name} class="long">
          <dt>{name}</dt>
          <dd class="sentence">
            <Sentence row={row} other={other} search={search} from={0} to={Infinity} />
          </dd>
        </div>
      ))}
      <div class="long">
        <dt>errors</dt>
        {row.spans?.map(
          ({ text, label, outcome, score }, index) =>
            outcome !== 'right' &&
            outcome !== 'unmatched' && (
              <dd key={index}>
                {label} {quote(text)}: {OUTCOME_NAMES[outcome]} <span class="key">{scoreText(score)}</span>
              </dd>
            ),
        )}
      </div>
    </dl>
  ),
};

/** `other` is the cell whose spans belong to the other side alone. */
const SIDES = [
  { name: 'true', other: 'fp' },
  { name: 'predicted', other: 'fn' },
] as const;

/** In characters. */
const EXCERPT = 200;

interface Props {
  readonly row: ShownRow;
  readonly other: 'fp' | 'fn';
  readonly search: string;
  readonly from: number;
  readonly to: number;
}

/** A span inside another follows it in brackets. Without the text, the spans are shown by their offsets. */
function Sentence({ row: { sentence = '', spans = [] }, other, search, from, to }: Props) {
  const parts: ComponentChildren[] = [];
  let at = from;
  for (const { start, end, text, label, outcome } of spans) {
    if (cellOfOutcome(outcome) === other || start > to || (sentence !== '' && end <= from)) continue;
    const isNested = sentence !== '' && start < at && at > from;
    parts.push(
      <Marked text={sentence.slice(at, start)} search={search} />,
      <span class={`span ${outcome === 'right' ? 'right' : 'wrong'}`} title={OUTCOME_NAMES[outcome]}>
        <Marked text={isNested ? `(${text})` : text} search={search} /> <small>{label}</small>
      </span>,
    );
    at = Math.max(at, end);
  }
  return (
    <>
      {parts}
      <Marked text={sentence.slice(at, to)} search={search} />
    </>
  );
}
