import { useState } from 'preact/hooks';
import {
  describeFilter,
  FILTER_TESTS,
  isComparable,
  isValidFilter,
  type Filter,
  type FilterTest,
} from '../../shared/filter';
import type { PreviewColumn } from '../../shared/view';

export type FilterColumn = Pick<PreviewColumn, 'name' | 'first' | 'values'>;

const TEST_NAMES: Readonly<Record<FilterTest, string>> = {
  is: 'is',
  'is-not': 'is not',
  has: 'has the word',
  'at-most': '≤',
  'at-least': '≥',
  below: '<',
  above: '>',
};

/** The filters in force. A click removes one. */
export function FilterChips({
  filters,
  onChange,
}: {
  filters: readonly Filter[];
  onChange: (filters: Filter[]) => void;
}) {
  return (
    <>
      {filters.map((filter) => (
        <button
          key={describeFilter(filter)}
          class="secondary chip"
          title="Remove this filter"
          onClick={() => onChange(filters.filter((other) => other !== filter))}
        >
          {describeFilter(filter)} ×
        </button>
      ))}
    </>
  );
}

interface Props {
  readonly id: string;
  readonly placeholder: string;
  readonly columns: readonly FilterColumn[];
  readonly onAdd: (filter: Filter) => void;
}

/** A column, a test and a value. */
export function AddFilter({ id, placeholder, columns, onAdd }: Props) {
  const [name, setName] = useState<string>();
  const [chosenTest, setTest] = useState<FilterTest>('is');
  const column = columns.find((offered) => offered.name === name);
  const tests = FILTER_TESTS.slice(0, column?.first.some(isComparable) ? undefined : 3);
  const test = tests.includes(chosenTest) ? chosenTest : 'is';
  const isEquality = test === 'is' || test === 'is-not';
  const add = (value: string) => {
    if (!column || !isValidFilter({ column: column.name, test, value })) return;
    onAdd({ column: column.name, test, value });
    setName(undefined);
  };
  return (
    <>
      <select
        id={id}
        aria-label="Only rows where"
        value={name ?? ''}
        onChange={(event) => setName(event.currentTarget.value)}
      >
        <option value="">{placeholder}</option>
        {columns.map((offered, index) => (
          <option key={index} value={offered.name}>
            {offered.name}
          </option>
        ))}
      </select>
      {column && (
        <select aria-label="Test" value={test} onChange={(event) => setTest(tests[event.currentTarget.selectedIndex])}>
          {tests.map((offered) => (
            <option key={offered} value={offered}>
              {TEST_NAMES[offered]}
            </option>
          ))}
        </select>
      )}
      {column &&
        (column.values.length > 0 && isEquality ? (
          <select
            aria-label="Value"
            onChange={({ currentTarget: { selectedIndex } }) => add(column.values[selectedIndex - 1])}
          >
            <option>choose…</option>
            {column.values.map((value) => (
              <option key={value}>{value}</option>
            ))}
          </select>
        ) : (
          <input
            aria-label="Value"
            placeholder={`${isEquality ? 'value' : test === 'has' ? 'word' : 'number or date'}, then Enter`}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              add(event.currentTarget.value);
            }}
          />
        ))}
    </>
  );
}
