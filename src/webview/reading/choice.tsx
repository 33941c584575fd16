import type { ReadOptions } from '../../shared/options';
import type { PickerField } from '../../shared/problem';
import { shorten } from '../../shared/text';
import { useChoose } from '../host';

export interface Option {
  readonly value: string;
  readonly text: string;
}

export interface Dropdown {
  readonly field: PickerField;
  readonly label: string;
  readonly options: readonly Option[];
  /** The value that the user has chosen. Without one, Cutoff infers it. */
  readonly chosen?: string;
  readonly chosenText?: string;
  /** The value in use, if it is known. */
  readonly inferred?: string;
  /** What choosing a value changes, where that is not just `field`. */
  readonly change?: (value: string | undefined) => ReadOptions | undefined;
}

/**
 * A labelled dropdown whose first entry is "automatic", or "choose…" if the file cannot be read without a value. A chosen
 * value that the file no longer has stays in the list, marked as missing.
 */
export function Choice(props: Dropdown & { readonly isAsked: boolean }) {
  const { field, label, options, chosen, inferred, change, isAsked } = props;
  const choose = useChoose();
  const isChosen = ({ value }: Option) => value === chosen;
  const isMissing = chosen !== undefined && !options.some(isChosen);
  const listed = isMissing
    ? [...options, { value: chosen, text: `${props.chosenText ?? chosen} (not in the file)` }]
    : options;
  const inUse = options.find(({ value }) => value === inferred)?.text ?? inferred;
  const unchosen = inUse === undefined ? (isAsked ? 'choose…' : 'automatic') : `${shorten(inUse, 60)} (automatic)`;
  const pick = (value: string | undefined) => {
    const changed = change ? change(value) : { [field]: value };
    if (changed) choose(changed);
  };
  return (
    <>
      <label for={`pick-${field}`}>{label}</label>
      <select
        id={`pick-${field}`}
        value={String(listed.findIndex(isChosen))}
        onChange={({ currentTarget: { selectedIndex } }) => pick(listed[selectedIndex - 1]?.value)}
      >
        <option value="-1">{chosen === undefined ? unchosen : 'automatic'}</option>
        {listed.map(({ text }, index) => (
          <option key={index} value={String(index)}>
            {shorten(text, 80)}
          </option>
        ))}
      </select>
    </>
  );
}

/** An option for each different name. */
export function optionsOf(items: readonly (string | { readonly name: string })[]): Option[] {
  const names = new Set(items.map((item) => (typeof item === 'string' ? item : item.name)));
  return [...names].map((name) => ({ value: name, text: name }));
}
