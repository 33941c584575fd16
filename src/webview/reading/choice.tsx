import { shorten } from '../../shared/text';

export interface Option {
  readonly value: string;
  readonly text: string;
}

interface Props {
  readonly id: string;
  readonly label: string;
  /** `undefined` leaves it to Cutoff. */
  readonly value: string | undefined;
  /** What is in use, where that is known. */
  readonly inferred: string | undefined;
  readonly options: readonly Option[];
  readonly onChange: (value: string | undefined) => void;
}

/** A labelled list whose first entry is "automatic". A choice that the file no longer has stays listed, and says so. */
export function Choice({ id, label, value, inferred, options, onChange }: Props) {
  const lost = value !== undefined && !options.some((option) => option.value === value);
  const listed = lost
    ? [...options, { value, text: `${value.replace(/^(score|predicted):/, '')} (not in the file)` }]
    : options;
  const automatic =
    value !== undefined ? 'automatic' : inferred === undefined ? 'choose…' : `${shorten(inferred, 60)} (automatic)`;
  return (
    <>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(listed.findIndex((option) => option.value === value))}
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
