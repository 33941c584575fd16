import assert from 'node:assert/strict';
import fc from 'fast-check';
import { axisOf } from '../../src/core/axis';
import { bestFSignedScore } from '../../src/core/curve';
import { sampleCurve } from '../../src/core/sampled-curve';
import { countsAtSignedScore } from '../../src/core/sorted-scores';
import { holds } from '../support/random';
import { countByHand, curveByHand, drawnRows, probability, samples, sortedScoresOf } from '../support/scores';

function checkedCurve(sample, detail) {
  const sorted = sortedScoresOf(sample);
  const curve = sampleCurve(sorted, axisOf(sorted), detail);
  curve.thresholds.forEach((threshold, index) => {
    const { tp, fp } = countByHand(sample, threshold);
    assert.deepEqual([curve.tp[index], curve.fp[index]], [tp, fp]);
    if (index > 0) assert.ok(tp + fp > curve.tp[index - 1] + curve.fp[index - 1], 'A point is out of order');
  });
  assert.deepEqual([curve.tp.at(-1), curve.fp.at(-1)], [sorted.positives.total, sorted.negatives.total]);
  const best = countsAtSignedScore(sorted, bestFSignedScore(sorted, 1));
  assert.ok(
    curve.tp.some((tp, index) => tp === best.tp && curve.fp[index] === best.fp),
    'The best F1 is missing',
  );
  return curve;
}

describe('the sampled curve', () => {
  it('holds every operating point of a small file, each exact', () => {
    holds(
      fc.property(samples, (sample) => {
        const { complete, tp, fp } = checkedCurve(sample, 600);
        assert.ok(complete);
        assert.equal(tp.filter((own, index) => own + fp[index] > 0).length, curveByHand(sample).length);
      }),
    );
  });

  it('stays exact and keeps the best F1 however hard it is thinned', () => {
    holds(fc.property(samples, fc.integer({ min: 1, max: 3 }), (sample, detail) => void checkedCurve(sample, detail)));
  });

  for (const [name, sample] of Object.entries({
    probabilities: { rows: drawnRows(6000, probability) },
    'rare positives': { rows: drawnRows(6000, probability, 0.003) },
    'no positives': { rows: drawnRows(6000, probability, 0) },
    'float32 distances': {
      rows: drawnRows(6000, (random, truth) => Math.fround(Math.exp(random.normal() - truth))),
      sign: -1,
      type: 'float32',
    },
  })) {
    it(`thins a large file of ${name}, from flagging nothing to flagging all`, () => {
      const { complete, tp, fp } = checkedCurve(sample, 60);
      assert.deepEqual([complete, tp[0], fp[0]], [false, 0, 0]);
      assert.ok(tp.length > 60 && tp.length <= 310, `${tp.length} points`);
    });
  }
});
