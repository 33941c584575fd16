import { readFile } from 'node:fs/promises';
import readWorkbook from 'read-excel-file/universal';
import { Refusal } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { damaged, type Source } from '../bytes/source';
import { chunksOf, withStream } from '../bytes/stream';
import { cellText, isBlank } from '../cells/text';
import { hasRole } from '../infer/words';
import { checkDocumentSize } from '../job';
import type { Cell, Table } from '../table';
import { gridTable, type Grid } from './grid';
import { findLayout } from './header';
import type { ZipEntry } from './zip';

/** The sheet of a workbook that looks most like predictions. */
export async function openWorkbook(source: Source, entries: readonly ZipEntry[]): Promise<Table> {
  checkDocumentSize(
    entries.reduce((sum, { unpackedSize }) => sum + unpackedSize, 0),
    'workbook',
  );
  for (const entry of entries) await checkEntry(entry);
  const sheets = await readWorkbook(source.bytes ?? (await readFile(source.path))).catch((error: unknown) => {
    throw damaged(source.path, 'Excel', error);
  });
  const grids = sheets
    .map(({ sheet, data }) => ({ sheet, grid: gridOf(data) }))
    .sort((a, b) => merit(b.grid) - merit(a.grid) || b.grid.length - a.grid.length);
  const best = grids.at(0);
  if (!best) throw new Refusal('empty', 'This workbook has no sheets; save the predictions in one.');
  const alike = grids.filter(({ grid }) => grid.length > 0 && merit(grid) === 2);
  if (alike.length > 1) {
    const message = `This workbook has predictions on several sheets (${quoteList(alike.map(({ sheet }) => sheet))}); save the one to evaluate in its own file.`;
    throw new Refusal('unreadable', message);
  }
  return gridTable(sheets.length > 1 ? `Excel, sheet ${quote(best.sheet)}` : 'Excel', best.grid);
}

/** Whether a sheet has a column named like the truth, and one named like a prediction: 0 to 2. */
function merit({ names }: Grid): number {
  const hasTruth = names.some((name) => hasRole(name, 'truth', 'label'));
  return Number(hasTruth) + Number(names.some((name) => hasRole(name, 'score', 'margin', 'predicted')));
}

function gridOf(data: readonly (readonly Cell[])[]): Grid {
  const filled = data.filter((cells) => !cells.every(isBlank));
  const used = (filled.at(0) ?? [])
    .map((_, column) => column)
    .filter((c) => filled.some((cells) => !isBlank(cells[c])));
  const rows = filled.map((cells) => used.map((column) => cells[column]));
  if (rows.length === 0) return { names: [], length: 0, cellsAt: () => [] };
  const { names, header, body } = findLayout(rows.slice(0, 100));
  const isHeader = (cells: readonly Cell[]) =>
    header !== undefined &&
    cells.some((cell) => typeof cell === 'string') &&
    cells.every((cell, i) => cellText(cell) === cellText(rows[header][i]));
  const kept = rows.slice(body).filter((cells) => !isHeader(cells));
  return { names, length: kept.length, cellsAt: (row) => kept[row] };
}

/**
 * Unpacks an entry once without keeping it. That proves its declared size, and finds a far-flung cell, for which the
 * reader would fill in every empty one above and to its left.
 */
async function checkEntry(entry: ZipEntry): Promise<void> {
  let rows = 0;
  let columns = 0;
  await withStream(entry.open(), async (stream) => {
    let carried = '';
    for await (const chunk of chunksOf(stream)) {
      const text = carried + chunk.toString('latin1');
      // The reader takes a row's number in any notation, such as 1e9.
      for (const [, letters, row] of text.matchAll(/\br=["']([A-Z]*)([^"'<>]*)["']/g)) {
        rows = Math.max(rows, Number(row) || 0);
        columns = Math.max(columns, columnNumber(letters));
      }
      carried = text.slice(-64);
    }
  });
  checkDocumentSize(rows * (columns + 4) * 8, 'sheet');
}

/** A is 1, and AA is 27. */
function columnNumber(letters: string): number {
  return Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}
