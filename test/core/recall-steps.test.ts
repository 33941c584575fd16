import assert from 'node:assert/strict';
import { forEachRecallStep, recallStepsOf } from '../../src/core/recall-steps';
import { countsAtSignedScore, nextUp, sortScores } from '../../src/core/sorted-scores';
import { seeded } from '../support/random';

describe('recall steps', () => {
  for (const [positives, share] of Object.entries({ rare: 0.08, common: 0.5 })) {
    it(`have the counts of each positive's signed score, across blocks and on a second pass, where positives are ${positives}`, () => {
      const random = seeded(5);
      const values = Float64Array.from({ length: 70_000 }, () => Math.round(random() * 20_000));
      const truth = Uint8Array.from(values, () => Number(random() < share));
      const sorted = sortScores(truth, { values, sign: 1, type: 'float64' });
      const signedScores = [...new Set(sorted.positives.signedScores)].reverse();
      const expected = signedScores.map((signedScore) => {
        const { tp, fp } = countsAtSignedScore(sorted, signedScore);
        return [signedScore, tp, fp];
      });
      for (let walk = 0; walk < 2; walk++) {
        const visited = [];
        forEachRecallStep(sorted, (...step) => visited.push(step));
        assert.deepEqual(visited, expected);
      }
      assert.deepEqual(
        [...recallStepsOf(sorted).fpAbove],
        signedScores.map((signedScore) => countsAtSignedScore(sorted, nextUp(signedScore)).fp),
      );
    });
  }
});
