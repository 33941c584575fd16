import assert from 'node:assert/strict';
import { firstAtLeast, sortedSides } from '../../src/core/sort';
import { seeded } from '../support/random';

const pick = (random, values) => values[Math.floor(random() * values.length)];
const EXTREMES = [0, -0, Infinity, -Infinity, 5e-324, -5e-324, Number.MAX_VALUE, -Number.MAX_VALUE];
const SHAPES = {
  'uniform scores': (random) => random(),
  'scores of both signs': (random) => random.normal() * 5,
  'heavy ties': (random) => Math.round(random() * 200) / 200,
  'one repeated score': () => 0.25,
  'infinities and both zeros': (random) => (random() < 0.5 ? pick(random, EXTREMES) : random.normal()),
  subnormals: (random) => Math.round(random.normal() * 500) * Number.MIN_VALUE,
  'a tight cluster with outliers': (random) => (random() < 0.01 ? pick(random, [1.06, 1e300]) : 1 + random() * 1e-12),
  'scores that crowd toward 1 at every scale': (random) => 1 - 2 ** (-53 * random()),
  'every magnitude': (random) => random.normal() * 10 ** (random() * 600 - 300),
};

function assertSorts(scores, sides, sign) {
  const before = scores.slice();
  const wanted = [0, 1].map((side) =>
    scores
      .filter((_, row) => sides[row] === side)
      .map((score) => sign * score + 0)
      .sort(),
  );
  assert.deepEqual(sortedSides({ scores, sides, sign }), wanted);
  assert.deepEqual(scores, before);
}

describe('sorting the scores of two sides', () => {
  for (const [shape, draw] of Object.entries(SHAPES)) {
    it(`agrees with the built-in sort on ${shape}, in both directions`, () => {
      const random = seeded(1);
      for (const length of [0, 300, 4096, 20_003, 60_000]) {
        const scores = Float64Array.from({ length }, () => draw(random));
        const classes = Uint8Array.from({ length }, () => pick(random, [0, 1, 1, 2]));
        for (const sign of [1, -1]) assertSorts(scores, classes, sign);
      }
    });
  }

  it('sorts a view that starts inside its buffer', () => {
    const scores = Float64Array.from({ length: 6000 }, seeded(2).normal).subarray(7, 5007);
    assertSorts(scores, new Uint8Array(5000).fill(1), 1);
  });

  it('sorts more close scores than it has buckets', () => {
    const random = seeded(3);
    const scores = new Float64Array(300_000).map(() => 1 + random() / 20);
    assertSorts(scores, new Uint8Array(scores.length).fill(1), -1);
  });

  it('ignores the rows left out, whatever their scores', () => {
    const scores = Float64Array.from({ length: 5000 }, (_, row) => (row % 2 ? NaN : -row));
    assertSorts(
      scores,
      Uint8Array.from(scores, (_, row) => (row % 2) * 2),
      1,
    );
  });
});

describe('searching sorted scores', () => {
  it('finds the start of a tie, and the length past the end', () => {
    assert.deepEqual(
      [0, 1, 2, 2.5, 4].map((least) => firstAtLeast([1, 2, 2, 3], least)),
      [0, 0, 1, 3, 4],
    );
  });
});
