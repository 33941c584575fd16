import fc from 'fast-check';
import assert from 'node:assert/strict';
import { halfFromBits, hasNaN, roundTo, shortestBetween } from '../../src/core/floats';
import { holds } from '../support/random';

const digitsOf = (value) => (value === 0 ? 0 : value.toExponential().replace(/e.*|\D/g, '').length);

describe('looking for NaN', () => {
  it('finds one anywhere in a long column, and takes no infinity for one', () => {
    const values = new Float64Array(5000).fill(Infinity);
    assert.equal(hasNaN(values), false);
    for (const row of [0, 1023, 1024, 4999]) assert.equal(hasNaN(values.with(row, NaN)), true);
  });
});

describe('half precision', () => {
  it('reads bit patterns', () => {
    const bits = [0x3c00, 0xc000, 0x0001, 0x0400, 0x7bff, 0x7c00, 0xfc00, 0x7e00, 0x8000];
    assert.deepEqual(bits.map(halfFromBits), [1, -2, 2 ** -24, 2 ** -14, 65504, Infinity, -Infinity, NaN, -0]);
  });

  it('rounds to the nearest value, and to the even one from halfway', () => {
    for (let bits = 1; bits < 0x7bff; bits++) {
      for (const sign of [1, -1]) {
        const [low, high] = [sign * halfFromBits(bits), sign * halfFromBits(bits + 1)];
        const rounded = [0, 0.49, 0.5, 0.51].map((share) => roundTo('float16', low + share * (high - low)));
        assert.equal(rounded.join(), [low, low, bits % 2 ? high : low, high].join());
      }
    }
  });

  it('overflows and underflows where NumPy does', () => {
    const rounded = [65519, 65520, -1e9, 2 ** -25].map((value) => roundTo('float16', value));
    assert.deepEqual(rounded, [65504, Infinity, -Infinity, 0]);
  });
});

describe('the shortest decimal between two scores', () => {
  for (const [low, high, expected] of [
    [0.46, 0.55, 0.5],
    [0.84, 0.97, 0.9],
    [0.985, 0.9991, 0.99],
    [0.5, 0.51, 0.51],
    [-0.3, 0.2, 0],
    [-0.47, -0.33, -0.4],
    [0.97, Infinity, 1],
    [0.3, 0.1 + 0.2, 0.1 + 0.2],
  ]) {
    it(`is ${expected} above ${low} and up to ${high}`, () => assert.equal(shortestBetween(low, high), expected));
  }

  it('is never longer than a decimal known to lie between', () => {
    const wholes = fc.oneof(fc.integer({ min: -9999, max: 9999 }), fc.constantFrom(9, 99, 999, -9, -99, 1, -1));
    const known = fc
      .tuple(wholes, fc.integer({ min: -6, max: 0 }))
      .map(([whole, power]) => Number(`${whole}e${power}`));
    const gaps = fc.integer({ min: 1, max: 60 }).map((step) => 0.8 ** step);
    holds(
      fc.property(known, gaps, gaps, fc.constantFrom('float64', 'float32', 'float16'), (value, under, over, type) => {
        const [low, high] = [value - under * Math.abs(value), value + over * Math.abs(value)].map((end) =>
          roundTo(type, end),
        );
        fc.pre(roundTo(type, value) > low);
        const found = shortestBetween(low, high, type);
        assert.ok(roundTo(type, found) > low && roundTo(type, found) <= high, `${found} lies outside`);
        assert.ok(digitsOf(found) <= digitsOf(value), `${found} is longer than ${value}`);
      }),
      2000,
    );
  });

  it('drops the digits that a narrow type adds', () => {
    assert.equal(shortestBetween(Math.fround(0.6999999), Math.fround(0.7), 'float32'), 0.7);
    assert.equal(shortestBetween(2 ** -6 - 2 ** -17, 2 ** -6, 'float16'), 0.01563);
  });
});
