import assert from 'node:assert/strict';
import fc from 'fast-check';
import { axisOf, histogramOf, positionOf, scoreAt } from '../../src/core/axis';
import { holds } from '../support/random';
import { assertNear } from '../support/results';
import { drawnRows, probability, samples, sortedScoresOf } from '../support/scores';

const axisFor = (rows, sign = 1) => axisOf(sortedScoresOf({ rows, sign }));

function assertAscends({ edges }) {
  assert.ok(
    edges.every((edge, index) => Number.isFinite(edge) && edge >= (edges[index - 1] ?? edge)),
    edges.join(),
  );
}

describe("the slider's axis", () => {
  it('is linear from 0 to 1 for probabilities that spread out', () => {
    const { scale, edges } = axisFor(drawnRows(2000, probability));
    assert.deepEqual([scale, edges[0], edges.at(-1)], ['linear', 0, 1]);
  });

  it('stays linear when most scores are one tie, which no scale can spread', () => {
    assert.equal(axisFor(drawnRows(5000, (random) => (random() < 0.95 ? 0 : random()))).scale, 'linear');
  });

  for (const [name, small] of Object.entries({
    'evenly spread': (random) => random() / 1000,
    'of many magnitudes': (random) => 10 ** (-3 - 9 * random()),
    'rounded to four decimals': (random) => Math.floor(random() * 10) / 10_000,
    'with one far smaller still': (random) => (random() < 0.001 ? 1e-300 : random() / 1000),
  })) {
    it(`gives room to 99% of scores below 0.001, ${name}`, () => {
      const rows = drawnRows(10_000, (random) => (random() < 0.99 ? small(random) : random()));
      const scores = Float64Array.from(rows, ({ score }) => score).sort();
      for (const axis of [axisFor(rows), axisFor(rows, -1)]) {
        const room = positionOf(axis, scores[9500]) - positionOf(axis, scores[500]);
        assert.ok(room > 0.1, `Nine tenths of the rows get ${room} of a ${axis.scale} axis`);
      }
    });
  }

  it('has finite edges that never descend', () => {
    holds(fc.property(samples, (sample) => assertAscends(axisOf(sortedScoresOf(sample)))));
    for (const scores of [[5.1, 5.100000000000001], [1e308], [-1.7e308, 1.7e308], [Infinity]])
      assertAscends(axisFor(scores.map((score) => ({ truth: 1, score }))));
  });

  it('maps a position to a score and back, and holds outliers at its ends', () => {
    for (const draw of [probability, (random) => random() ** 200, (random) => Math.exp(9 * random.normal())]) {
      const axis = axisFor(drawnRows(2000, draw));
      for (const position of [0.1, 0.333, 0.5, 0.9])
        assertNear(positionOf(axis, scoreAt(axis, position)), position, 1e-9);
      assert.deepEqual([positionOf(axis, -Infinity), positionOf(axis, Infinity)], [0, 1]);
    }
  });
});

describe('the histogram', () => {
  it("puts each row's weight in the one bin of its score", () => {
    holds(
      fc.property(samples, (sample) => {
        const sorted = sortedScoresOf(sample);
        const axis = axisOf(sorted);
        const inner = axis.edges.slice(1, -1);
        const [negatives, positives] = [0, 1].map(() => new Array(inner.length + 1).fill(0));
        for (const { truth, score, weight = 1 } of sample.rows)
          (truth ? positives : negatives)[inner.filter((edge) => edge <= score).length] += weight;
        assert.deepEqual(histogramOf(sorted, axis), { positives, negatives });
      }),
    );
  });
});
