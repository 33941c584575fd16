import type { Cell } from '../../cells/cell';
import { type BoxCatalog, reserveRows, type Row, type Table } from '../../table';
import { gridTable } from '../grid';

/** The columns of a format of boxes. Each list has an entry for each box, and a malformed box has NaN. */
export interface BoxLists {
  readonly texts: readonly (readonly [name: string, cells: readonly Cell[]])[];
  readonly numbers: readonly (readonly [name: string, values: readonly number[]])[];
  /** Where a box is written, and what is wrong with it. */
  readonly about: (row: number) => Omit<Row, 'cells'>;
}

/** About what one box takes on the heap. */
export const BYTES_PER_BOX = 100;

export function boxTable(format: string, { texts, numbers, about }: BoxLists, boxCatalog: BoxCatalog): Table {
  const columns = [...texts, ...numbers];
  const { length } = texts[0][1];
  const cellAt = (row: number, column: number) => {
    const cell = columns[column][1][row];
    return Number.isNaN(cell) ? undefined : cell;
  };
  const table = gridTable(format, { names: columns.map(([name]) => name), length, cellAt });
  return {
    ...table,
    boxCatalog,
    scan(targets, _, firstRow) {
      reserveRows(targets, firstRow + length);
      for (const { column, builder } of targets)
        if (builder.kind === 'number' && builder.notation !== 'key' && column >= texts.length)
          builder.values.set(numbers[column - texts.length][1], firstRow);
        else for (let row = 0; row < length; row++) builder.put(firstRow + row, cellAt(row, column));
      return Promise.resolve(length);
    },
    fetch: async (rows) => (await table.fetch(rows)).map(({ cells }, index) => ({ cells, ...about(rows[index]) })),
  };
}
