import { isMissing, keyOf } from '../cells/label';
import { readNumber } from '../cells/number';
import { cellText, isBlank } from '../cells/text';
import { hasKnownWord } from '../infer/words';
import type { Cell } from '../table';

type Cells = readonly Cell[];

/** Where the table starts among the first rows of a text file or a sheet, none of which is blank. */
export interface Layout {
  /** The index of the header, if there is one. Rows above it, or above the body, are titles. */
  readonly header: number | undefined;
  readonly body: number;
  /** One per column; empty where a column has no name. */
  readonly names: readonly string[];
}

export function findLayout(rows: readonly Cells[]): Layout {
  const width = commonWidth(rows);
  const tail = rows.slice(Math.floor(rows.length / 2));
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) => {
    const kinds = tail.map((cells) => kindOf(cells[column]));
    return kinds.filter((kind) => kind === 'number').length > kinds.filter((kind) => kind === 'text').length;
  });
  const isData = (cells: Cells) =>
    cells.length >= width &&
    numeric.some((column) => kindOf(cells[column]) === 'number') &&
    numeric.every((column) => kindOf(cells[column]) !== 'text');

  const header = numeric.length > 0 ? headerAboveNumbers(rows, width, isData) : headerAboveWords(rows, width);
  if (header !== undefined) {
    return { header, body: header + 1, names: namesOf(rows[header], rows.slice(header + 1), width) };
  }
  const body = Math.max(
    0,
    rows.findIndex((cells) => (numeric.length > 0 ? isData(cells) : cells.length >= width)),
  );
  return isNumberedHeader(rows[body], rows.slice(body + 1))
    ? { header: body, body: body + 1, names: rows[body].map(cellText) }
    : { header, body, names: new Array<string>(width).fill('') };
}

/** The number of cells that most rows have; the larger on a tie. */
export function commonWidth(rows: readonly Cells[]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a).at(0)?.[0] ?? 0;
}

function kindOf(cell: Cell): 'missing' | 'number' | 'text' {
  if (!Number.isNaN(readNumber(cell))) return 'number';
  return isMissing(keyOf(cellText(cell).trim())) ? 'missing' : 'text';
}

/** The likeliest row of names above the data. Notes such as `epoch,7` look like data, but their words never recur. */
function headerAboveNumbers(rows: readonly Cells[], width: number, isData: (cells: Cells) => boolean) {
  const isNote = (index: number) =>
    kindOf(rows[index][0]) === 'text' && !rows.some((other, at) => at !== index && other[0] === rows[index][0]);
  const candidates: number[] = [];
  let notes = 0;
  for (const [index, cells] of rows.entries()) {
    if (isData(cells)) {
      if (!isNote(index) || ++notes > 10) break;
    } else if (couldBeHeader(cells, width) && (notes === 0 || knownNames(cells) > 1)) {
      candidates.push(index);
    }
  }
  return likeliest(rows, candidates);
}

/** With no numbers to tell them apart, a header has known names, or a name that its column never repeats. */
function headerAboveWords(rows: readonly Cells[], width: number): number | undefined {
  const fullest = Math.max(...rows.map(textCount));
  const first = rows.findIndex((cells) => couldBeHeader(cells, width) && textCount(cells) >= Math.max(2, fullest - 1));
  const index = width === 1 ? 0 : first;
  if (index < 0) return undefined;
  const below = rows.slice(index + 1).filter((cells) => cells.join() !== rows[index].join());
  const recurs = (cell: Cell) => below.some((cells) => cells.includes(cell));
  if (rows[index].some((cell) => !isBlank(cell) && recurs(cell))) return undefined;
  return index;
}

function couldBeHeader(cells: Cells, width: number): boolean {
  return cells.length >= width - 1 && textCount(cells) > 0;
}

/** The row with the most names, then the most known ones; a comment only as a last resort; the last on a tie. */
function likeliest(rows: readonly Cells[], candidates: readonly number[]): number | undefined {
  const width = commonWidth(rows);
  const merit = (cells: Cells) => {
    const comment = /^#/.test(cellText(cells[0]));
    const filled = cells.filter((cell) => !isBlank(cell)).length - (cells[0] === '#' ? 1 : 0);
    const numbers = cells.filter((cell) => kindOf(cell) === 'number').length;
    const mismatch = Math.abs(filled - width);
    return (
      (mismatch <= 1 ? 0 : -mismatch) + knownNames(cells) / cells.length - (comment ? 1 : 0) - numbers / cells.length
    );
  };
  const best = candidates.reduce<number | undefined>(
    (found, index) => (found === undefined || merit(rows[index]) >= merit(rows[found]) - 0.2 ? index : found),
    undefined,
  );
  // A lone title over a table without a header names no column.
  const isTitle = best !== undefined && width > 1 && textCount(rows[best]) === 1 && knownNames(rows[best]) === 0;
  return isTitle && rows[best].filter((cell) => !isBlank(cell)).length === 1 && / /.test(cellText(rows[best][0]))
    ? undefined
    : best;
}

function textCount(cells: Cells): number {
  return cells.filter((cell) => kindOf(cell) === 'text').length;
}

function knownNames(cells: Cells): number {
  return cells.slice(0, 100).filter((cell) => typeof cell === 'string' && hasKnownWord(cell)).length;
}

/** pandas names columns 0, 1, 2 when it has no names. Such a row is a header if a column below is of another kind. */
function isNumberedHeader(first: Cells | undefined, body: readonly Cells[]): boolean {
  if (!first || body.length === 0) return false;
  const start = isBlank(first[0]) ? 1 : 0;
  const isWhole = (cell: Cell) => /^\s*[+-]?\d+\s*$/.test(cellText(cell));
  if (!first.slice(start).every((cell, i) => cellText(cell).trim() === String(i))) return false;
  return start === 1 || first.some((_, column) => !body.some((cells) => isWhole(cells[column])));
}

function namesOf(header: Cells, body: readonly Cells[], width: number): string[] {
  const names = header.map((cell) => cellText(cell).trim());
  // NumPy writes its header as a comment.
  if (names[0] === '#' && names.length > width) names.shift();
  else names[0] = names[0].replace(/^#\s+(?=\S)/, '');
  if (names.length >= width) return names;
  // A header one short: either every row ends with a delimiter, or R has left the column of row names unnamed.
  return body.every((cells) => isBlank(cells[width - 1])) ? [...names, ''] : ['', ...names];
}
