import { sumOf } from './counts';
import { tForTail } from './distributions';
import { effectiveSize } from './wilson';

// A group's leverage is its share of the rows. A few large groups tell no more about a variance than a few groups do.

/** The number of groups that hold anything, and their effective number 1 / Σ leverage². The two agree for even groups. */
function groupNumbers(sizes: Float64Array): { count: number; effective: number } {
  let [count, total, squares] = [0, 0, 0];
  for (let group = 0; group < sizes.length; group++) {
    if (sizes[group] > 0) count++;
    total += sizes[group];
    squares += sizes[group] * sizes[group];
  }
  // A whole number keeps Student's t cached. The slack is for rounding in sums of weights.
  return { count, effective: Math.min(count, Math.max(2, Math.floor(effectiveSize(total, squares) + 1e-6))) };
}

/**
 * The degrees of freedom of a variance over groups, where `wholes` are their weights in the estimate and `sizes` their
 * weights in the file. The effective number of groups takes the place of their number where they are very uneven: where
 * the standard deviation of their sizes exceeds the mean.
 */
export function degreesOfFreedom(wholes: Float64Array, sizes = wholes): number {
  const [inEstimate, inFile] = [wholes, sizes].map(groupNumbers);
  return (2 * inFile.effective < inFile.count ? inEstimate.effective : inEstimate.count) - 1;
}

/**
 * The standard error times Student's t, from each group's summed influence on an estimate. `sizesBySide` has the groups'
 * weights in each class that the estimate needs. A group pulls the estimate towards itself, and so hides a part of its
 * influence. Dividing by 1 − leverage restores that part, as the jackknife does.
 */
export function marginOfError(influences: Float64Array, sizesBySide: readonly Float64Array[]): number {
  const numbers = sizesBySide.map(groupNumbers);
  const groups = Math.min(...numbers.map(({ effective }) => effective));
  if (groups < 2) return NaN;
  const totals = sizesBySide.map(sumOf);
  let squares = 0;
  for (let group = 0; group < influences.length; group++) {
    let leverage = 0;
    for (let side = 0; side < totals.length; side++)
      leverage = Math.max(leverage, sizesBySide[side][group] / totals[side]);
    squares += (influences[group] / (1 - leverage)) ** 2;
  }
  const count = Math.max(...numbers.map((ofSide) => ofSide.count));
  return tForTail(0.05, groups - 1) * Math.sqrt(((count - 1) / count) * squares);
}
