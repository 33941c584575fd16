import { stackedIndexOf } from '../../dataset/dataset';
import type { Field } from '../../infer/field';
import type { Cell } from '../../read/cells/cell';
import { cellText } from '../../read/cells/text';
import { TAGS_COLUMN, type Truth } from '../../shared/corrections';
import { csvLine } from '../../shared/csv';
import { badOption } from '../../shared/problem';
import { refuseOverwriting, writeOutput } from '../destination';
import type { EvaluatedFile } from '../evaluated-file';
import { fetchJoined, type JoinedRow } from '../rows/columns';
import { labelColumns } from '../rows/export';
import { BATCH_ROWS } from '../rows/search';

interface ExportedColumn {
  readonly name: string;
  readonly valueOf: (fetched: JoinedRow, row: number) => Cell;
}

/**
 * Writes the file's examples with their corrected labels and their tags, and without the predictions and the excluded
 * rows. Filters do not apply, so that training rows stay. A name that ends in `.jsonl` gives JSON Lines, and any other
 * CSV. Returns the number of rows.
 */
export async function saveCorrectedLabels(file: EvaluatedFile, path: string): Promise<number> {
  const { dataset, predictions, source } = file;
  if (!source.applied)
    throw badOption('This file has no corrections; review some of its rows, or name them with --corrections.');
  const { corrections, decisions } = source.applied;
  await refuseOverwriting(path, [corrections.path, ...dataset.files.stores.map((store) => store.path)]);
  const all = Array.from({ length: dataset.tables.predictions.rows }, (_, row) => row);
  const rows = all.filter((row) => !decisions.ofRow.get(row)?.exclude);
  const columns = [
    ...exampleColumns(file),
    ...(dataset.labels?.columns ?? []).map(({ name, at }): ExportedColumn => ({ name, valueOf: (_, row) => at(row) })),
    { name: TAGS_COLUMN, valueOf: (_: JoinedRow, row: number): Truth => [...(decisions.ofRow.get(row)?.tags ?? [])] },
  ];
  const names = columns.map(({ name }) => name);
  const isJson = /\.(jsonl|ndjson)$/i.test(path);
  const lineOf = (values: readonly Cell[]) =>
    isJson
      ? `${cellText(Object.fromEntries(values.map((value, index) => [names[index], asJson(value)])))}\n`
      : csvLine(values.map(cellText));
  async function* texts() {
    if (!isJson) yield csvLine(names);
    for (let from = 0; from < rows.length; from += BATCH_ROWS) {
      const batch = rows.slice(from, from + BATCH_ROWS);
      const fetched = await fetchJoined(dataset, batch, stackedIndexOf(dataset, predictions.models[0].name));
      yield batch.map((row, place) => lineOf(columns.map(({ valueOf }) => valueOf(fetched[place], row)))).join('');
    }
  }
  const startsLike = (head: string) =>
    new RegExp(`^[^\\n]*(,${TAGS_COLUMN}|"${TAGS_COLUMN}":\\[.*\\]})\\r?\\n`).test(head);
  await writeOutput(path, { name: 'a file of corrected labels', startsLike }, texts());
  return rows.length;
}

/** The columns of both files, apart from the predictions and the labels that are written anew. */
function exampleColumns({ dataset }: EvaluatedFile): ExportedColumn[] {
  const { tables, roles, labels, modelColumn } = dataset;
  const replaced: Field[] = [
    ...roles.scores,
    ...roles.predicted,
    ...(labels ? [...roles.truth, ...roles.otherLabels] : []),
  ];
  const predictionColumns = tables.predictions.table.columns.map(({ name }, column) => ({
    name: name || `column ${column + 1}`,
    column,
  }));
  return [predictionColumns, labelColumns(dataset)].flatMap((columns, side) =>
    columns
      .filter(({ name }) => name !== modelColumn && name !== TAGS_COLUMN)
      .filter(
        ({ column }) =>
          !replaced.some(({ place }) => place.table === tables.stores[side].table && place.column === column),
      )
      .map(({ name, column }) => ({
        name,
        valueOf: (row: JoinedRow) => (side === 0 ? row.cells : row.labelCells)[column],
      })),
  );
}

/** JSON has no empty cell, and would round a long id. */
function asJson(cell: Cell): Cell {
  return typeof cell === 'bigint' && !Number.isSafeInteger(Number(cell)) ? String(cell) : (cell ?? null);
}
