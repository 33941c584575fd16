import assert from 'node:assert/strict';
import fc from 'fast-check';
import { highestColumn, logOddsOf } from '../../src/core/softmax';
import { holds } from '../support/random';
import { assertNear } from '../support/results';

const columnsOf = (rows) => rows[0].map((_, column) => Float64Array.from(rows, (row) => row[column]));

describe('class scores', () => {
  it('predict the highest, or the lowest, and the first on a tie', () => {
    const columns = columnsOf([
      [1, 3, 3],
      [2, 0, 0],
    ]);
    assert.deepEqual([...highestColumn(columns, 1)], [1, 0]);
    assert.deepEqual([...highestColumn(columns, -1)], [0, 1]);
  });

  it('have the log-odds of their softmax', () => {
    const logits = fc.array(
      fc.integer({ min: -120, max: 120 }).map((n) => n / 4),
      { minLength: 2, maxLength: 6 },
    );
    holds(
      fc.property(logits, fc.constantFrom(1, -1), (row, sign) => {
        const logOdds = logOddsOf(columnsOf([row]), sign);
        row.forEach((logit, own) => {
          const rest = row.reduce((sum, other, column) => sum + (column === own ? 0 : Math.exp(sign * other)), 0);
          assertNear(logOdds(own)[0], sign * logit - Math.log(rest));
        });
      }),
    );
  });

  it('keep rows apart whose probabilities would all round to 0 or 1', () => {
    const logOdds = logOddsOf(
      columnsOf([
        [900, 0, -900],
        [901, 0, -900],
      ]),
      1,
    );
    assert.deepEqual([...logOdds(0), ...logOdds(1)], [900, 901, -900, -901]);
  });

  it('give no NaN for infinite logits', () => {
    const logits = fc.array(fc.constantFrom(Infinity, -Infinity, 0, 2), { minLength: 2, maxLength: 4 });
    holds(
      fc.property(logits, (row) => {
        const logOdds = logOddsOf(columnsOf([row]), 1);
        assert.ok(row.every((_, column) => !Number.isNaN(logOdds(column)[0])));
      }),
    );
  });
});
