import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countsAt, LEFT_OUT, stepThreshold, thresholdFor } from '../../src/core/sorted-scores';
import { parseThreshold, thresholdText } from '../../src/shared/text';
import { holds } from '../support/random';
import { countByHand, curveByHand, samples, sortedScoresOf } from '../support/scores';

describe('a threshold on sorted scores', () => {
  it('flags the rows that a count by hand does', () => {
    holds(
      fc.property(samples, fc.double({ noNaN: true }), (sample, other) => {
        const sorted = sortedScoresOf(sample);
        for (const threshold of [other, 0.1, 0.7, ...sample.rows.map(({ score }) => score)])
          assert.deepEqual(countsAt(sorted, threshold), countByHand(sample, threshold));
      }),
    );
  });

  it('ignores rows that are left out', () => {
    const rows = [1, LEFT_OUT, 0].map((truth) => ({ truth, score: 0.9 }));
    assert.deepEqual(countsAt(sortedScoresOf({ rows }), 0.5), { tp: 1, fp: 1, fn: 0, tn: 0 });
  });

  for (const [type, score, threshold] of [
    ['float32', Math.fround(0.7), 0.7],
    ['float16', 0.0999755859375, 0.1],
  ]) {
    it(`is rounded to ${type} before it is compared with a column of that type`, () => {
      const rows = [{ truth: 1, score }];
      assert.equal(countsAt(sortedScoresOf({ rows, type }), threshold).tp, 1);
      assert.equal(countsAt(sortedScoresOf({ rows }), threshold).tp, 0);
    });
  }

  it('flags the same rows once it is shortened, printed and typed back', () => {
    holds(
      fc.property(samples, (sample) => {
        const sorted = sortedScoresOf(sample);
        for (const { score, ...counts } of curveByHand(sample)) {
          const typed = parseThreshold(thresholdText(thresholdFor(sorted, sample.sign * score)));
          assert.deepEqual(countByHand(sample, typed), counts);
        }
      }),
    );
  });

  it('steps through every operating point and back, and stays at either end', () => {
    holds(
      fc.property(samples, (sample) => {
        const sorted = sortedScoresOf(sample);
        const curve = curveByHand(sample);
        const flagged = (threshold) => countByHand(sample, threshold).tp + countByHand(sample, threshold).fp;
        const totals = curve.map(({ tp, fp }) => tp + fp);
        // Every threshold flags a signed score of Infinity.
        const fewest = sample.sign * curve[0].score === Infinity ? totals[0] : 0;
        curve.forEach(({ score }, index) => {
          assert.equal(flagged(stepThreshold(sorted, score, -sample.sign)), totals[index + 1] ?? totals[index]);
          assert.equal(flagged(stepThreshold(sorted, score, sample.sign)), totals[index - 1] ?? fewest);
        });
      }),
    );
  });
});
