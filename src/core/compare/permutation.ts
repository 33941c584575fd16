import { binomialDraw, seededRandom } from '../random';
import { effectiveSize, type Interval } from '../wilson';
import { bootstrapInterval, groupedCells, type Cells, type Statistic, type YieldingWork } from './bootstrap';

const DRAWS = 1999;
const SEED = 1;

/** The bootstrap interval of a difference, and the permutation test too if the sample is too small to trust that. */
export function* testDifference<Key>(
  cells: Cells<Key>,
  swapped: (key: Key) => Key,
  differenceOf: (keys: readonly Key[]) => Statistic,
  { isSmall, stepsPerDraw }: { isSmall: boolean; stepsPerDraw?: number },
): YieldingWork<{ interval: Interval; permutation: number | undefined }> {
  const interval = yield* bootstrapInterval(cells, differenceOf(cells.map(([key]) => key)), stepsPerDraw);
  return { interval, permutation: isSmall ? yield* permutationP(cells, swapped, differenceOf) : undefined };
}

/**
 * The two-sided p-value of a paired permutation test. If two models are equally good, each row's two predictions could
 * as well be swapped, so the test keeps its error rate at any sample size. The swaps are seeded, and of whole groups if there are any.
 * `differenceOf` makes the statistic for a list of cells, and `swapped` gives a cell's key with the models exchanged.
 */
export function* permutationP<Key>(
  cells: Cells<Key>,
  swapped: (key: Key) => Key,
  differenceOf: (keys: readonly Key[]) => Statistic,
  draws = DRAWS,
): YieldingWork<number> {
  const keys = cells.map(([key]) => key);
  const difference = differenceOf([...keys, ...keys.map(swapped)]);
  const sizes = cells.map(([, { weight, squares }]) => Math.max(1, Math.round(effectiveSize(weight, squares))));
  const weights = new Float64Array(2 * cells.length);
  const moved = weights.subarray(cells.length);
  const distance = () => {
    cells.forEach(([, { weight }], cell) => (weights[cell] = Math.max(0, weight - moved[cell])));
    return Math.abs(difference(weights));
  };

  const observed = distance();
  const random = seededRandom(SEED);
  const grouped = groupedCells(cells);
  let asFar = 1;
  for (let draw = 0; draw < draws; draw++) {
    if (grouped)
      grouped.weigh(
        new Uint8Array(grouped.count).map(() => Number(random() < 0.5)),
        moved,
      );
    else
      cells.forEach(
        ([, { weight }], cell) => (moved[cell] = (weight * binomialDraw(random, sizes[cell], 0.5)) / sizes[cell]),
      );
    if (!(distance() < observed - 1e-12)) asFar++;
    yield;
  }
  return asFar / (draws + 1);
}
