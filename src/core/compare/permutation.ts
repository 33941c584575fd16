import { binomialDraw, seededRandom } from '../random';
import { effectiveSize } from '../wilson';
import type { BootstrapCell, YieldingWork } from './bootstrap';

const DRAWS = 1999;
const SEED = 1;

/**
 * The two-sided p-value of a paired permutation test. If two models are equally good, each row's two predictions could
 * as well be swapped, so the test keeps its error rate at any sample size. The swaps are drawn from a seeded generator.
 * `differenceOf` makes the statistic for a list of cells, and `swapped` gives a cell's key with the models exchanged.
 */
export function* permutationP<Key>(
  cells: readonly (readonly [Key, BootstrapCell])[],
  swapped: (key: Key) => Key,
  differenceOf: (keys: readonly Key[]) => (weights: Float64Array) => number,
): YieldingWork<number> {
  const keys = cells.map(([key]) => key);
  const difference = differenceOf([...keys, ...keys.map(swapped)]);
  const sizes = cells.map(([, { weight, squares }]) => Math.max(1, Math.round(effectiveSize(weight, squares))));
  const weights = new Float64Array(2 * cells.length);
  const distanceWith = (swappedRows: (size: number) => number) => {
    cells.forEach(([, { weight }], cell) => {
      weights[cells.length + cell] = (weight * swappedRows(sizes[cell])) / sizes[cell];
      weights[cell] = weight - weights[cells.length + cell];
    });
    return Math.abs(difference(weights));
  };
  const observed = distanceWith(() => 0);
  const random = seededRandom(SEED);
  let asFar = 1;
  for (let draw = 0; draw < DRAWS; draw++) {
    if (!(distanceWith((size) => binomialDraw(random, size, 0.5)) < observed - 1e-12)) asFar++;
    yield;
  }
  return asFar / (DRAWS + 1);
}
