import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { countText, quote } from '../../shared/text';
import { labelsOf, relabelling, toggleTag, type Box } from './actions';
import { labelsIn, truthText } from './decisions';
import type { QueuedRow } from './queued-row';
import type { ReviewSession } from './session';

interface Props {
  readonly box: Box;
  readonly session: ReviewSession;
  readonly row: QueuedRow;
  readonly tags: readonly string[];
  readonly close: () => void;
}

/** The box in which a label, a tag or a note is typed. */
export function TypingBox({ box, session, row, tags, close }: Props) {
  const [ticked, setTicked] = useState(labelsIn(row.review.label ?? row.review.was));
  const closing = (act: (text: string) => void) => (text: string) => {
    act(text);
    close();
  };
  const labels = labelsOf(session);
  const saveNote = closing((note) => session.decide({ note }, 'stay'));
  const saveTicked = closing(() => session.decide(relabelling(row, [...ticked])));
  const tick = (label: string) =>
    setTicked(ticked.includes(label) ? ticked.filter((other) => other !== label) : [...ticked, label]);
  const choices = labels?.choices ?? [];
  return (
    <div
      class="typing-box"
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.isComposing) return;
        event.stopPropagation();
        close();
      }}
    >
      {box === 'note' && <Chooser name="Note" initial={row.review.note} choices={[]} onSubmit={saveNote} />}
      {box === 'tag' && (
        <Chooser
          name="Tag"
          choices={tags}
          ticked={row.review.tags}
          allowsNew
          onPick={closing((tag) => toggleTag(session, tag))}
        />
      )}
      {box === 'label' && !labels?.several && (
        <Chooser name="Label" choices={choices} onPick={closing((label) => session.decide(relabelling(row, label)))} />
      )}
      {box === 'label' && labels?.several && (
        <>
          <Chooser name="Label" choices={choices} ticked={ticked} onPick={tick} onSubmit={saveTicked} />
          <p class="hint">Enter ticks the marked label. With none marked, it saves.</p>
          <button onClick={() => saveTicked('')}>Save {truthText([...ticked])}</button>{' '}
        </>
      )}
      <button class="link" onClick={close}>
        Cancel
      </button>
    </div>
  );
}

interface ChooserProps {
  readonly name: string;
  readonly initial?: string;
  readonly choices: readonly string[];
  readonly ticked?: readonly string[];
  /** Whether the typed text is offered too. */
  readonly allowsNew?: boolean;
  readonly onPick?: (choice: string) => void;
  /** For Enter while no choice is marked, unless the typed text matches none of the choices. */
  readonly onSubmit?: (text: string) => void;
}

const MAX_LISTED = 50;

function Chooser({ name, initial = '', choices, ticked, allowsNew, onPick, onSubmit }: ChooserProps) {
  const [typed, setTyped] = useState(initial);
  const [marked, setMarked] = useState(-1);
  const [id, input] = [useId(), useRef<HTMLInputElement>(null)];
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => document.getElementById(`${id}-${marked}`)?.scrollIntoView({ block: 'nearest' }), [marked]);
  const text = typed.trim();
  const matches = matching(choices, text);
  const isNew = allowsNew && text !== '' && !choices.includes(text);
  const listed = [...matches.slice(0, MAX_LISTED), ...(isNew ? [text] : [])];
  const type = (next: string) => {
    setTyped(next);
    setMarked(next.trim() === '' ? -1 : 0);
  };
  const pick = (choice: string) => {
    type('');
    input.current?.focus();
    onPick?.(choice);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') setMarked(Math.min(listed.length - 1, marked + 1));
    else if (event.key === 'ArrowUp') setMarked(Math.max(-1, marked - 1));
    else if (event.key !== 'Enter') return;
    else if (marked in listed) pick(listed[marked]);
    else if (text === '' || !onPick) onSubmit?.(text);
    event.preventDefault();
  };
  return (
    <>
      <input
        ref={input}
        role={onPick && 'combobox'}
        aria-label={name}
        aria-expanded={onPick && true}
        aria-controls={onPick && id}
        aria-activedescendant={marked in listed ? `${id}-${marked}` : undefined}
        placeholder={`Type a ${name.toLowerCase()}, and press Enter`}
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {onPick && (
        <ul id={id} role="listbox" aria-label={`${name}s`} tabIndex={-1}>
          {listed.map((choice, place) => (
            <li
              key={choice}
              id={`${id}-${place}`}
              role="option"
              aria-selected={place === marked}
              onClick={() => pick(choice)}
            >
              {ticked?.includes(choice) && '✓ '}
              {isNew && choice === text ? `New tag ${quote(text)}` : choice}
            </li>
          ))}
        </ul>
      )}
      {matches.length > MAX_LISTED && <p class="hint">Type to search all {countText(matches.length)}.</p>}
      {onPick && text !== '' && listed.length === 0 && <p class="hint">No label has that in its name.</p>}
    </>
  );
}

/** The choices that contain a text in any case: an equal one first, and then those that start with it. */
function matching(choices: readonly string[], text: string): string[] {
  const wanted = text.toLowerCase();
  const rankOf = (choice: string) =>
    [choice === text, choice.toLowerCase() === wanted, choice.toLowerCase().startsWith(wanted), true].indexOf(true);
  return choices.filter((choice) => choice.toLowerCase().includes(wanted)).sort((a, b) => rankOf(a) - rankOf(b));
}
