interface Props {
  readonly columns: readonly string[];
  readonly column: string;
  readonly onPick: (column: string) => void;
}

/** The menu of the columns to slice by. */
export function SliceBy({ columns, column, onPick }: Props) {
  return (
    <div class="inline">
      <label for="slice-by">Slice by</label>
      <select id="slice-by" value={column} onChange={(event) => onPick(event.currentTarget.value)}>
        {columns.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
