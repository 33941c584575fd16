import { inBlocks } from './blocks';
import type { Counts } from './counts';

export interface ConfusionCell {
  readonly truth: number;
  readonly predicted: number;
  readonly count: number;
}

/** The cells that are not 0, in order of truth and then prediction. A truth of -1 leaves its row out. */
export function confusionOf(
  truth: Int32Array,
  predicted: Int32Array,
  classes: number,
  weights?: Float64Array,
): ConfusionCell[] {
  // Most files have few classes, and then a table of all cells is much quicker than a map.
  const table = new Float64Array(Math.min(classes * classes, truth.length));
  const others = new Map<number, number>();
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (truth[row] < 0) continue;
      const key = truth[row] * classes + predicted[row];
      const weight = weights ? weights[row] : 1;
      if (key < table.length && weight > 0) table[key] += weight;
      else others.set(key, (others.get(key) ?? 0) + weight);
    }
  });
  table.forEach((count, key) => count > 0 && others.set(key, count));
  return [...others]
    .sort(([a], [b]) => a - b)
    .map(([key, count]) => ({ truth: Math.floor(key / classes), predicted: key % classes, count }));
}

/** One-versus-rest counts for each class that occurs in the truth or in the predictions. `noAnswer` is no class. */
export function countsByClass(cells: readonly ConfusionCell[], noAnswer = -1): Map<number, Counts> {
  const counts = new Map<number, { tp: number; fp: number; fn: number }>();
  const of = (index: number) => {
    const classCounts = counts.get(index) ?? { tp: 0, fp: 0, fn: 0 };
    counts.set(index, classCounts);
    return classCounts;
  };
  let total = 0;
  for (const { truth, predicted, count } of cells) {
    total += count;
    if (truth === predicted) {
      of(truth).tp += count;
    } else {
      of(truth).fn += count;
      if (predicted !== noAnswer) of(predicted).fp += count;
    }
  }
  const ordered = [...counts].sort(([a], [b]) => a - b);
  return new Map(
    ordered.map(([index, classCounts]) => [
      index,
      { ...classCounts, tn: Math.max(0, total - classCounts.tp - classCounts.fp - classCounts.fn) },
    ]),
  );
}

export interface ClassScoreColumns {
  readonly columns: readonly Float64Array[];
  /** The column of each class; -1 for none. */
  readonly columnOf: Int32Array;
  readonly sign: 1 | -1;
}

/**
 * Entry k is the weight of the rows whose true class has the (k + 1)-th highest score.
 * The earlier column wins a tie, as it does for the prediction, so that top-1 accuracy is the accuracy.
 */
export function weightByRank(
  truth: Int32Array,
  { columns, columnOf, sign }: ClassScoreColumns,
  weights?: Float64Array,
): Float64Array {
  const ownColumn = truth.map((index) => (index < 0 ? -1 : columnOf[index]));
  const trueScores = Float64Array.from(ownColumn, (column, row) => (column < 0 ? NaN : sign * columns[column][row]));
  const ahead = new Int32Array(truth.length);
  columns.forEach((scores, column) => {
    for (let row = 0; row < trueScores.length; row++) {
      const score = sign * scores[row];
      if (score > trueScores[row] || (score === trueScores[row] && column < ownColumn[row])) ahead[row]++;
    }
  });
  const byPlace = new Float64Array(columns.length);
  ahead.forEach((place, row) => ownColumn[row] >= 0 && (byPlace[place] += weights ? weights[row] : 1));
  return byPlace;
}
