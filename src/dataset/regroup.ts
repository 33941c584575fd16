import type { Field } from '../infer/field';
import type { Cell } from '../read/cells/cell';
import { cellText } from '../read/cells/text';
import { putRow, reserveRows, sampleRows, type Row } from '../read/table';
import type { ColumnStore } from './column-store';
import { nothingLeft } from './dataset';
import { fileProblems } from './examples';
import { comparisonProblems, select, type ColumnFilter } from './filters';
import { JoinedTables } from './joined-tables';
import { EXCLUDED, SKIPPED, type Selection } from './selection';
import { describeSkips } from './skipped';

// A table with a row for each query or sentence, made from one with a row for each of their documents or tokens.

/** A column that is made anew. `cellAt` takes the index of a query or a sentence. */
export interface MadeColumn {
  readonly name: string;
  cellAt(unit: number): Cell;
}

/** The most units whose rows are read back to see which columns have one value in each. */
const UNITS_EXAMINED = 200;

/**
 * `rows` lists the store's rows of each unit. The new table has the made columns, and those of `candidates` that are the same
 * within each unit but not in all. A unit's line is that of its first row.
 */
export async function regrouped(
  store: ColumnStore,
  rows: readonly Int32Array[],
  made: readonly MadeColumn[],
  candidates: readonly Field[],
): Promise<ColumnStore> {
  const sampled = sampleRows(rows.length, 50).slice(0, 4000);
  const examined = sampled.filter((_, index) => index % Math.ceil(sampled.length / UNITS_EXAMINED) === 0);
  const useful = candidates.filter(
    ({ place, levels }) => place.path.length === 0 && place.header !== '' && levels.length > 1,
  );
  const ends =
    useful.length > 0
      ? examined.flatMap((unit) => [0, rows[unit].length >> 1, rows[unit].length - 1].map((at) => rows[unit][at]))
      : [];
  const fetched = await store.fetch(ends);
  const kept = useful.filter(({ place: { column } }) =>
    fetched.every(
      ({ cells }, index) => cellText(cells[column]) === cellText(fetched[index - (index % 3)].cells[column]),
    ),
  );

  const fetch = async (units: readonly number[]): Promise<Row[]> =>
    (await store.fetch(units.map((unit) => rows[unit][0]))).map(({ cells, line, sheetRow }, index) => ({
      cells: [...made.map((column) => column.cellAt(units[index])), ...kept.map(({ place }) => cells[place.column])],
      line,
      sheetRow,
    }));
  const sample =
    kept.length > 0
      ? (await fetch(sampled)).map(({ cells }) => cells)
      : sampled.map((unit) => made.map((column) => column.cellAt(unit)));
  return store.withTable({
    format: store.table.format,
    columns: [...made, ...kept].map(({ name }) => ({ name })),
    sample,
    sampleIsWhole: sample.length === rows.length,
    expectedRows: rows.length,
    fetch,
    async scan(targets, job, firstRow) {
      const wanted = kept.filter((_, index) => targets.some(({ column }) => column === made.length + index));
      await store.load({ texts: wanted }, job);
      const texts = kept.map((field) => (wanted.includes(field) ? store.texts(field) : undefined));
      const isWanted = made.map((_, index) => targets.some(({ column }) => column === index));
      reserveRows(targets, firstRow + rows.length);
      rows.forEach(([first], unit) => {
        const madeCells = made.map((column, index) => (isWanted[index] ? column.cellAt(unit) : undefined));
        putRow(targets, firstRow + unit, [...madeCells, ...texts.map((column) => column?.levels[column.codes[first]])]);
      });
      return rows.length;
    },
  });
}

/** The same table with more rows at its end, each with only an id. A complete file may lack them if they are optional. */
export function withRowsAdded(
  store: ColumnStore,
  { place }: Field,
  ids: readonly string[],
  { areOptional = false } = {},
): ColumnStore {
  const { table } = store;
  const rowsInFile = store.rowsInFile < 0 ? table.expectedRows : store.rowsInFile;
  const added = ids.map((id) => table.columns.map((_, column) => (column === place.column ? id : undefined)));
  return store.withTable({
    ...table,
    expectedRows: rowsInFile + ids.length,
    absentRows: areOptional ? 0 : ids.length,
    scanSummary: undefined,
    search: undefined,
    async scan(targets, job, firstRow) {
      const rows = await table.scan(targets, job, firstRow);
      reserveRows(targets, firstRow + rows + added.length);
      added.forEach((cells, index) => putRow(targets, firstRow + rows + index, cells));
      return rows + added.length;
    },
    fetch: async (rows, options) => [
      ...(await table.fetch(
        rows.filter((row) => row < rowsInFile),
        options,
      )),
      ...rows.filter((row) => row >= rowsInFile).map((row) => ({ cells: added[row - rowsInFile] })),
    ],
  });
}

export type SelectedRows = Awaited<ReturnType<typeof selectRows>>;

/** The rows of a file that pass the filters. A row for which `skip` says so is left out, and named. */
export async function selectRows(
  store: ColumnStore,
  filters: readonly ColumnFilter[],
  skip: (selection: Selection) => void,
) {
  const selection = select(store.rows, filters, store);
  skip(selection);
  const count = (wanted: number) =>
    selection.keepsAll() ? 0 : selection.status.reduce((sum, status) => sum + Number(status === wanted), 0);
  const [skipped, excluded] = [count(SKIPPED), count(EXCLUDED)];
  const described =
    skipped > 0 ? await describeSkips(new JoinedTables(store, undefined), selection.skips, skipped, []) : undefined;
  if (skipped + excluded === store.rows) throw nothingLeft(described, filters.length > 0);
  const other = store.table.scanSummary?.()?.otherLines;
  return {
    status: selection.status,
    skippedRows: skipped,
    lines: other && { evaluated: store.rows - skipped - excluded, skipped, excluded, ...other },
    problems: [
      ...(await fileProblems(new JoinedTables(store, undefined))),
      ...comparisonProblems(store.rows, filters, store),
      ...(described ? [described.problem] : []),
    ],
  };
}
