import { averagesOf } from '../../src/core/averages';
import { assertNear } from '../support/results';

describe('averages over classes', () => {
  // The second class is never predicted, and the third is never true.
  const averages = averagesOf([
    { tp: 2, fp: 1, fn: 2 },
    { tp: 0, fp: 0, fn: 1 },
    { tp: 0, fp: 2, fn: 0 },
  ]);

  for (const [kind, behaviour, expected] of [
    ['macro', 'counts an undefined value as 0', [2 / 9, 1 / 6, 4 / 21]],
    ['weighted', 'weighs each class by its support', [8 / 15, 2 / 5, 16 / 35]],
    ['micro', 'pools the counts', [0.4, 0.4, 0.4]],
  ]) {
    it(`${kind} ${behaviour}`, () => {
      ['precision', 'recall', 'f1'].forEach((name, index) => assertNear(averages[kind][name], expected[index]));
    });
  }
});
