import { shorten } from '../../shared/text';
import type { PickerField } from './question';

export interface Option {
  readonly value: string;
  readonly text: string;
}

interface Props {
  readonly field: PickerField;
  readonly label: string;
  /** `undefined` leaves it to Cutoff. */
  readonly chosen: Option | undefined;
  /** What is in use, where that is known. */
  readonly inferred: string | undefined;
  /** Whether Cutoff cannot go on without it. */
  readonly isAsked?: boolean;
  readonly options: readonly Option[];
  readonly onChange: (value: string | undefined) => void;
}

/** A labelled list whose first entry is "automatic". A choice that the file no longer has stays listed, and says so. */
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
