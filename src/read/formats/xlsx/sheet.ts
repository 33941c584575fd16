import type { Cell } from '../../cells/cell';
import { checkCellSize, isBlank } from '../../cells/text';
import { checkColumnCount, checkDocumentSize } from '../../limits';
import type { ZipEntry } from '../zip';
import { richText, type Book } from './book';
import { attributeFinder, elementFinder, forEachChunk, unescaped, type XmlElement } from './xml';

export interface Sheet {
  /** The rows that are not blank, each as far as its last value. */
  readonly rows: readonly (readonly Cell[])[];
  /** The number that the sheet gives each of them. */
  readonly numbers: readonly number[];
}

export async function readSheet(sheet: ZipEntry, book: Book): Promise<Sheet> {
  const numbers: number[] = [];
  let number = 0;
  const rows: Cell[][] = [];
  let cells: Cell[] = [];
  let column = -1;
  let places = 0;
  const endRow = () => {
    // A cell far to the right takes few bytes in the file, but needs memory for all the empty cells before it.
    checkDocumentSize((places += cells.length) * BYTES_PER_PLACE, 'sheet');
    // The copy has no spare capacity.
    if (cells.length > 0) numbers[rows.push(cells.slice()) - 1] = number;
    cells = [];
    column = -1;
  };
  const take = (element: XmlElement) => {
    if (element.name === 'row') {
      endRow();
      number = Number(PLACE(element) ?? number + 1);
      return;
    }
    column = columnOf(PLACE(element) ?? '') ?? column + 1;
    const value = valueOf(element, book);
    if (isBlank(value)) return;
    checkColumnCount(column + 1);
    if (typeof value === 'string') checkCellSize(value.length);
    cells[column] = value;
  };
  await forEachChunk(sheet, 'c', (xml) => CELLS(xml).forEach(take));
  endRow();
  return { rows, numbers };
}

const BYTES_PER_PLACE = 8;
const DAY = 86_400_000;
const CELLS = elementFinder('c', 'row');
const VALUES = elementFinder('v');
const [PLACE, TYPE, STYLE] = ['r', 't', 's'].map(attributeFinder);

/** 0 for `A7`, and 26 for `AA7`. */
function columnOf(place: string): number | undefined {
  let number = 0;
  for (let at = 0; place[at] >= 'A' && place[at] <= 'Z'; at++) number = number * 26 + place.charCodeAt(at) - 64;
  return number > 0 ? number - 1 : undefined;
}

/** For a formula, the value is its last computed result. */
function valueOf(cell: XmlElement, { strings, showsDate, epoch }: Book): Cell {
  const type = TYPE(cell) ?? 'n';
  if (type === 'inlineStr') return richText(cell.content);
  const text = unescaped(VALUES(cell.content).at(0)?.content ?? '').trim();
  if (text === '') return undefined;
  if (type === 'b') return text === '1' || text === 'true';
  if (type === 's') {
    if (!(Number(text) in strings)) throw new Error('a cell refers to a text that is missing');
    return strings[Number(text)];
  }
  if (type !== 'n' || Number.isNaN(Number(text))) return text;
  return showsDate[Number(STYLE(cell) ?? 0)] ? new Date(epoch + Math.round(Number(text) * DAY)) : Number(text);
}
