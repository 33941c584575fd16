import assert from 'node:assert/strict';
import { csv, fileWith } from '../support/files';
import { resultOf } from '../support/results';

const TRUTH = [0, 0, 1, 0, 1, 1];
const PROBABILITIES = [0.11, 0.22, 0.34, 0.47, 0.68, 0.93];

function fileOf(columns) {
  const rows = TRUTH.map((truth, row) => [truth, ...Object.values(columns).map((values) => values[row])]);
  return fileWith(csv(['label', ...Object.keys(columns)].join(), rows));
}

describe('the starting threshold', () => {
  for (const [behaviour, columns, expected, readOptions] of [
    ['is 0.5 for probabilities', { score: PROBABILITIES }, [0.5, 'probability']],
    ['allows probabilities a little rounding', { score: [-1e-7, 0.2, 0.3, 0.4, 0.6, 1.0000001] }, [0.5, 'probability']],
    ['is 0 for scores of both signs', { score: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5] }, [0, 'margin']],
    ['is 0 for a column named as logits', { logit: PROBABILITIES }, [0, 'margin']],
    ['has the best F1 for other scores', { score: [11.5, 22.5, 34.5, 47.5, 68.5, 93.5] }, [30, 'best-f1']],
    [
      'has the best F1 where lower is positive',
      { score: [93.5, 68.5, 47.5, 34.5, 22.5, 11.5] },
      [50, 'best-f1'],
      { lowerIsPositive: true },
    ],
    [
      "reproduces the file's predicted labels",
      { score: PROBABILITIES, pred: [0, 0, 1, 1, 1, 1] },
      [0.3, 'predicted-labels'],
    ],
    [
      'prefers 0.5 where that reproduces them',
      { score: PROBABILITIES, pred: [0, 0, 0, 0, 1, 1] },
      [0.5, 'predicted-labels'],
    ],
    [
      'prefers 0 where that reproduces them',
      { score: [-3.5, -2.5, -1.5, 1.5, 2.5, 3.5], pred: [0, 0, 0, 1, 1, 1] },
      [0, 'predicted-labels'],
    ],
    [
      'ignores labels that no threshold gives',
      { score: PROBABILITIES, pred: [1, 0, 1, 0, 1, 1] },
      [0.5, 'probability'],
    ],
    ['is absent for predicted labels alone', { pred: [1, 0, 1, 0, 1, 1] }, [null, null]],
  ]) {
    it(behaviour, async () => {
      const [{ threshold, thresholdSource }] = (await resultOf(fileOf(columns), readOptions)).models;
      assert.deepEqual([threshold, thresholdSource], expected);
    });
  }

  it("is the one given for a model's name, before the one given for all", async () => {
    const path = fileOf({ a: PROBABILITIES, b: PROBABILITIES });
    const { models } = await resultOf(path, { score: ['a', 'b'] }, { threshold: 0, thresholds: [['b', 0.9]] });
    assert.deepEqual(
      models.map(({ threshold, thresholdSource, tp }) => [threshold, thresholdSource, tp]),
      [
        [0, 'given', 3],
        [0.9, 'given', 1],
      ],
    );
  });
});
