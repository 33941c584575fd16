import type { Groups } from '../groups';
import { EXCESS, ROWS, SKEW, skewedDeviate, SQUARES, SUMS, VARIANCE, type Expectation } from './expectation';

/** A slice within fewer groups than this says more about those groups than about itself. */
const MIN_GROUPS = 5;

/**
 * Returns the normal deviate of a set of rows that come in groups. Its variance and its skew grow with the correlation
 * that the whole file shows within groups.
 */
export function groupedTest(expectation: Expectation, groups: Groups): (rows: Int32Array) => number {
  const file = totalsByGroup(expectation, groups, Int32Array.from(groups.of.keys()));
  const correlation = Math.min(1, Math.max(0, (file.groupSquares - file.sums[SQUARES]) / file.pairs || 0));
  const inflationOf = ({ sums, pairs }: typeof file) => (correlation * pairs) / sums[VARIANCE];
  // In the beta-binomial distribution the step grows up to twice as fast as the variance. A few bad groups make that faster.
  const stepRatio = file.groupCubes / file.groupSquares / (file.sums[SKEW] / file.sums[VARIANCE]);
  const stepGrowth = Math.min(10, Math.max(1.5, (stepRatio - 1) / inflationOf(file) || 0));
  return (rows) => {
    const slice = totalsByGroup(expectation, groups, rows);
    const { sums } = slice;
    if (slice.groups < MIN_GROUPS || expectation.deviate(sums) === 0) return 0;
    const inflation = inflationOf(slice);
    const variance = expectation.withinFile(sums[VARIANCE]) * (1 + inflation);
    const step = (sums[SKEW] / sums[VARIANCE]) * (1 + stepGrowth * inflation);
    // The spread among the slice's own groups is large if one or two of them hold all of the excess.
    const spread = expectation.losses.areChanges
      ? slice.groupSquares
      : expectation.withinFile(slice.spread, sums[VARIANCE]);
    return Math.min(skewedDeviate(sums[EXCESS], variance, step), sums[EXCESS] / Math.sqrt(spread));
  };
}

function totalsByGroup(expectation: Expectation, { of, count }: Groups, rows: Int32Array) {
  const sums = expectation.sumsOf(rows);
  const [sizes, excesses, deviations] = [0, 1, 2].map(() => new Float64Array(count));
  const ofRow = new Float64Array(SUMS);
  for (const row of rows) {
    expectation.add(ofRow.fill(0), 0, row);
    sizes[of[row]] += ofRow[ROWS];
    excesses[of[row]] += ofRow[EXCESS];
    deviations[of[row]] += Math.sqrt(ofRow[VARIANCE] * ofRow[ROWS]);
  }
  // `pairs` is the variance that perfect correlation within groups would add.
  const totals = { sums, groups: 0, groupSquares: 0, groupCubes: 0, spread: 0, pairs: -sums[VARIANCE] };
  for (let group = 0; group < count; group++) {
    if (sizes[group] === 0) continue;
    const excess = excesses[group];
    totals.groups++;
    totals.groupSquares += excess * excess;
    totals.groupCubes += excess * excess * excess;
    totals.spread += (excess - (sums[EXCESS] * sizes[group]) / sums[ROWS]) ** 2;
    totals.pairs += deviations[group] ** 2;
  }
  return { ...totals, pairs: Math.max(0, totals.pairs) };
}
