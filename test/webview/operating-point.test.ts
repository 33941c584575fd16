import assert from 'node:assert/strict';
import fc from 'fast-check';
import { axisOf, positionOf } from '../../src/core/axis';
import { sampleCurve } from '../../src/core/sampled-curve';
import { pointFor, pointNear } from '../../src/webview/threshold/operating-point';
import { holds } from '../support/random';
import { countByHand, drawnRows, probability, samples, sortedScoresOf } from '../support/scores';

function plotOf(sample, detail = 600) {
  const sorted = sortedScoresOf(sample);
  const axis = axisOf(sorted);
  return { axis, curve: sampleCurve(sorted, axis, detail), sign: sorted.sign, type: sorted.type };
}

describe('the operating point under the slider', () => {
  const large = { rows: drawnRows(5000, probability) };

  it('is exact for any typed threshold where the sampled curve has every point', () => {
    holds(
      fc.property(samples, (sample) => {
        const plot = plotOf(sample);
        for (const threshold of [0.1, 0.7, Infinity, -Infinity, ...sample.rows.map(({ score }) => score)])
          assert.deepEqual(pointFor(plot, threshold), { threshold, counts: countByHand(sample, threshold) });
      }),
    );
  });

  it('is left to the engine where a thinned curve lacks the threshold', () => {
    const plot = plotOf(large);
    assert.equal(pointFor(plot, 0.123456789), undefined);
    const known = plot.curve.thresholds[100];
    assert.deepEqual(pointFor(plot, known).counts, countByHand(large, known));
  });

  it('has the counts of its threshold wherever it is dragged, thinned or not', () => {
    holds(
      fc.property(samples, fc.integer({ min: -5, max: 105 }), fc.constantFrom(1, 600), (sample, percent, detail) => {
        const { threshold, counts } = pointNear(plotOf(sample, detail), percent / 100, 0.002);
        assert.deepEqual(counts, countByHand(sample, threshold));
      }),
    );
  });

  it('takes the roundest threshold within reach', () => {
    assert.equal(pointNear(plotOf({ rows: drawnRows(50, probability) }), 0.3012, 0.002).threshold, 0.3);
  });

  it('stays near the pointer in a large file', () => {
    const plot = plotOf(large);
    for (const position of [0.1, 0.37, 0.5, 0.82])
      assert.ok(Math.abs(positionOf(plot.axis, pointNear(plot, position, 0.001).threshold) - position) < 0.005);
  });

  it('flags everything past one end and nothing past the other', () => {
    const flagged = (sign) =>
      [0, 1].map((end) => pointNear(plotOf({ ...large, sign }), end, 0).counts).map(({ tp, fp }) => tp + fp);
    assert.deepEqual(
      [flagged(1), flagged(-1)],
      [
        [5000, 0],
        [0, 5000],
      ],
    );
  });
});
