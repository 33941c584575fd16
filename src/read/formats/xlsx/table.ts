import { basename } from 'node:path';
import { InputError } from '../../../shared/problem';
import { quote, quoteList } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import type { Cell } from '../../cells/cell';
import { cellText } from '../../cells/text';
import { damaged } from '../../files/errors';
import type { NameHints } from '../../job';
import { checkDocumentSize } from '../../limits';
import type { Table } from '../../table';
import { gridTable, type Grid } from '../grid';
import { findLayout } from '../header';
import { countSummaryRows, MAX_SUMMARY_ROWS, summaryNote } from '../summary-rows';
import { unpackedSize, type ZipEntry } from '../zip';
import { readBook } from './book';
import { readSheet, type Sheet } from './sheet';

/** The visible sheet of a workbook that looks most like predictions. */
export async function openWorkbook(source: Source, entries: readonly ZipEntry[], hints: NameHints): Promise<Table> {
  checkDocumentSize(unpackedSize(entries), 'workbook');
  const { best, sheets, candidates } = await findBest(entries, hints).catch((error: unknown) => {
    throw damaged(source.path, 'Excel', error);
  });
  if (!best) throw new InputError('empty', 'This workbook has no visible sheet; save the predictions in one.');
  if (candidates.length > 1) {
    const message = `This workbook has predictions on several sheets (${quoteList(candidates)}); save the one to evaluate in its own file.`;
    throw new InputError('unreadable', message);
  }
  const { grid } = best;
  const format = sheets > 1 ? `Excel, sheet ${quote(best.name)}` : 'Excel';
  const whole = { ...gridTable(format, grid), hasTypes: true };
  const count = Math.min(MAX_SUMMARY_ROWS, grid.length);
  const rows = await whole.fetch(Array.from({ length: count }, (_, index) => grid.length - count + index));
  const last = rows.map(({ cells }) => cells);
  const summary = countSummaryRows(last, whole);
  if (summary === 0) return whole;
  const problems = [summaryNote(basename(source.path), last.slice(-summary))];
  return { ...whole, ...gridTable(format, { ...grid, length: grid.length - summary }), problems };
}

/** Keeps only the best sheet so far in memory. `candidates` names the sheets with both a truth and a prediction. */
async function findBest(entries: readonly ZipEntry[], hints: NameHints) {
  const book = await readBook(entries);
  let best: { name: string; grid: Grid; rating: number } | undefined;
  const candidates: string[] = [];
  for (const { name, entry } of book.sheets.filter(({ isHidden }) => !isHidden)) {
    const grid = gridOf(await readSheet(entry, book), hints);
    const rating = Number(grid.names.some(hints.namesTruth)) + Number(grid.names.some(hints.namesPrediction));
    if (rating === 2 && grid.length > 0) candidates.push(name);
    if (!best || (rating - best.rating || grid.length - best.grid.length) > 0) best = { name, grid, rating };
  }
  return { best, sheets: book.sheets.length, candidates };
}

/** Drops the empty columns, the titles, and the header and its repeats. */
function gridOf({ rows, numbers }: Sheet, hints: NameHints): Grid {
  if (rows.length === 0) return { names: [], length: 0, cellAt: () => undefined };
  const filled = new Set<number>();
  for (const cells of rows) cells.forEach((_, column) => filled.add(column));
  const used = [...filled].sort((a, b) => a - b);
  const top = rows.slice(0, 100).map((cells) => used.map((column) => cells[column]));
  const { names, header, body } = findLayout(top, hints);
  const isHeader = (cells: readonly Cell[]) =>
    header !== undefined &&
    cells.some((cell) => typeof cell === 'string') &&
    used.every((column) => cellText(cells[column]) === cellText(rows[header][column]));
  const kept = [...rows.keys()].filter((row) => row >= body && !isHeader(rows[row]));
  return {
    names,
    length: kept.length,
    sheetRows: kept.map((row) => numbers[row]),
    cellAt: (row, column) => rows[kept[row]][used[column]],
  };
}
