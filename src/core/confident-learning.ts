// Likely wrong labels, by confident learning (Northcutt, Jiang and Chuang, 2021).

/** Both arrays have an entry for each row. */
export interface Suspects {
  /** The class that a suspect row probably has, and -1 for any other row. */
  readonly suggested: Int32Array;
  /** The probability of the row's own label. */
  readonly ofLabel: Float64Array;
}

/** Probabilities this close count as equal, as in cleanlab, so that rounding a mean decides nothing. */
const TOLERANCE = 1e-6;

/**
 * A row is suspect if another class is likelier than its label, and its label is not the likeliest of the classes whose
 * thresholds it reaches. Of equally likely classes, the first is suggested.
 *
 * `labels` is negative for a row that is left out, and `counts` says how many rows each stands for. The classes'
 * probabilities are asked for one after the other, so memory does not grow with their number.
 */
export function suspectsOf(
  labels: Int32Array,
  classCount: number,
  probabilitiesOf: (index: number) => Float64Array,
  counts?: Float64Array,
): Suspects {
  const suggested = new Int32Array(labels.length).fill(-1);
  const [ofLabel, ofSuggested, highest] = [0, 0, 0].map(() => new Float64Array(labels.length));
  for (let index = 0; index < classCount; index++) {
    const probabilities = probabilitiesOf(index);
    const least = classThreshold(labels, index, probabilities, counts) - TOLERANCE;
    for (let row = 0; row < labels.length; row++) {
      const probability = probabilities[row];
      if (labels[row] === index) ofLabel[row] = probability;
      if (probability > highest[row]) highest[row] = probability;
      if (probability >= least && probability > ofSuggested[row]) {
        ofSuggested[row] = probability;
        suggested[row] = index;
      }
    }
  }
  for (let row = 0; row < labels.length; row++)
    if (labels[row] < 0 || suggested[row] === labels[row] || ofLabel[row] + TOLERANCE >= highest[row])
      suggested[row] = -1;
  return { suggested, ofLabel };
}

/** The class's mean probability over the rows with its label. No row reaches that of a class without rows. */
function classThreshold(
  labels: Int32Array,
  index: number,
  probabilities: Float64Array,
  counts: Float64Array | undefined,
): number {
  let [sum, rows] = [0, 0];
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] !== index) continue;
    const count = counts ? counts[row] : 1;
    sum += count * probabilities[row];
    rows += count;
  }
  // The floor keeps a probability of 0 from reaching a threshold.
  return rows > 0 ? Math.max(sum / rows, 2 * TOLERANCE) : Infinity;
}
