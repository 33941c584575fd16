import { useState } from 'preact/hooks';
import {
  describeFilter,
  FILTER_TESTS,
  isComparable,
  isComparison,
  type Filter,
  type FilterTest,
} from '../../shared/filter';
import type { PreviewColumn } from '../../shared/view';

interface Props {
  readonly columns: readonly PreviewColumn[];
  readonly filters: readonly Filter[];
  readonly onChange: (filters: readonly Filter[]) => void;
}

const TEST_NAMES: Readonly<Record<FilterTest, string>> = {
  is: 'is',
  'is-not': 'is not',
  'at-most': '≤',
  'at-least': '≥',
  below: '<',
  above: '>',
};

/** The filters in force, each removable, and a row of controls that adds one. */
export function Filters({ columns, filters, onChange }: Props) {
  const [name, setName] = useState<string>();
  const [chosenTest, setTest] = useState<FilterTest>('is');
  const column = columns.find((own) => own.name === name);
  const tests = FILTER_TESTS.slice(0, column?.first.some(isComparable) ? undefined : 2);
  const test = tests.includes(chosenTest) ? chosenTest : 'is';
  const add = (value: string) => {
    const filter = column && { column: column.name, test, value };
    if (!filter || (isComparison(filter) && !isComparable(value))) return;
    onChange([...filters, filter]);
    setName(undefined);
  };
  return (
    <>
      <label for="pick-where">Only rows where</label>
      <div class="filters">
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
        <select id="pick-where" value={name ?? ''} onChange={(event) => setName(event.currentTarget.value)}>
          <option value="">{filters.length > 0 ? 'and…' : 'all rows'}</option>
          {columns.map((own, index) => (
            <option key={index} value={own.name}>
              {own.name}
            </option>
          ))}
        </select>
        {column && (
          <>
            <select
              aria-label="Test"
              value={test}
              onChange={(event) => setTest(tests[event.currentTarget.selectedIndex])}
            >
              {tests.map((own) => (
                <option key={own} value={own}>
                  {TEST_NAMES[own]}
                </option>
              ))}
            </select>
            {column.values.length > 0 && (test === 'is' || test === 'is-not') ? (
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
                placeholder={`${test === 'is' || test === 'is-not' ? 'value' : 'number or date'}, then Enter`}
                onKeyDown={(event) => event.key === 'Enter' && add(event.currentTarget.value)}
              />
            )}
          </>
        )}
      </div>
    </>
  );
}
