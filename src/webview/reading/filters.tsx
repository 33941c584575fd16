import { useState } from 'preact/hooks';
import { describeFilter, type Filter } from '../../shared/filter';
import type { PreviewColumn } from '../../shared/view';

interface Props {
  readonly columns: readonly PreviewColumn[];
  readonly filters: readonly Filter[];
  readonly onChange: (filters: readonly Filter[]) => void;
}

/** The filters in force, each removable, and a row of controls that adds one. */
export function Filters({ columns, filters, onChange }: Props) {
  const [name, setName] = useState<string>();
  const [test, setTest] = useState<Filter['test']>('is');
  const column = columns.find((own) => own.name === name);
  const add = (value: string) => {
    if (column) onChange([...filters, { column: column.name, test, value }]);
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
          {columns.map(
            (own, index) =>
              own.kind !== 'scores' && (
                <option key={index} value={own.name}>
                  {own.name}
                </option>
              ),
          )}
        </select>
        {column && (
          <>
            <select
              aria-label="Test"
              value={test}
              onChange={(event) => setTest(event.currentTarget.value === 'is' ? 'is' : 'is-not')}
            >
              <option value="is">is</option>
              <option value="is-not">is not</option>
            </select>
            {column.values.length > 0 ? (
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
                placeholder="value, then Enter"
                onKeyDown={(event) => event.key === 'Enter' && add(event.currentTarget.value)}
              />
            )}
          </>
        )}
      </div>
    </>
  );
}
