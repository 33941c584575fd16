import { checkColumnCount } from '../job';
import { putRow, reserveRows, sampleRows, type Cell, type Table } from '../table';

/** Rows that are already in memory, as a parsed document's are. */
export interface Grid {
  readonly names: readonly string[];
  readonly length: number;
  readonly classNames?: Table['classNames'];
  cellsAt(row: number): readonly Cell[];
}

export function gridTable(format: string, grid: Grid): Table {
  const { names, length } = grid;
  checkColumnCount(names.length);
  const sample = sampleRows(length, names.length).map((row) => grid.cellsAt(row));
  return {
    format,
    columns: names.map((name) => ({ name })),
    sample,
    sampleIsWhole: sample.length === length,
    expectedRows: length,
    classNames: grid.classNames,
    scan(targets, _job, firstRow) {
      reserveRows(targets, firstRow + length);
      for (let row = 0; row < length; row++) putRow(targets, firstRow + row, grid.cellsAt(row));
      return Promise.resolve(length);
    },
    fetch: (rows) => Promise.resolve(rows.map((row) => ({ cells: grid.cellsAt(row) }))),
  };
}
