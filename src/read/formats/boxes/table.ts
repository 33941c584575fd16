import type { Cell } from '../../cells/cell';
import { reserveRows, type BoxCatalog, type Row, type Table } from '../../table';
import { gridTable } from '../grid';

/** The columns of a format of boxes. Each list has an entry for each box, and a malformed box has NaN. */
export interface BoxLists {
  readonly texts: Readonly<Record<string, readonly Cell[]>>;
  readonly numbers: Readonly<Record<string, ArrayLike<number>>>;
  /** Where a box is written, and what is wrong with it. */
  readonly about: (row: number) => Omit<Row, 'cells'>;
}

/** About what one box takes on the heap. */
export const BYTES_PER_BOX = 100;

export function boxTable(format: string, { texts, numbers, about }: BoxLists, boxCatalog: BoxCatalog): Table {
  const names = Object.keys({ ...texts, ...numbers });
  const columns = Object.values({ ...texts, ...numbers });
  const { length } = columns[0];
  const cellAt = (row: number, column: number) => {
    const cell = columns[column][row];
    return Number.isNaN(cell) ? undefined : cell;
  };
  const table = gridTable(format, { names, length, cellAt });
  return {
    ...table,
    boxCatalog,
    scan(targets, _, firstRow) {
      reserveRows(targets, firstRow + length);
      for (const { column, builder } of targets)
        if (builder.kind === 'number' && builder.notation !== 'key' && names[column] in numbers)
          builder.values.set(numbers[names[column]], firstRow);
        else for (let row = 0; row < length; row++) builder.put(firstRow + row, cellAt(row, column));
      return Promise.resolve(length);
    },
    fetch: async (rows) => (await table.fetch(rows)).map(({ cells }, index) => ({ cells, ...about(rows[index]) })),
  };
}
