import type { Cell } from '../table';
import { isList } from './json';
import { unpack } from './nested';
import { readNumber } from './number';
import { cellText, unwrap } from './text';

/** A cell as a label: trimmed, unwrapped, and with a number in one spelling, so that `+1` and `1.0` are "1". */
export function labelOf(cell: Cell): string {
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : String(cell + 0);
  const text = unwrap(cellText(cell)).normalize('NFC');
  // A double would merge long codes that differ in their last digits.
  if (text.length > 40 || /^\d{16,}$/.test(text) || text.endsWith('%')) return text;
  const number = readNumber(text);
  return Number.isFinite(number) ? String(number + 0) : text;
}

/** The labels in a cell that holds a list of them, or just one. `undefined` where the cell is missing or malformed. */
export function labelsIn(cell: Cell): string[] | undefined {
  const value = unpack(cell);
  if (isList(value)) return value.map(labelOf).filter((label) => label !== '');
  const label = labelOf(cell);
  return isMissing(keyOf(label)) || /^[[{(]/.test(label) ? undefined : [label];
}

/** Labels with the same key are the same class. */
export function keyOf(label: string): string {
  return label.toLowerCase().replace(/\s+/g, ' ');
}

export function isNumeric(label: string): boolean {
  return /^-?\d/.test(label) && !Number.isNaN(Number(label));
}

/** Whether a label's key is one of the ways to write "no value". */
export function isMissing(key: string): boolean {
  return MISSING.has(key);
}

/** Numbers in order of size, then words in the order of their characters, as scikit-learn sorts classes. */
export function compareLabels(a: string, b: string): number {
  if (isNumeric(a) && isNumeric(b)) return Number(a) - Number(b);
  if (isNumeric(a) !== isNumeric(b)) return isNumeric(a) ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

const MISSING = new Set([
  ...['', 'na', 'n/a', 'n.a.', 'nan', '<na>', 'nat', 'null', 'none', 'nil', 'undefined', '?', '.', '-', '--', '–', '—'],
  ...['\\n', '#n/a', '#nv', '#value!', '#div/0!', '#num!', '#ref!', '#name?', '#null!'],
]);
