import { sumOf } from './counts';
import { tForTail } from './distributions';
import { effectiveSize } from './wilson';

// A group's leverage is its share of the rows. A few large groups tell no more about a variance than a few groups do.

/**
 * The degrees of freedom of a variance over groups: one less than the groups with any weight in `wholes`, or the effective
 * degrees where the groups' `sizes` are very uneven. `shifts` are the terms whose squares add up to the variance.
 */
export function degreesOfFreedom(wholes: Float64Array, sizes = wholes, shifts?: Float64Array): number {
  return isVeryUneven(sizes) ? effectiveDegrees([wholes], shifts && welchDegrees(shifts)) : groupsIn(wholes) - 1;
}

/**
 * The standard error times Student's t, from each group's summed influence on an estimate. `sizesBySide` has the groups'
 * weights in each class that the estimate needs. The `tails` of average precision are heavy: its few highest rows have
 * much of the influence, so a few groups can make most of its variance even where their sizes are alike.
 */
export function marginOfError(
  influences: Float64Array,
  sizesBySide: readonly Float64Array[],
  tails: 'light' | 'heavy',
): number {
  const counts = sizesBySide.map(groupsIn);
  const fewest = Math.min(...counts);
  if (fewest < 2) return NaN;
  const isUneven = isVeryUneven(sizesBySide.reduce((sums, sizes) => sums.map((sum, group) => sum + sizes[group])));
  if (!isUneven && tails === 'light')
    return tForTail(0.05, fewest - 1) * Math.sqrt((fewest / (fewest - 1)) * powerSums(influences).squares);

  const shifts = jackknifeShifts(influences, sizesBySide);
  const degrees = effectiveDegrees(sizesBySide, isUneven ? welchDegrees(shifts) : kurtosisDegrees(shifts));
  return tForTail(0.05, degrees) * Math.sqrt((1 - 1 / Math.max(...counts)) * powerSums(shifts).squares);
}

/** A group pulls the estimate towards itself, which hides a part of its influence. Dividing by 1 − leverage restores it. */
function jackknifeShifts(influences: Float64Array, sizesBySide: readonly Float64Array[]): Float64Array {
  const totals = sizesBySide.map(sumOf);
  return influences.map((influence, group) => {
    let leverage = 0;
    for (let side = 0; side < totals.length; side++)
      leverage = Math.max(leverage, sizesBySide[side][group] / totals[side]);
    return influence / (1 - leverage);
  });
}

/** Whether the standard deviation of the sizes exceeds their mean. */
function isVeryUneven(sizes: Float64Array): boolean {
  return 2 * effectiveGroups(sizes) < groupsIn(sizes);
}

/** One less than the effective number of groups, and at most `limit`. It is whole, so that Student's t stays cached. */
function effectiveDegrees(sizesBySide: readonly Float64Array[], limit = Infinity): number {
  const degrees = Math.min(limit, ...sizesBySide.map((sizes) => effectiveGroups(sizes) - 1));
  // The slack is for rounding in sums of weights.
  return Math.min(Math.max(1, Math.floor(degrees + 1e-6)), ...sizesBySide.map((sizes) => groupsIn(sizes) - 1));
}

/** Welch and Satterthwaite's degrees, where each group has a variance of its own. Shifts of mere rounding set no limit. */
function welchDegrees(shifts: Float64Array): number {
  const { squares, fourths } = powerSums(shifts);
  return squares > 1e-24 ? (squares * squares) / fourths : Infinity;
}

/** 2n / (kurtosis − 1), where the groups are alike. It is n for normal shifts, and less where a few stand out. */
function kurtosisDegrees(shifts: Float64Array): number {
  const { count } = powerSums(shifts);
  const kurtosis = count / welchDegrees(shifts);
  return kurtosis > 1 ? (2 * count) / (kurtosis - 1) : Infinity;
}

function groupsIn(sizes: Float64Array): number {
  return powerSums(sizes).count;
}

/** 1 / Σ leverage², which for even groups is their number. */
function effectiveGroups(sizes: Float64Array): number {
  const { sum, squares } = powerSums(sizes);
  return effectiveSize(sum, squares);
}

/** `count` is of the values that are not 0. */
function powerSums(values: Float64Array) {
  let [count, sum, squares, fourths] = [0, 0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const square = values[index] * values[index];
    if (square > 0) count++;
    sum += values[index];
    squares += square;
    fourths += square * square;
  }
  return { count, sum, squares, fourths };
}
