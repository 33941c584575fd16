import { groupBy } from '../../core/group-by';
import type { Cell } from './cell';
import { isList, isRecord } from './json';
import { isScoredLabel, parseLiteral, unpack } from './nested';
import { readNumber } from './number';
import { cellText, halfWidth, unwrap } from './text';

/** Most cells are plain numbers, which need no unwrapping or normalising. */
const PLAIN_NUMBER = /^\d{1,15}(\.\d{1,24})?$/;
/** Nor does a plain word. Only `inf` and `infinity` spell numbers, which are not finite and so stay texts. */
const PLAIN_WORD = /^[a-z][\w-]*$/i;

/** A cell as a label: trimmed, unwrapped, and with a number in one spelling, so that `+1` and `1.0` are "1". */
export function labelOf(cell: Cell): string {
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : String(cell + 0);
  if (typeof cell === 'string' && PLAIN_NUMBER.test(cell)) return String(Number(cell));
  if (typeof cell === 'string' && PLAIN_WORD.test(cell)) return cell;
  const inner = unwrap(cellText(cell));
  if (inner.length > LONGEST_LABEL) return inner;
  const text = inner.normalize('NFC');
  // A double would merge long codes that differ in their last digits.
  if (text.length > 40 || /^\d{16,}$/.test(text) || text.endsWith('%')) return text;
  const number = readNumber(text);
  return Number.isFinite(number) ? String(number + 0) : text;
}

/** Like `labelOf`, but a code such as `2.10` keeps its last zero. */
export function dottedCodeOf(cell: Cell): string {
  return typeof cell === 'string' && /^\s*\d+\.\d*[1-9]\d*\s*$/.test(cell) ? cell.trim() : labelOf(cell);
}

/**
 * Like `spell`, but codes that are equal as numbers keep their spellings if `cells` has both, as with `250.0` and
 * `250.00`, or `101` and `0101`. It returns `spell` itself if there are no such codes.
 */
export function keepingCodesApart(spell: (cell: Cell) => string, cells: readonly Cell[]): (cell: Cell) => string {
  // Two spellings of a number need a spare zero, or more digits than a double holds.
  if (!cells.some((cell) => typeof cell === 'string' && (cell.length > 15 || /^\s*0\d|\.\d*0\s*$/.test(cell))))
    return spell;
  const digitsOf = (cell: Cell) => (typeof cell === 'string' ? /^\d+(\.\d+)?$/.exec(cell.trim())?.[0] : undefined);
  const byNumber = groupBy([...new Set([...new Set(cells)].flatMap((cell) => digitsOf(cell) ?? []))], labelOf);
  const twins = [...byNumber.values()].filter(({ length }) => length > 1);
  if (twins.length === 0 || areAppendedRuns(twins, [...byNumber.keys()].map(Number))) return spell;
  return (cell) => ((byNumber.get(labelOf(cell))?.length ?? 0) > 1 ? digitsOf(cell) : undefined) ?? spell(cell);
}

/** Whether the spellings of each number differ only as two programs write a whole number, such as `1` and `1.0`. */
function areAppendedRuns(twins: readonly (readonly string[])[], numbers: readonly number[]): boolean {
  const wholes = numbers.filter(Number.isInteger);
  const allDiffer = twins.length === wholes.length && twins.length > 1;
  const countFromZeroOrOne = wholes.length === numbers.length && wholes.every((number) => number <= numbers.length);
  const allMatch = (pattern: RegExp) => twins.flat().every((text) => pattern.test(text));
  if (countFromZeroOrOne) return allDiffer || allMatch(/^(0|[1-9]\d*)(\.0+)?$/);
  return (allDiffer || wholes.length === numbers.length) && allMatch(/^(0|[1-9]\d*)(\.0)?$/);
}

/** A code such as `V10.1`, which is a class even where most others are numbers. */
export function isLetterCode(label: string): boolean {
  return /^[A-Z]{1,2}\d{2,}(\.\w+)?$/.test(label);
}

/** The labels in a cell that holds a list of them, or just one. `undefined` where the cell is missing or malformed. */
export function labelsIn(cell: Cell, separator?: string): string[] | undefined {
  const items = listItemsIn(cell, separator);
  return items?.map(labelOf).filter((label) => label !== '');
}

/** The same before each item is made a label. */
export function listItemsIn(cell: Cell, separator?: string): readonly Cell[] | undefined {
  const value = unpack(cell);
  if (isList(value)) return value;
  const text = cellText(cell).trim();
  // `unpack` gives a list of one object as that object, and a list of scored labels as one object.
  const listed = isRecord(value) ? parseLiteral(text) : undefined;
  if (isList(listed) && !listed.some(isScoredLabel)) return listed;
  if (isMissing(keyOf(labelOf(cell))) || /^[[{(]/.test(text)) return undefined;
  return separator === undefined ? [cell] : text.split(separator);
}

/**
 * Detects the separator in cells with several labels, such as `bug|docs`. A class name may contain the same character,
 * so the parts must recur: the combinations outnumber the parts that never stand alone. Also, at least two parts stand
 * alone, or parts change places, which those of a name such as `animal|dog` never do.
 */
export function separatorOf(cells: readonly Cell[]): string | undefined {
  const texts = new Set(cells.flatMap((cell) => (typeof cell === 'string' && cell.length < 500 ? [cell.trim()] : [])));
  texts.delete('');
  return ['|', ';', ','].find((mark) => {
    const combinations = [...texts].filter((text) => text.includes(mark));
    const parts = [...new Set(combinations.flatMap((text) => text.split(mark).map((part) => part.trim())))];
    const alone = parts.filter((part) => texts.has(part)).length;
    const placed = new Set(
      combinations.flatMap((text) => text.split(mark).map((part, place) => `${place} ${part.trim()}`)),
    );
    const spare = combinations.length - (parts.length - alone);
    return (alone >= 2 && spare > 0) || (placed.size > parts.length && parts.length > 2 && spare >= 0);
  });
}

/**
 * Labels with the same key are the same class. A final full stop is ignored, because language models sometimes end an
 * answer with one.
 */
export function keyOf(label: string): string {
  if (label.length > LONGEST_LABEL || PLAIN_NUMBER.test(label)) return label;
  if (PLAIN_WORD.test(label)) return label.toLowerCase();
  const key = halfWidth(label).toLowerCase().replace(/\s+/g, ' ');
  return key.endsWith('.') ? key.replace(/(?<=\p{L}{2})\.$/u, '') : key;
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
  if (isNumeric(a) && isNumeric(b)) return Number(a) - Number(b) || a.length - b.length;
  if (isNumeric(a) !== isNumeric(b)) return isNumeric(a) ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A longer text is not normalised: it is a document with no other spellings, and normalising it would be slow. */
const LONGEST_LABEL = 1000;

const MISSING = new Set([
  ...['', 'na', 'n/a', 'n.a.', 'nan', '<na>', 'nat', 'null', 'none', 'nil', 'undefined', '?', '.', '-', '--', '–', '—'],
  ...['\\n', '#n/a', '#nv', '#value!', '#div/0!', '#num!', '#ref!', '#name?', '#null!'],
]);
