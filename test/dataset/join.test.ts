import fc from 'fast-check';
import assert from 'node:assert/strict';
import { RowsByKey } from '../../src/dataset/join';
import { holds } from '../support/random';

describe('pairing by key', () => {
  it('gives each evaluated row the earliest unclaimed one with its key', () => {
    const key = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.constantFrom(NaN, -0, 0.5, 2 ** 40, 2 ** 40 + 1));
    const rows = fc.array(fc.record({ key, kept: fc.boolean() }), { maxLength: 80, size: 'max' });
    holds(
      fc.property(rows, rows, (base, own) => {
        const expected = [];
        for (const row of own) {
          const fits = (other, at) => row.kept && other.kept && other.key === row.key && !expected.includes(at);
          expected.push(base.findIndex(fits));
        }
        const baseRows = new RowsByKey(
          Float64Array.from(base, (row) => row.key),
          (row) => base[row].kept,
        );
        assert.deepEqual(
          own.map((row) => (row.kept ? baseRows.take(row.key) : -1)),
          expected,
        );
      }),
    );
  });
});
