import assert from 'node:assert/strict';
import { bootstrapInterval, cellsOf } from '../../src/core/compare/bootstrap';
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
});
