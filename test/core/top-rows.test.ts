import assert from 'node:assert/strict';
import fc from 'fast-check';
import { highestRows } from '../../src/core/top-rows';
import { holds } from '../support/random';

describe('selecting the highest rows', () => {
  it('gives the start of a stable sort, without the rows whose key is NaN', () => {
    const key = fc.oneof(fc.integer({ min: 0, max: 30 }), fc.constantFrom(NaN, Infinity, -Infinity));
    holds(
      fc.property(fc.array(key, { maxLength: 400, size: 'max' }), fc.integer({ min: 1, max: 90 }), (keys, count) => {
        const sorted = [...keys.keys()]
          .filter((row) => !Number.isNaN(keys[row]))
          .sort((a, b) => keys[b] - keys[a] || 0);
        assert.deepEqual(
          highestRows(keys.length, (row) => keys[row], count),
          { rows: sorted.slice(0, count), total: sorted.length },
        );
      }),
    );
  });
});
