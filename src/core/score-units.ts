/** A scale of probabilities other than 0 to 1. */
export type ScoreUnit = 'log-odds' | 'percent';

/** Scores as probabilities from 0 to 1. A `sign` of -1 gives their complements. It copies only where it must. */
export function probabilitiesOf(scores: Float64Array, sign: number, unit: ScoreUnit | undefined): Float64Array {
  if (sign === 1 && !unit) return scores;
  const probabilities = new Float64Array(scores.length);
  const total = unit === 'percent' ? 100 : 1;
  const offset = sign === 1 ? 0 : total;
  for (let row = 0; row < scores.length; row++)
    probabilities[row] =
      unit === 'log-odds' ? 1 / (1 + Math.exp(-sign * scores[row])) : (offset + sign * scores[row]) / total;
  return probabilities;
}
