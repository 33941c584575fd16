// Likely wrong labels, by confident learning (Northcutt, Jiang and Chuang, 2021).
import { BLOCK_ROWS, inBlocks } from './blocks';

/** Both arrays have an entry for each row. */
export interface Suspects {
  /** The class that a suspect row probably has, and -1 for any other row. */
  readonly suggested: Int32Array;
  /** The probability of a suspect row's own label. */
  readonly ofLabel: Float64Array;
}

/** By class, the probabilities of the rows from `from` up to `to`, at most `BLOCK_ROWS`. The next call may overwrite them. */
export type ProbabilitiesIn = (from: number, to: number) => readonly Float64Array[];

/** Probabilities this close count as equal, as in cleanlab, so that rounding a mean decides nothing. */
const TOLERANCE = 1e-6;
/** How many probabilities are held at a time. */
const HELD = 1 << 14;

/**
 * A row is suspect if another class is likelier than its label, and its label is not the likeliest of the classes whose
 * thresholds it reaches. A class's threshold is its mean probability over the rows with its label.
 *
 * `labels` is negative for a row that is left out, and `counts` says how many rows each stands for. `likeliest` has each
 * row's likeliest class, where the caller knows it. That saves a look at every class in the rows that are right.
 */
export function suspectsOf(
  labels: Int32Array,
  classCount: number,
  probabilitiesIn: ProbabilitiesIn,
  counts?: Float64Array,
  likeliest?: Int32Array,
): Suspects {
  const block = Math.max(64, Math.min(BLOCK_ROWS, Math.floor(HELD / classCount)));
  const totals = { sums: new Float64Array(classCount), sizes: new Float64Array(classCount) };
  const addBlock = (from: number, to: number) =>
    addLabelProbabilities(totals, labels.subarray(from, to), probabilitiesIn(from, to), counts?.subarray(from, to));
  inBlocks(labels.length, addBlock, block);
  // No row reaches the threshold of a class without rows, and a probability of 0 reaches none.
  const thresholds = totals.sums.map((sum, label) =>
    totals.sizes[label] > 0 ? Math.max(sum / totals.sizes[label] - TOLERANCE, TOLERANCE) : Infinity,
  );

  const suspects = { suggested: new Int32Array(labels.length).fill(-1), ofLabel: new Float64Array(labels.length) };
  const markBlock = (from: number, to: number) =>
    markSuspects(suspects, from, labels.subarray(from, to), probabilitiesIn(from, to), thresholds, likeliest);
  inBlocks(labels.length, markBlock, block);
  return suspects;
}

function addLabelProbabilities(
  { sums, sizes }: Record<'sums' | 'sizes', Float64Array>,
  labels: Int32Array,
  byClass: readonly Float64Array[],
  counts: Float64Array | undefined,
): void {
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row];
    if (label < 0) continue;
    const count = counts ? counts[row] : 1;
    sums[label] += count * byClass[label][row];
    sizes[label] += count;
  }
}

/** `labels` and `byClass` hold the rows from `first` on. */
function markSuspects(
  { suggested, ofLabel }: Suspects,
  first: number,
  labels: Int32Array,
  byClass: readonly Float64Array[],
  thresholds: Float64Array,
  likeliest: Int32Array | undefined,
): void {
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row];
    if (label < 0 || label === likeliest?.[first + row] || !isOutscored(byClass, row, label)) continue;
    const reached = likeliestReached(byClass, row, thresholds);
    if (reached === label) continue;
    suggested[first + row] = reached;
    ofLabel[first + row] = byClass[label][row];
  }
}

function isOutscored(byClass: readonly Float64Array[], row: number, label: number): boolean {
  const most = byClass[label][row] + TOLERANCE;
  for (let index = 0; index < byClass.length; index++) if (byClass[index][row] > most) return true;
  return false;
}

/** The first of equally likely classes, and -1 if the row reaches no threshold. */
function likeliestReached(byClass: readonly Float64Array[], row: number, thresholds: Float64Array): number {
  let likeliest = -1;
  for (let index = 0; index < byClass.length; index++) {
    const probability = byClass[index][row];
    if (probability >= thresholds[index] && (likeliest < 0 || probability > byClass[likeliest][row])) likeliest = index;
  }
  return likeliest;
}
