import { highestRows } from '../core/top-rows';
import { cellText } from '../read/cells/text';
import type { Dataset } from '../read/dataset';
import { shorten } from '../shared/text';
import { PAGE_SIZE, type RowPage } from '../shared/view';
import type { RowSet } from '../tasks/task';

const LARGE_BYTES = 10 * 2 ** 20;
const MAX_LISTED = 8;
const MAX_COLUMNS = 200;
const LONGEST_CELL = 2000;

/** One page of a cell's rows, the most confident first, with their text read back from the file. */
export async function rowPage(
  dataset: Dataset,
  { keyOf, scoreOf }: RowSet,
  page: number,
  size = PAGE_SIZE,
  stackedModel = 0,
): Promise<RowPage> {
  const store = dataset.tables.predictions;
  let total = 0;
  const counted = (row: number) => {
    const key = keyOf(row);
    if (!Number.isNaN(key)) total++;
    return key;
  };
  const rows = highestRows(store.rows, counted, (page + 1) * size).slice(page * size);
  await store.checkUnchanged();
  const fetched = await store.fetch(rows, stackedModel);
  await store.checkUnchanged();

  const columns = store.table.columns.slice(0, MAX_COLUMNS).map(({ name }, column) => name || `column ${column + 1}`);
  return {
    total,
    isLarge: store.revision.files[0].size > LARGE_BYTES,
    columns,
    listed: otherColumns(dataset, columns.length).slice(0, MAX_LISTED),
    rows: rows.map((row, index) => ({
      row: fetched[index].sheetRow ?? row + 1,
      line: fetched[index].line,
      score: scoreOf(row),
      cells: columns.map((_, column) => shorten(cellText(fetched[index].cells[column]), LONGEST_CELL)),
    })),
  };
}

/** The columns that say something about a row besides its truth and its predictions. */
function otherColumns({ plan, tables }: Dataset, count: number): number[] {
  const used = new Set(plan.hiddenInLists.map(({ name }) => name));
  const others = tables.predictions.fields.filter(({ name }) => !used.has(name)).map(({ place }) => place.column);
  return [...new Set(others)].filter((column) => column < count);
}
