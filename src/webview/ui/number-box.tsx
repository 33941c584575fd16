import type { RenderableProps } from 'preact';
import { useState } from 'preact/hooks';
import { thresholdText } from '../../shared/text';
import { typedNumber } from './typed-number';

interface Props {
  readonly label: string;
  readonly value: number;
  readonly onCommit: (value: number) => void;
  readonly isValid?: (value: number) => boolean;
  /** The message to show when the typed text is not valid. */
  readonly wanted?: string;
  readonly id?: string;
  readonly small?: boolean;
  readonly isPercentage?: boolean;
}

/** A box for a number that commits on Enter or on leaving it. What is being typed is never overwritten from outside. */
export function NumberBox({
  label,
  value,
  onCommit,
  isValid = () => true,
  wanted = 'Type a number',
  id,
  small,
  isPercentage,
}: Props) {
  const [typed, setTyped] = useState<{ text: string; refused?: boolean; over?: number }>();
  // Committed or refused text stays on screen until `value` changes. `over` is the value at the time of the commit.
  const shown = typed && (!('over' in typed) || typed.over === value) ? typed : undefined;
  const commit = (text: string) => {
    const number = typedNumber(text, isPercentage);
    const refused = number === undefined || !isValid(number);
    setTyped(!refused && number === value ? undefined : { text, refused, over: value });
    if (!refused) onCommit(number);
  };
  if (typed && !shown) setTyped(undefined);
  return (
    <span class="number-box">
      <input
        id={id}
        class={small ? 'small' : undefined}
        type="text"
        inputMode="decimal"
        spellcheck={false}
        aria-label={id ? undefined : label}
        aria-invalid={shown?.refused ?? false}
        value={shown?.text ?? thresholdText(value)}
        onInput={(event) => setTyped({ text: event.currentTarget.value })}
        onBlur={(event) => shown && !('over' in shown) && commit(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter') commit(event.currentTarget.value);
          if (event.key === 'Escape') setTyped(undefined);
        }}
      />
      {shown?.refused && <span role="alert">{wanted}</span>}
    </span>
  );
}

/** A row under the slider: a labelled box, and the controls that go with it. */
export function NumberBar({ children, ...box }: RenderableProps<Props & { readonly id: string }>) {
  return (
    <div class="threshold-bar">
      <label for={box.id}>{box.label}</label>
      <NumberBox {...box} />
      {children}
    </div>
  );
}
