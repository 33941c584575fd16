import { sortedSides } from '../core/sort';
import { LEFT_OUT } from '../core/sorted-scores';
import type { Field } from './field';
import { isAboveChance, rankingSkill } from './skill';

// Tests of how the sampled values of two or more fields relate to each other.

/** Whether a threshold on the score gives exactly these labels, over more rows than luck would explain. */
export function reproduces(score: Field, label: Field): boolean {
  if (label.levels.length !== 2 || label.keys.length < MANY_ROWS) return false;
  const sides = sidesOf(label).map((side, row) => (Number.isNaN(score.numbers[row]) ? LEFT_OUT : side));
  const [low, high] = sortedSides({ scores: score.numbers, sides, sign: 1 });
  if (low.length + high.length < MANY_ROWS || Math.min(low.length, high.length) < 3) return false;
  return low[low.length - 1] < high[0] || high[high.length - 1] < low[0];
}

/** By sampled row, the index of the highest score; -1 where there is none. */
export function highestOf(scores: readonly Field[]): number[] {
  return Array.from(scores[0].numbers, (_, row) => {
    const column = scores.reduce((best, { numbers }, i) => (numbers[row] > scores[best].numbers[row] ? i : best), 0);
    return Number.isNaN(scores[column].numbers[row]) ? -1 : column;
  });
}

/** Whether these labels are always the class with the highest score, over many rows. */
export function isHighestOf(scores: readonly Field[], label: Field): boolean {
  if (label.levels.length < 2) return false;
  const keyOfColumn = new Map<number, string>();
  let rows = 0;
  for (const [row, column] of highestOf(scores).entries()) {
    const key = label.keys[row];
    if (key === '' || column < 0) continue;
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

/** Whether the score tells two classes apart, in either direction, better than chance. */
export function separates(score: Field, label: Field): boolean {
  return label.levels.length === 2 && isAboveChance(rankingSkill(score.numbers, sidesOf(label)));
}

/** By sampled row: 1 for one label, 0 for any other, and `LEFT_OUT` for none. */
export function sidesOf({ keys, levels }: Field, level = levels[0]): Uint8Array {
  return Uint8Array.from(keys, (key) => (key === '' ? LEFT_OUT : Number(key === level)));
}

/** Whether each label of one field always goes with the same label of the other, as a class's number and name do. */
export function mapOneToOne(a: Field, b: Field): boolean {
  if (a.levels.length !== b.levels.length) return false;
  const partners = new Map<string, string>();
  for (const [row, key] of a.keys.entries()) {
    const partner = b.keys[row];
    if (!key || !partner) continue;
    if ((partners.get(key) ?? partner) !== partner) return false;
    partners.set(key, partner);
  }
  return partners.size === a.levels.length && new Set(partners.values()).size === partners.size;
}

export function shareLevels(a: Field, b: Field): boolean {
  const levels = new Set(a.levels);
  return b.levels.some((level) => levels.has(level));
}

export const SUM_TOLERANCE = 0.0100001;

/** Whether the fields are probabilities that add up to 1 in nearly every row. */
export function sumToOne(fields: readonly Field[]): boolean {
  return fields.every((field) => field.isProbability) && sumTo(1, fields);
}

/** Whether several fields add up to a total in nearly every row, as percentages do to 100. */
export function sumTo(total: number, fields: readonly Field[]): boolean {
  if (fields.length < 2) return false;
  const sums = new Float64Array(fields[0].numbers.length);
  for (const { numbers } of fields) numbers.forEach((number, row) => (sums[row] += number / total));
  return mostlyOne(sums);
}

export function mostlyOne(sums: Float64Array): boolean {
  const known = sums.filter((sum) => !Number.isNaN(sum));
  return known.length > 0 && known.filter((sum) => Math.abs(sum - 1) <= SUM_TOLERANCE).length >= 0.95 * known.length;
}

const MANY_ROWS = 30;
