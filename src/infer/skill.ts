import { sumOf } from '../core/counts';
import { areasOf, chanceError } from '../core/curve';
import { groupBy } from '../core/group-by';
import { LEFT_OUT, sortScores } from '../core/sorted-scores';

// How well one sampled column predicts another.

export interface Skill {
  /** 0 for guessing, and 1 for a perfect prediction. */
  readonly value: number;
  /** The standard error of the value for a column that only guesses. */
  readonly error: number;
}

/** Twice the distance of the ROC AUC from a half. It is negative where the rows of side 1 score lower. */
export function rankingSkill(values: Float64Array, sides: Uint8Array): Skill | undefined {
  const known = sides.map((side, row) => (Number.isNaN(values[row]) ? LEFT_OUT : side));
  const sorted = sortScores(known, { values, sign: 1, type: 'float64' });
  const { rocAuc } = areasOf(sorted);
  if (rocAuc === null) return undefined;
  return { value: 2 * rocAuc - 1, error: 2 * chanceError(sorted.positives.total, sorted.negatives.total) };
}

/** Cohen's kappa between two columns of label keys, over the rows that have both. */
export function agreementSkill(first: readonly string[], second: readonly string[]): Skill | undefined {
  const rows = [...first.keys()].filter((row) => first[row] && second[row]);
  const [inFirst, inSecond] = [first, second].map((keys) => groupBy(rows, (row) => keys[row]));
  const byChance =
    sumOf([...inFirst].map(([key, { length }]) => length * (inSecond.get(key)?.length ?? 0))) / rows.length ** 2;
  if (!(byChance > 0 && byChance < 1)) return undefined;
  const agreeing = rows.filter((row) => first[row] === second[row]).length / rows.length;
  return {
    value: (agreeing - byChance) / (1 - byChance),
    error: Math.sqrt(byChance / (1 - byChance) / rows.length),
  };
}

/** In standard errors. */
const SIGNIFICANT = 3;

export function isAboveChance(skill: Skill | undefined): boolean {
  return skill !== undefined && Math.abs(skill.value) > SIGNIFICANT * skill.error;
}

/** A few rows cannot prove a good model, so a high value is not taken for chance even if it could be. */
export function isChance(skill: Skill | undefined): boolean {
  return skill !== undefined && Math.abs(skill.value) < 0.35 && !isAboveChance(skill);
}

export function isClearlyBetter(skill: Skill | undefined, than: Skill | undefined): boolean {
  return skill !== undefined && than !== undefined && isAboveChance(skill) && skill.value - than.value > 0.2;
}
