/** A scale of probabilities other than 0 to 1. */
export type ScoreUnit = 'log-odds' | 'percent';

/**
 * Scores as probabilities from 0 to 1. A `sign` of -1 gives their complements. It copies only where it must, and then to
 * the start of `into`.
 */
export function probabilitiesOf(
  scores: Float64Array,
  sign: number,
  unit: ScoreUnit | undefined,
  into?: Float64Array,
): Float64Array {
  if (sign === 1 && !unit) return scores;
  const probabilities = into?.subarray(0, scores.length) ?? new Float64Array(scores.length);
  if (unit === 'log-odds') {
    for (let row = 0; row < scores.length; row++) probabilities[row] = 1 / (1 + Math.exp(-sign * scores[row]));
    return probabilities;
  }
  const offset = sign === 1 ? 0 : 1;
  const slope = unit === 'percent' ? sign / 100 : sign;
  for (let row = 0; row < scores.length; row++) probabilities[row] = offset + slope * scores[row];
  return probabilities;
}
