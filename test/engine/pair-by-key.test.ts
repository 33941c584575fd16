import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LEFT_OUT, POSITIVE } from '../../src/core/ranking';
import { pairByKey } from '../../src/engine/compare/pair-by-key';
import { holds } from '../support/random';

describe('pairing by key', () => {
  it('gives each evaluated row the earliest unclaimed one with its key', () => {
    const key = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.constantFrom(NaN, -0, 0.5, 2 ** 40, 2 ** 40 + 1));
    const rows = fc.array(fc.record({ key, kept: fc.boolean() }), { maxLength: 80, size: 'max' });
    const columnsOf = (own) => [
      Float64Array.from(own, (row) => row.key),
      Uint8Array.from(own, ({ kept }) => (kept ? POSITIVE : LEFT_OUT)),
    ];
    holds(
      fc.property(rows, rows, (base, own) => {
        const expected = [];
        for (const row of own) {
          const fits = (other, at) => row.kept && other.kept && other.key === row.key && !expected.includes(at);
          expected.push(base.findIndex(fits));
        }
        const partners = new Int32Array(own.length).fill(-1);
        pairByKey(...columnsOf(base), ...columnsOf(own), partners);
        assert.deepEqual([...partners], expected);
      }),
    );
  });
});
