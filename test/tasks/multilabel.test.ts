import assert from 'node:assert/strict';
import fc from 'fast-check';
import { csv, fileWith, folderWith } from '../support/files';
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
