/** A scale of probabilities other than 0 to 1. */
export type ScoreUnit = 'log-odds' | 'percent';

/** A score as a probability from 0 to 1. A `sign` of -1 gives its complement. */
export function probabilityOf(score: number, sign: number, unit: ScoreUnit | undefined): number {
  if (unit === 'log-odds') return 1 / (1 + Math.exp(-sign * score));
  return (sign === 1 ? 0 : 1) + (unit === 'percent' ? sign / 100 : sign) * score;
}

/** Like `probabilityOf` for many scores. It copies only where it must. */
export function probabilitiesOf(scores: Float64Array, sign: number, unit: ScoreUnit | undefined): Float64Array {
  if (sign === 1 && !unit) return scores;
  const probabilities = new Float64Array(scores.length);
  for (let row = 0; row < scores.length; row++) probabilities[row] = probabilityOf(scores[row], sign, unit);
  return probabilities;
}
