import assert from 'node:assert/strict';
import { bootstrapInterval, cellsOf } from '../../src/core/compare/bootstrap';
import { sumOf } from '../../src/core/counts';
import { runToEnd } from '../support/steps';

describe('a bootstrap interval', () => {
  // A draw holds only 63% of the rows, so every draw of this share lies far below its estimate of 1.
  const cells = cellsOf(200, (row) => row);
  const sharePresent = (weights) => weights.filter((weight) => weight > 0).length / weights.length;

  for (const [name, steps] of [
    ['many draws', 0],
    ['few draws', 1e6],
  ])
    it(`lies around the estimate where ${name} are biased`, () => {
      const [low, high] = runToEnd(bootstrapInterval(cells, sharePresent, steps));
      assert.ok(low > 0.93 && low < 0.98 && high > 1.02 && high < 1.07, `${low} to ${high}`);
    });

  /** The interval of the mean of rows that hold 0 to 999, with this many rows for each value. */
  const intervalOfMean = (copies, weights?) => {
    const mean = (drawn) => sumOf(drawn.map((weight, value) => weight * value)) / sumOf(drawn);
    return runToEnd(
      bootstrapInterval(
        cellsOf(1000 * copies, (row) => row % 1000, weights),
        mean,
      ),
    );
  };

  for (const copies of [1, 3, 6, 20])
    it(`is as wide as theory says with ${copies} rows in each of many cells`, () => {
      const [low, high] = intervalOfMean(copies);
      const margin = (1.96 * 1000) / Math.sqrt(12 * 1000 * copies);
      for (const found of [499.5 - low, high - 499.5])
        assert.ok(Math.abs(found / margin - 1) < 0.12, `${low} to ${high}`);
    });

  it('is the same whatever was resampled before it', () => {
    const [first, again] = [intervalOfMean(2), intervalOfMean(2)];
    intervalOfMean(1);
    assert.deepEqual([again, intervalOfMean(2)], [first, first]);
  });

  it('is the same if every row has a weight of 4', () => {
    const [values, squares] = [4, 16].map((weight) => new Float64Array(2000).fill(weight));
    assert.deepEqual(intervalOfMean(2, { values, squares }), intervalOfMean(2));
  });
});
