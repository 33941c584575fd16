import fc from 'fast-check';
import assert from 'node:assert/strict';
import { pairByKey } from '../../src/dataset/join';
import { holds } from '../support/random';

describe('pairing by key', () => {
  it('gives each row the earliest unclaimed one with its key', () => {
    const keys = fc.array(fc.integer({ min: 0, max: 20 }), { maxLength: 80, size: 'max' });
    holds(
      fc.property(keys, keys, (base, candidate) => {
        const expected = [];
        for (const key of candidate)
          expected.push(base.findIndex((other, row) => key > 0 && other === key && !expected.includes(row)));
        assert.deepEqual([...pairByKey(Int32Array.from(candidate), Int32Array.from(base), 21)], expected);
      }),
    );
  });
});
