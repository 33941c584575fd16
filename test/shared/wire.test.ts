import assert from 'node:assert/strict';
import { fromWire, toWire } from '../../src/shared/wire';

const sent = (value) => fromWire(JSON.parse(JSON.stringify(toWire(value))));

describe('a value on the wire', () => {
  it('keeps infinities at any depth', () => {
    const value = { threshold: Infinity, thresholds: [['a', -Infinity]], rest: [null, 'inf', 0.1, true, {}] };
    assert.deepEqual(sent(value), value);
  });

  it('passes typed arrays through without a copy', () => {
    const tp = Float64Array.of(1, Infinity);
    assert.equal(fromWire(toWire({ tp })).tp, tp);
  });

  it('keeps a key named __proto__ as data', () => {
    assert.deepEqual(Object.entries(sent(JSON.parse('{"__proto__":{"a":1}}'))), [['__proto__', { a: 1 }]]);
  });
});
