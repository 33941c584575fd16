import { keyOf, labelOf } from './cells/label';
import type { Field } from './field';
import type { Sheet, Wanted } from './sheet';

/**
 * Adds to a sheet's sample the rows that contradict it: labels that it lacks, and scores of another range or kind.
 * Files are often sorted, so what a sample suggests may not hold. Returns whether it added any.
 */
export async function reviseSample(sheet: Sheet, { numbers = [], texts = [] }: Wanted): Promise<boolean> {
  if (sheet.table.sampleIsWhole) return false;
  // A long vector is told by its shape, which no single value changes.
  const scores = numbers.length > MOST_SCORES ? [] : numbers;
  const rows = [
    ...texts.flatMap((field) => unseenLabels(sheet, field)),
    ...scores.flatMap((field) => unseenRange(sheet, field)),
  ];
  if (rows.length > 0) await sheet.widenSample(rows);
  return rows.length > 0;
}

const MOST_SCORES = 50;
/** Enough to show that a column has many more values than it seemed to. */
const MOST_LABELS = 40;

function unseenLabels(sheet: Sheet, field: Field): number[] {
  const seen = new Set(field.cells.map((cell) => keyOf(labelOf(cell))));
  if (seen.size > MOST_LABELS) return [];
  const { codes, levels } = sheet.texts(field);
  const rows: number[] = [];
  for (let code = 1; code < levels.length && rows.length < MOST_LABELS; code++) {
    if (!seen.has(keyOf(labelOf(levels[code])))) rows.push(codes.indexOf(code));
  }
  return rows.filter((row) => row >= 0);
}

/** Only a score that was taken for one because it looked like a probability depends on its range. */
function unseenRange(sheet: Sheet, field: Field): number[] {
  if (!field.isProbability || field.says('score', 'margin', 'predicted')) return [];
  const row = sheet.numbers(field).findIndex((value) => value < -0.001 || value > 1.001);
  return row < 0 ? [] : [row];
}
