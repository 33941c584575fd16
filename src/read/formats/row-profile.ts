import { sumOf } from '../../core/counts';
import { groupBy } from '../../core/group-by';
import type { Cell } from '../cells/cell';
import { isMissing, keyOf } from '../cells/label';
import { readNumber } from '../cells/number';
import { cellText } from '../cells/text';

// What the data rows of a table look like. It tells a row from a title, a comment or a further line of a quoted cell.

/** For each column: `number`, the labels that recur in it, or `null` where it holds free text. */
export type RowProfile = readonly ('number' | readonly string[] | null)[];

const MAX_PROFILED = 200;

export function profileOf(rows: readonly (readonly Cell[])[], width: number): RowProfile {
  const full = rows.filter(({ length }) => length >= width);
  return Array.from({ length: Math.min(width, MAX_PROFILED) }, (_, column) => {
    const cells = full.map((row) => row[column]);
    if (isMostlyNumbers(cells)) return 'number';
    const texts = cells.filter((cell) => cellKind(cell) === 'text').map((cell) => cellText(cell).trim());
    const recurring = [...groupBy(texts, (text) => text)].filter(
      ([text, same]) => same.length > 1 && text.length < 200,
    );
    const covered = sumOf(recurring.map(([, same]) => same.length));
    return covered * 2 > texts.length ? recurring.map(([text]) => text) : null;
  });
}

/** Whether a line has text where the rows have numbers. */
export function contradicts(profile: RowProfile, cells: readonly Cell[]): boolean {
  return profile.some((column, index) => column === 'number' && cellKind(cells[index]) === 'text');
}

/** Whether a line has a number or a known label in its place, and nothing that contradicts the profile. */
export function looksLikeRow(profile: RowProfile, cells: readonly Cell[]): boolean {
  const fits = (column: RowProfile[number], index: number) =>
    column === 'number' ? cellKind(cells[index]) === 'number' : column?.includes(cellText(cells[index]).trim());
  return profile.some(fits) && !contradicts(profile, cells);
}

type CellKind = 'missing' | 'number' | 'text';

export function cellKind(cell: Cell): CellKind {
  if (!Number.isNaN(readNumber(cell))) return 'number';
  return isMissing(keyOf(cellText(cell).trim())) ? 'missing' : 'text';
}

/** Whether more of the cells hold numbers than hold text. */
export function isMostlyNumbers(cells: readonly Cell[]): boolean {
  const kinds = groupBy(cells, cellKind);
  return (kinds.get('number')?.length ?? 0) > (kinds.get('text')?.length ?? 0);
}

export function countOfKind(kind: CellKind, cells: readonly Cell[]): number {
  return cells.filter((cell) => cellKind(cell) === kind).length;
}
