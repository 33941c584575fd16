import { basename } from 'node:path';
import { IGNORED_LABEL, type Field } from '../infer/field';
import { labelOf } from '../read/cells/label';
import { pluck, unpack } from '../read/cells/nested';
import { cellText } from '../read/cells/text';
import type { Row } from '../read/table';
import { problem, type Fix, type LineNote, type Problem } from '../shared/problem';
import { countText, listText, plural, quote } from '../shared/text';
import type { ColumnStore } from './column-store';
import type { JoinedTables } from './joined-tables';
import { MAX_SKIPS_NAMED, type Skip } from './selection';

export const COUNT_AS_WRONG: Fix = { kind: 'apply', title: 'Count them as errors', readOptions: { missing: 'wrong' } };

/** Says how many rows were left out, and why the first few were. */
export async function describeSkips(
  tables: JoinedTables,
  all: readonly Skip[],
  count: number,
  predictions: readonly Field[],
): Promise<{ cause: string; problem: Problem }> {
  const earliest = [...all].sort((a, b) => a.row - b.row);
  const store = tables.storeOf(earliest[0].field);
  const { skips, indices, rows, causes } = await fetchSkipped(tables, store, earliest);
  const inLabels = store === tables.labels;
  const cause = `${placeOf(rows[0], indices[0])}${inLabels ? ` of ${quote(basename(store.path))}` : ''} ${causes[0]}`;
  const others = rows
    .slice(1, 5)
    .filter(({ file }) => file === rows[0].file)
    .map(({ line, sheetRow }, i) => countText(line ?? sheetRow ?? indices[i + 1] + 1));
  const more = count > others.length + 1 ? [...others, 'more'] : others;
  const also =
    others.length > 0
      ? `; see also ${rows[0].line ? 'line' : 'row'}${more.length > 1 ? 's' : ''} ${listText(more)}`
      : '';
  const lines = notesOf(rows, causes);
  for (const other of tables.stores.filter((each) => each !== store)) {
    const found = await fetchSkipped(tables, other, earliest);
    lines.push(...notesOf(found.rows, found.causes).map((note) => ({ ...note, file: other.path })));
  }
  const isPrediction = !rows[0].fault && predictions.some(({ name }) => name === skips[0].field.name) && !inLabels;
  const details = {
    file: rows[0].file ?? (inLabels ? store.path : undefined),
    line: rows[0].line,
    lines,
    fix: isPrediction ? COUNT_AS_WRONG : undefined,
  };
  return {
    cause,
    problem: problem('skipped-rows', `${plural(count, 'row is', 'rows are')} left out: ${cause}${also}.`, details),
  };
}

/** The first few skipped rows of one file. Where models are stacked, they are those of one model. */
async function fetchSkipped(tables: JoinedTables, store: ColumnStore, all: readonly Skip[]) {
  const inStore = all.filter(({ field }) => tables.storeOf(field) === store);
  const model = inStore.at(0)?.field.model?.index;
  const skips = inStore.filter(({ field }) => field.model?.index === model).slice(0, MAX_SKIPS_NAMED);
  const indices = skips.map(({ field, row }) => tables.rowIn(field, row));
  const rows = skips.length > 0 ? await store.fetch(indices, model) : [];
  return { skips, indices, rows, causes: skips.map((skip, i) => causeOf(skip, rows[i])) };
}

function notesOf(rows: readonly Row[], causes: readonly string[]): LineNote[] {
  return rows.flatMap(({ file, line }, i) =>
    line ? [{ ...(file && { file }), line, message: `This row ${causes[i]}, so it is left out.` }] : [],
  );
}

/** Where a row of the predictions is: "line 7" or "row 6", with the line's number where there is one. */
export async function locate({ predictions }: JoinedTables, row: number): Promise<{ place: string; line?: number }> {
  const [found] = await predictions.fetch([row]);
  return { place: placeOf(found, row), line: found.line };
}

export function placeOf({ file, line, sheetRow }: Row, row: number): string {
  if (file !== undefined) return `line ${countText(line ?? 1)} of ${quote(basename(file))}`;
  return line === undefined ? `row ${countText(sheetRow ?? row + 1)}` : `line ${countText(line)}`;
}

function textAt({ cells }: Row, { place }: Field): string {
  return cellText(place.path.length === 0 ? cells[place.column] : pluck(unpack(cells[place.column]), place.path));
}

function causeOf({ field, expected }: Skip, row: Row): string {
  if (row.fault) return row.fault;
  const text = textAt(row, field).trim();
  if (text === '') return `has no value for ${quote(field.name)}`;
  if (expected === 'a class' && labelOf(text) === IGNORED_LABEL)
    return `has the label ${IGNORED_LABEL}, which marks a row to ignore`;
  return `has ${quote(text)} for ${quote(field.name)}, which is not ${expected}`;
}
