import assert from 'node:assert/strict';
import fc from 'fast-check';
import { csv, fileWith, folderWith, jsonLines } from '../support/files';
import { holds } from '../support/random';
import { assertNear, evaluationOf, resultOf } from '../support/results';
import { CLASSES, TASKS } from '../support/tasks';

const { header, rows: files } = TASKS.multilabel;

describe('a multilabel evaluation', () => {
  it("follows each label's own threshold through any series of moves", () => {
    const threshold = fc.constantFrom(undefined, 0.2, 0.7, Infinity);
    const moves = fc.array(fc.tuple(threshold, threshold, threshold), { minLength: 1, maxLength: 5 });
    return holds(
      fc.asyncProperty(files, moves, async (rows, series) => {
        const evaluation = await evaluationOf(fileWith(csv(header, rows)));
        for (const move of series) {
          const thresholds = CLASSES.map((label, index) => [label, move[index]]).filter(
            ([, value]) => value !== undefined,
          );
          const [{ classes, accuracy }] = evaluation.result({ thresholds }).models;
          const flags = (row, index) => row[3 + index] >= (move[index] ?? 0.5);
          assert.deepEqual(
            classes.map(({ tp }) => tp),
            CLASSES.map((_, index) => rows.filter((row) => row[index] && flags(row, index)).length),
          );
          const right = rows.filter((row) => CLASSES.every((_, index) => Number(flags(row, index)) === row[index]));
          assertNear(accuracy, right.length / rows.length);
        }
      }),
      30,
    );
  });

  it("takes thresholds by label from cutoff.json, under the user's own", async () => {
    const path = folderWith({
      'a.csv': csv(header, [
        [1, 1, 0, 0.8, 0.7, 0.4],
        [0, 0, 1, 0.1, 0.6, 0.2],
        [0, 1, 1, 0.3, 0.9, 0.6],
      ]),
      'cutoff.json': JSON.stringify({ files: { 'a.csv': { threshold: { cat: 0.2, dog: 0.65 } } } }),
    })('a.csv');
    const thresholdsUnder = async (options) =>
      (await resultOf(path, {}, options)).models[0].classes.map(({ threshold }) => threshold);
    assert.deepEqual(await thresholdsUnder({}), [0.2, 0.65, 0.5]);
    assert.deepEqual(await thresholdsUnder({ thresholds: [['dog', 0.8]] }), [0.2, 0.8, 0.5]);
    assert.deepEqual(await thresholdsUnder({ threshold: 0.1 }), [0.1, 0.1, 0.1]);
  });
});

describe('lists of labels', () => {
  it('give the numbers, slices and errors of the same labels as columns of flags', () => {
    const labels = ['a', 'b', 'c'];
    const row = fc.record({
      truth: fc.subarray(labels),
      predicted: fc.subarray(labels),
      weight: fc.integer({ min: 1, max: 3 }),
      part: fc.constantFrom('x', 'y'),
    });
    const first = [
      { truth: labels, predicted: ['a', 'b'], weight: 1, part: 'x' },
      { truth: ['a'], predicted: labels, weight: 2, part: 'y' },
    ];
    return holds(
      fc.asyncProperty(fc.array(row, { maxLength: 12 }), async (more) => {
        const rows = [...first, ...more];
        const flags = rows.map(({ truth, predicted, weight, part }) => [
          ...[truth, predicted].flatMap((own) => labels.map((label) => Number(own.includes(label)))),
          weight,
          part,
        ]);
        const seen = [];
        for (const content of [jsonLines(rows), csv('true_a,true_b,true_c,pred_a,pred_b,pred_c,weight,part', flags)]) {
          const file = await evaluationOf(fileWith(content, 'predictions'), { weight: 'weight' });
          const { models, baseline } = file.result({});
          const errors = file.rowSet(0, { of: 'errors' }, {});
          seen.push([
            { ...models[0], name: '' },
            baseline,
            await file.slices('part', 0, {}),
            rows.map((_, at) => errors.keyOf(at)),
            errors.describe([...rows.keys()]),
          ]);
        }
        assert.deepEqual(seen[0], seen[1]);
      }),
      60,
    );
  });
});
