import assert from 'node:assert/strict';
import { typedNumber } from '../../src/webview/ui/typed-number';

describe('a typed number', () => {
  for (const [text, number] of [
    ['1,000', 1000],
    [' 1,250,000.5 ', 1_250_000.5],
    ['0,250', 0.25],
    ['1,5', 1.5],
    ['1e-3', 0.001],
    ['1,2,3', undefined],
  ] as const) {
    it(`is ${number ?? 'refused'} for "${text}"`, () => assert.equal(typedNumber(text), number));
  }
});

describe('a typed percentage', () => {
  it('is a share, except in a box of percentages', () => {
    assert.deepEqual([typedNumber('5%'), typedNumber('0,5 %', true), typedNumber('%')], [0.05, 0.5, undefined]);
  });
});
