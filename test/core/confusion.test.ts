import assert from 'node:assert/strict';
import { confusionOf, countsByClass, weightByRank } from '../../src/core/confusion';

describe('the confusion of several classes', () => {
  const cells = confusionOf(
    Int32Array.of(3, 0, 0, -1, 0),
    Int32Array.of(0, 1, 0, 2, 1),
    4,
    Float64Array.of(1, 2, 4, 8, 0.5),
  );

  it('lists the weight of each cell that has any, in order', () => {
    assert.deepEqual(
      cells.map(({ truth, predicted, count }) => [truth, predicted, count]),
      [
        [0, 0, 4],
        [0, 1, 2.5],
        [3, 0, 1],
      ],
    );
  });

  it('counts each class that is ever true or predicted against the rest', () => {
    assert.deepEqual(
      [...countsByClass(cells)],
      [
        [0, { tp: 4, fp: 1, fn: 2.5, tn: 0 }],
        [1, { tp: 0, fp: 2.5, fn: 0, tn: 5 }],
        [3, { tp: 0, fp: 0, fn: 1, tn: 6.5 }],
      ],
    );
  });

  it('places a tied class after the earlier columns, and a class without a column nowhere', () => {
    const scores = { columns: [0, 1].map(() => new Float64Array(4)), columnOf: Int32Array.of(0, 1, -1), sign: 1 };
    assert.deepEqual([...weightByRank(Int32Array.of(0, 1, 1, 2), scores)], [1, 2]);
  });
});
