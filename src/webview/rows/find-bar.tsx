import type { Find } from '../../shared/queries';
import type { RowPage } from '../../shared/rows';
import { AddFilter, FilterChips } from '../ui/filters';
import { Menu } from '../ui/menu';

interface Props {
  readonly find: Find;
  readonly onFind: (find: Find) => void;
  readonly page: RowPage | undefined;
  /** The indices of the columns on show. */
  readonly shown: readonly number[];
  readonly onColumns: (names: readonly string[] | undefined) => void;
}

/** The search box, the filters and the choice of columns. */
export function FindBar({ find, onFind, page, shown, onColumns }: Props) {
  const { search = '', filters = [], sort } = find;
  const columns = page?.columns ?? [];
  const toggle = (index: number) =>
    onColumns(columns.filter((_, place) => (place === index) !== shown.includes(place)).map(({ name }) => name));
  const filterable = columns.flatMap(({ name, isComparable, values }, index) =>
    isComparable ? { name, values, first: page?.rows.map(({ cells }) => cells[index]) ?? [] } : [],
  );
  return (
    <div class="find-bar">
      <input
        type="search"
        aria-label="Search the rows"
        placeholder="Search all columns"
        value={search}
        onInput={(event) => onFind({ ...find, search: event.currentTarget.value })}
      />
      <Menu title="Filter">
        {(close) => (
          <AddFilter
            id="find-where"
            placeholder="column…"
            columns={filterable}
            onAdd={(filter) => {
              onFind({ ...find, filters: [...filters, filter] });
              close();
            }}
          />
        )}
      </Menu>
      <Menu title="Columns">
        {() => (
          <>
            {columns.map(({ name }, index) => (
              <label key={name}>
                <input type="checkbox" checked={shown.includes(index)} onChange={() => toggle(index)} /> {name}
              </label>
            ))}
            <button class="link" onClick={() => onColumns(undefined)}>
              Show those that fit
            </button>
          </>
        )}
      </Menu>
      {(filters.length > 0 || sort) && (
        <div class="filters">
          <FilterChips filters={filters} onChange={(next) => onFind({ ...find, filters: next })} />
          {sort && (
            <button
              class="secondary chip"
              title="Go back to the most confident first"
              onClick={() => onFind({ ...find, sort: undefined })}
            >
              by {sort.column || 'score'} {sort.descending ? '↓' : '↑'} ×
            </button>
          )}
        </div>
      )}
    </div>
  );
}
