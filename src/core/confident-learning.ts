// Likely wrong labels, by confident learning (Northcutt, Jiang and Chuang, 2021).
import { BLOCK_ROWS, inBlocks } from './blocks';

export interface Suspect {
  readonly row: number;
  /** The class that the row probably has. */
  readonly suggested: number;
  /** The probability of the row's own label. */
  readonly ofLabel: number;
}

/** By class, the probabilities of the rows from `from` up to `to`. */
export type ProbabilitiesIn = (from: number, to: number) => readonly Float64Array[];

/** Probabilities this close count as equal, as in cleanlab, so that rounding a mean decides nothing. */
const TOLERANCE = 1e-6;
/** How many probabilities are held at a time. */
const HELD = 1 << 14;

/**
 * The suspects, in the order of their rows. A row is suspect if another class is likelier than its label, and the
 * likeliest of the classes whose thresholds it reaches is not its label.
 *
 * `labels` is negative for a row that is left out, `likeliest` has each row's likeliest class, and `counts` says how many
 * rows each stands for.
 */
export function suspectsOf(
  labels: Int32Array,
  likeliest: Int32Array,
  classCount: number,
  probabilitiesIn: ProbabilitiesIn,
  counts?: Float64Array,
): Suspect[] {
  const block = Math.max(64, Math.min(BLOCK_ROWS, Math.floor(HELD / classCount)));
  const totals: Totals = {
    sums: new Float64Array(classCount),
    sizes: new Float64Array(classCount),
    rivals: new Uint8Array(labels.length),
  };
  const addBlock = (from: number, to: number) =>
    addRows(totals, from, to, labels, likeliest, probabilitiesIn(from, to), counts);
  inBlocks(labels.length, addBlock, block);
  const thresholds = totals.sums.map((sum, label) => thresholdOf(sum, totals.sizes[label]));
  const leastRival = percentAbove(thresholds.reduce((lowest, threshold) => Math.min(lowest, threshold)));

  const suspects: Suspect[] = [];
  const candidates = new Int32Array(block);
  const searchBlock = (from: number, to: number) => {
    const byClass = probabilitiesIn(from, to);
    const count = findAtLeast(candidates, totals.rivals.subarray(from, to), leastRival);
    for (let index = 0; index < count; index++) {
      const place = candidates[index];
      const label = labels[from + place];
      const suggested = likeliestReached(byClass, place, thresholds);
      if (suggested >= 0 && suggested !== label)
        suspects.push({ row: from + place, suggested, ofLabel: byClass[label][place] });
    }
  };
  inBlocks(labels.length, searchBlock, block);
  return suspects;
}

/**
 * A class's threshold is its mean probability over the rows with its label. No row reaches that of a class without rows,
 * and a probability of 0 reaches none.
 */
export function thresholdOf(sum: number, size: number): number {
  return size > 0 ? Math.max(sum / size - TOLERANCE, TOLERANCE) : Infinity;
}

export function isLikelier(probability: number, other: number): boolean {
  return probability > other + TOLERANCE;
}

interface Totals {
  /** By label, the sum of its probability over its rows, and the number of those rows. */
  readonly sums: Float64Array;
  readonly sizes: Float64Array;
  /**
   * By row, `percentAbove` the probability of a class that is likelier than the label; 0 if none is. Most of the rows
   * that are wrong reach no threshold, and this shows it without reading their probabilities again.
   */
  readonly rivals: Uint8Array;
}

/** A whole percentage from 1 to 101 that does not fall as the probability rises. */
function percentAbove(probability: number): number {
  return probability > 1 ? 101 : probability > 0 ? (100 * probability + 1) | 0 : 1;
}

/** `byClass` holds the rows from `from` on. */
function addRows(
  { sums, sizes, rivals }: Totals,
  from: number,
  to: number,
  labels: Int32Array,
  likeliest: Int32Array,
  byClass: readonly Float64Array[],
  counts: Float64Array | undefined,
): void {
  for (let row = from; row < to; row++) {
    const label = labels[row];
    if (label < 0) continue;
    const ofLabel = byClass[label][row - from];
    const count = counts ? counts[row] : 1;
    sums[label] += count * ofLabel;
    sizes[label] += count;
    if (label === likeliest[row]) continue;
    const highest = byClass[likeliest[row]][row - from];
    if (isLikelier(highest, ofLabel)) rivals[row] = percentAbove(highest);
  }
}

/** Lists the places of the values of at least `least`, and returns their number. */
function findAtLeast(into: Int32Array, values: Uint8Array, least: number): number {
  let count = 0;
  for (let place = 0; place < values.length; place++) if (values[place] >= least) into[count++] = place;
  return count;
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
