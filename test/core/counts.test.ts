import assert from 'node:assert/strict';
import { ratesOf } from '../../src/core/counts';
import { assertNear } from '../support/results';

describe('rates at a threshold', () => {
  it('follow their definitions', () => {
    const rates = ratesOf({ tp: 3, fp: 3, fn: 2, tn: 12 });
    const expected = {
      precision: 0.5,
      recall: 0.6,
      f1: 6 / 11,
      accuracy: 0.75,
      specificity: 0.8,
      balancedAccuracy: 0.7,
      mcc: 1 / Math.sqrt(7),
    };
    for (const [name, value] of Object.entries(expected)) assertNear(rates[name], value);
  });

  it('are undefined, not 0, where they divide by zero', () => {
    const { precision, recall, f1, balancedAccuracy, mcc, accuracy } = ratesOf({ tp: 0, fp: 0, fn: 0, tn: 4 });
    assert.deepEqual([precision, recall, f1, balancedAccuracy, mcc, accuracy], [null, null, null, null, null, 1]);
  });
});
