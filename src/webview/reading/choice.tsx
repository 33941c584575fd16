import type { ReadOptions } from '../../shared/options';
import { shorten } from '../../shared/text';

export interface Option {
  readonly value: string;
  readonly text: string;
}

interface Props {
  readonly field: keyof ReadOptions;
  readonly label: string;
  /** `undefined` means that Cutoff infers the value. */
  readonly chosen: Option | undefined;
  /** The value in use, if it is known. */
  readonly inferred: string | undefined;
  /** Whether the file cannot be read until the user chooses a value. */
  readonly isAsked?: boolean;
  readonly options: readonly Option[];
  readonly onChange: (value: string | undefined) => void;
}

/**
 * A labelled dropdown whose first entry is "automatic". A chosen value that the file no longer has stays in the list,
 * marked as missing.
 */
export function Choice({ field, label, chosen, inferred, isAsked, options, onChange }: Props) {
  const id = `pick-${field}`;
  const isChosen = ({ value }: Option) => value === chosen?.value;
  const listed =
    chosen && !options.some(isChosen) ? [...options, { ...chosen, text: `${chosen.text} (not in the file)` }] : options;
  const unknown = isAsked ? 'choose…' : 'automatic';
  const automatic = chosen ? 'automatic' : inferred === undefined ? unknown : `${shorten(inferred, 60)} (automatic)`;
  return (
    <>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(listed.findIndex(isChosen))}
        onChange={({ currentTarget: { selectedIndex } }) =>
          onChange(selectedIndex === 0 ? undefined : listed[selectedIndex - 1].value)
        }
      >
        <option value="-1">{automatic}</option>
        {listed.map(({ text }, index) => (
          <option key={index} value={String(index)}>
            {shorten(text, 80)}
          </option>
        ))}
      </select>
    </>
  );
}
