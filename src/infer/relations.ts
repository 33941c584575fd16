import { areasOf, chanceError } from '../core/curve';
import { sortedSides } from '../core/sort';
import { LEFT_OUT, sortScores } from '../core/sorted-scores';
import type { Field } from './field';

// Tests of how the sampled values of two or more fields relate to each other.

/** Whether a threshold on the score gives exactly these labels, over more rows than luck would explain. */
export function reproduces(score: Field, label: Field): boolean {
  if (label.levels.length !== 2) return false;
  const sides = binaryTruthOf(score, label);
  const [low, high] = sortedSides({ scores: score.numbers, sides, sign: 1 });
  if (low.length + high.length < MANY_ROWS || Math.min(low.length, high.length) < 3) return false;
  return low[low.length - 1] < high[0] || high[high.length - 1] < low[0];
}

/** Whether these labels are always the class with the highest score, over many rows. */
export function isHighestOf(scores: readonly Field[], label: Field): boolean {
  if (label.levels.length < 2) return false;
  const keyOfColumn = new Map<number, string>();
  let rows = 0;
  for (const [row, key] of label.keys.entries()) {
    const column = scores.reduce((best, { numbers }, i) => (numbers[row] > scores[best].numbers[row] ? i : best), 0);
    if (key === '' || Number.isNaN(scores[column].numbers[row])) continue;
    if ((keyOfColumn.get(column) ?? key) !== key) return false;
    keyOfColumn.set(column, key);
    rows++;
  }
  return (
    rows >= Math.max(MANY_ROWS, 3 * keyOfColumn.size) &&
    new Set(keyOfColumn.values()).size === keyOfColumn.size &&
    keyOfColumn.size > 1
  );
}

/** Whether the score tells two classes apart, in either direction, by three standard errors. */
export function separates(score: Field, label: Field): boolean {
  return label.levels.length === 2 && Math.abs(separation(score.numbers, binaryTruthOf(score, label))) > 3;
}

/** How many standard errors higher side 1 scores than side 0. It is 0 if either side has no rows. */
export function separation(values: Float64Array, sides: Uint8Array): number {
  const sorted = sortScores(sides, { values, sign: 1, type: 'float64' });
  const { rocAuc } = areasOf(sorted);
  return rocAuc === null ? 0 : (rocAuc - 0.5) / chanceError(sorted.positives.total, sorted.negatives.total);
}

/** Whether each label of one field always goes with the same label of the other, as a class's number and name do. */
export function mapOneToOne(a: Field, b: Field): boolean {
  const pairs = new Set(a.keys.flatMap((key, row) => (key && b.keys[row] ? [JSON.stringify([key, b.keys[row]])] : [])));
  return pairs.size === a.levels.length && pairs.size === b.levels.length;
}

export function shareLevels(a: Field, b: Field): boolean {
  const levels = new Set(a.levels);
  return b.levels.some((level) => levels.has(level));
}

export const SUM_TOLERANCE = 0.0100001;

/** Whether the fields are probabilities that add up to 1 in nearly every row. */
export function sumToOne(fields: readonly Field[]): boolean {
  if (fields.length < 2 || !fields.every((field) => field.isProbability)) return false;
  const sums = new Float64Array(fields[0].numbers.length);
  for (const { numbers } of fields) numbers.forEach((number, row) => (sums[row] += number));
  return mostlyOne(sums);
}

export function mostlyOne(sums: Float64Array): boolean {
  const known = sums.filter((sum) => !Number.isNaN(sum));
  return known.length > 0 && known.filter((sum) => Math.abs(sum - 1) <= SUM_TOLERANCE).length >= 0.95 * known.length;
}

const MANY_ROWS = 30;

function binaryTruthOf(score: Field, label: Field): Uint8Array {
  return Uint8Array.from(label.keys, (key, row) =>
    key === '' || Number.isNaN(score.numbers[row]) ? LEFT_OUT : Number(key === label.levels[0]),
  );
}
