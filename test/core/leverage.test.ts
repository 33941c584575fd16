import assert from 'node:assert/strict';
import { tForTail } from '../../src/core/distributions';
import { degreesOfFreedom, marginOfError } from '../../src/core/leverage';

const sizesOf = (...runs) => Float64Array.from(runs.flatMap(([count, size]) => Array(count).fill(size)));

describe('the degrees of freedom of groups', () => {
  it('are one less than the groups in the estimate, unless the sizes are very uneven', () => {
    assert.equal(degreesOfFreedom(sizesOf([20, 10])), 19);
    assert.equal(degreesOfFreedom(sizesOf([10, 5], [10, 20])), 19);
    assert.equal(degreesOfFreedom(sizesOf([1, 10], [7, 1], [12, 0]), sizesOf([20, 10])), 7);
    assert.equal(degreesOfFreedom(sizesOf([1, 10])), 0);
  });

  it('follow the effective number of very uneven groups', () => {
    // 440² / (4 · 100² + 40) = 4.8 groups.
    assert.equal(degreesOfFreedom(sizesOf([4, 100], [40, 1])), 3);
  });

  it('fall where a few groups make most of the variance', () => {
    const sizes = sizesOf([4, 100], [40, 1]);
    assert.equal(degreesOfFreedom(sizes, sizes, sizesOf([2, 0.1], [42, 0])), 2);
  });
});

describe('the margin of error of groups', () => {
  it("is Student's for the mean of even groups", () => {
    // The values 1, 2, 3 and 6 have a variance of 14 / 3.
    const influences = Float64Array.of(-2, -1, 0, 3).map((residual) => residual / 4);
    const expected = tForTail(0.05, 3) * Math.sqrt(14 / 3 / 4);
    for (const tails of ['light', 'heavy'])
      assert.ok(Math.abs(marginOfError(influences, [sizesOf([4, 7])], tails) - expected) < 1e-12);
  });

  it('is undefined where one group holds a whole class', () => {
    assert.ok(Number.isNaN(marginOfError(sizesOf([3, 0.1]), [sizesOf([3, 5]), sizesOf([1, 5], [2, 0])], 'light')));
  });
});
