import assert from 'node:assert/strict';
import { cornersOf, forEachCorner } from '../../src/core/corners';
import { countsFromLevel, nextUp, rank } from '../../src/core/ranking';
import { seeded } from '../support/random';

describe('the corners of a ranking', () => {
  for (const [positives, share] of Object.entries({ rare: 0.08, common: 0.5 })) {
    it(`have the counts of each positive's level, through many blocks and each time, where positives are ${positives}`, () => {
      const random = seeded(5);
      const values = Float64Array.from({ length: 70_000 }, () => Math.round(random() * 20_000));
      const truth = Uint8Array.from(values, () => Number(random() < share));
      const ranking = rank(truth, { values, sign: 1, type: 'float64' });
      const levels = [...new Set(ranking.positives.levels)].reverse();
      const expected = levels.map((level) => {
        const { tp, fp } = countsFromLevel(ranking, level);
        return [level, tp, fp];
      });
      for (let walk = 0; walk < 2; walk++) {
        const visited = [];
        forEachCorner(ranking, (...corner) => visited.push(corner));
        assert.deepEqual(visited, expected);
      }
      assert.deepEqual(
        [...cornersOf(ranking).fpAbove],
        levels.map((level) => countsFromLevel(ranking, nextUp(level)).fp),
      );
    });
  }
});
