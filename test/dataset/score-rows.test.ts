import assert from 'node:assert/strict';
import { highestColumn } from '../../src/core/softmax';
import { lacksAnyScore, lacksScore, probabilitySums, scoreRowsOf } from '../../src/dataset/score-rows';
import { KEPT, SKIPPED } from '../../src/dataset/selection';
import { seeded } from '../support/random';

const columnsOf = (rows) => rows[0].map((_, column) => Float64Array.from(rows, (scores) => scores[column]));
const repeated = (count, scores) => Array.from({ length: count }, () => scores);
const sumsOf = (rows, status = new Uint8Array(rows.length)) => probabilitySums(scoreRowsOf(columnsOf(rows), 1), status);

describe('a pass over the scores of several classes', () => {
  it('finds the highest score, the first on a tie, and the rows that lack one', () => {
    const columns = columnsOf([
      [0.2, 0.5, 0.3],
      [0.4, 0.2, 0.4],
      [0.1, 0.1, 0.8],
      [0.9, NaN, 0.1],
    ]);
    assert.deepEqual([...scoreRowsOf(columns, 1).highest], [1, 0, 2, 0]);
    const rows = scoreRowsOf(columns, -1);
    assert.deepEqual([...rows.highest], [0, 1, 0, 2]);
    assert.deepEqual(
      [0, 1, 2, 3].map((row) => lacksScore(rows, row)),
      [false, false, false, true],
    );
    assert.equal(lacksAnyScore(rows), true);
    assert.equal(lacksAnyScore(scoreRowsOf(columnsOf([[Infinity, -Infinity]]), 1)), false);
  });

  it('tells probabilities and percentages from other scores, by the rows that are kept', () => {
    const [shares, percentages] = [repeated(30, [0.25, 0.755]), repeated(30, [25, 75])];
    assert.deepEqual(sumsOf([...shares, [NaN, 7]]), { oddRows: 0, unit: undefined });
    assert.deepEqual(sumsOf([...shares, [-1, 2]]), { oddRows: 1, unit: undefined });
    assert.deepEqual(sumsOf([...percentages, shares[0]]), { oddRows: 1, unit: 'percent' });
    assert.equal(sumsOf([...shares, ...percentages]), undefined);
    const status = Uint8Array.from([...repeated(30, SKIPPED), ...repeated(30, KEPT)]);
    assert.deepEqual(sumsOf([...shares, ...percentages], status), { oddRows: 0, unit: 'percent' });
  });

  it('gives the same without WebAssembly, at any length', () => {
    const random = seeded(5);
    const pick = (values) => values[Math.floor(random() * values.length)];
    const odd = [0, -0, 0.5, 1, 100, -0.005, -0.02, NaN, Infinity, -Infinity];
    for (const [index, length] of [1, 2, 3, 5, 2047, 2048, 2049, 4500].entries()) {
      const rows = Array.from({ length }, () => {
        const weights = Array.from({ length: 3 + index }, () => Math.ceil(random() * 4));
        const scale = pick([1, 1.009, 1.011, 100, 101.2, 7]) / weights.reduce((sum, weight) => sum + weight);
        return weights.map((weight) => (random() < 0.05 ? pick(odd) : weight * scale));
      });
      const columns = columnsOf(rows);
      for (const sign of [1, -1]) {
        const quick = scoreRowsOf(columns, sign);
        assert.deepEqual(quick.sumKinds, scoreRowsOf(columns, sign, null).sumKinds);
        assert.deepEqual(quick.highest, highestColumn(columns, sign));
      }
    }
  });
});
