import type { Cell } from './cell';
import { hashKey } from './key';
import { halfWidth, unwrap } from './text';

/** A column's decimal mark. It only matters for ambiguous numbers, such as "1,234". With `key`, any text is read as its hash. */
export type Notation = 'point' | 'comma' | 'key';

/** The number in a cell, in any ordinary spelling; NaN where there is none. Empty is never 0. */
export function readNumber(cell: Cell, notation: Notation = 'point'): number {
  if (notation === 'key') return hashKey(cell);
  if (typeof cell === 'number') return cell;
  if (typeof cell === 'bigint') return Number(cell);
  if (Array.isArray(cell)) return cell.length === 1 ? readNumber(cell[0], notation) : NaN;
  if (typeof cell !== 'string' || cell.length > LONGEST_NUMBER) return NaN;
  if (notation === 'point' && PLAIN.test(cell)) return Number(cell);
  if (!/[\d０-９∞]|inf/i.test(cell)) return NaN;

  const text = unwrap(halfWidth(cell)).replace(/^'/, '').replace(/[−–]/g, '-');
  if (/^[+-]?(inf(inity)?|∞)$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const percent = text.endsWith('%');
  const plain = withDecimalPoint(percent ? text.slice(0, -1).trimEnd() : text, notation);
  if (!PLAIN.test(plain)) return NaN;
  if (!percent) return Number(plain);
  // Moving the exponent rounds once; dividing by 100 would round twice.
  const [mantissa, exponent = '0'] = plain.split(/e/i);
  return Number(`${mantissa}e${Number(exponent) - 2}`);
}

/** The notation that a column's unambiguous cells indicate, if there are any. */
export function notationOf(cells: readonly Cell[]): Notation | undefined {
  const hasComma = cells.some((cell) => typeof cell === 'string' && cell.includes(','));
  let lead = 0;
  for (const cell of cells) {
    // Without a comma, the first cell with a decimal point decides.
    if (lead < 0 && !hasComma) break;
    if (typeof cell !== 'string' || cell.length > 40) continue;
    const mark = /^[^a-z[]*([.,])\d+(?:e[+-]?\d+)?\s*%?\s*$/i.exec(cell)?.[1];
    if (mark && !/^\s*[+-]?[1-9]\d{0,2}([.,]\d{3})+\s*%?\s*$/.test(cell)) lead += mark === ',' ? 1 : -1;
  }
  return lead === 0 ? undefined : lead > 0 ? 'comma' : 'point';
}

const LONGEST_NUMBER = 1100;
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;
const GROUPED_BY_SPACES = /^[+-]?[1-9]\d{0,2}([ \u00a0\u202f'’]\d{3})+([.,]\d*)?$/;

function withDecimalPoint(text: string, notation: Notation): string {
  const oneMark = !/[.,].*[.,]/.test(text);
  if (GROUPED_BY_COMMAS.test(text) && !(oneMark && notation === 'comma')) return text.replaceAll(',', '');
  if (GROUPED_BY_POINTS.test(text) && !(oneMark && notation === 'point')) {
    return text.replaceAll('.', '').replace(',', '.');
  }
  return (GROUPED_BY_SPACES.test(text) ? text.replace(/[ \u00a0\u202f'’]/g, '') : text).replace(',', '.');
}
