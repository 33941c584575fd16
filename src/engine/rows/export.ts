import { basename } from 'node:path';
import type { Dataset } from '../../dataset/dataset';
import { cellText } from '../../read/cells/text';
import { csvLine } from '../../shared/csv';
import { refuseOverwriting, writeOutput } from '../destination';
import { fetchJoined, type ListedSet } from './columns';
import { BATCH_ROWS, type FoundRows } from './find';

const MAX_ORDERED_ROWS = 50_000;

/**
 * Writes the rows that were found as CSV, in their order, each with its line in the prediction file and the columns of any
 * labels file.
 */
export async function exportRows(
  { file: { dataset }, stackedModel }: ListedSet,
  found: FoundRows,
  path: string,
): Promise<void> {
  const { predictions: store, stores } = dataset.tables;
  await refuseOverwriting(
    path,
    stores.map((own) => own.path),
  );
  const { columns } = store.table;
  const ofLabels = labelColumns(dataset);
  const [first] = await store.fetch([0]);
  const header = csvLine([
    first.line === undefined ? 'row' : 'line',
    ...[...columns, ...ofLabels].map(({ name }) => name),
  ]);
  const ordered = found.slice(0, found.total);
  // Reading many rows back is quick only in the file's order.
  if (ordered.length > MAX_ORDERED_ROWS) ordered.sort((a, b) => a - b);
  async function* texts() {
    yield header;
    for (let from = 0; from < ordered.length; from += BATCH_ROWS) {
      const rows = ordered.slice(from, from + BATCH_ROWS);
      const lines = (await fetchJoined(dataset, rows, stackedModel)).map(({ cells, labelCells, line, sheetRow }, i) => [
        String(line ?? sheetRow ?? rows[i] + 1),
        ...columns.map((_, column) => cellText(cells[column])),
        ...ofLabels.map(({ column }) => cellText(labelCells[column])),
      ]);
      yield lines.map(csvLine).join('');
    }
  }
  // A prediction file may well start with a column `row` or `line`, so only the same columns mark an earlier export.
  const start = Buffer.from(header)
    .toString('latin1')
    .slice(0, 1 << 15);
  await writeOutput(
    path,
    { name: 'an export of the same columns', startsLike: (head) => head.startsWith(start) },
    texts(),
  );
}

/** The columns of a labels file, except its id. If a name is taken, the labels file's name is added to it. */
export function labelColumns({ tables: { labels, predictions }, ids }: Dataset): { name: string; column: number }[] {
  const taken = new Set(predictions.table.columns.map(({ name }) => name));
  const columns = labels?.table.columns ?? [];
  const others = [...columns.keys()].filter(
    (column) => column !== ids?.[1].place.column || ids[1].place.path.length > 0,
  );
  return others.map((column) => {
    const name = columns[column].name || (others.length === 1 ? 'truth' : `column ${column + 1}`);
    return { name: taken.has(name) ? `${name} (${basename(labels?.path ?? '')})` : name, column };
  });
}
