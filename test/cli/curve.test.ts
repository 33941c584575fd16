import { parse } from 'csv-parse/sync';
import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';
import { fileWith } from '../support/files';

describe('cutoff curve', () => {
  it('lists one point for each distinct score, each of which its threshold gives again', async () => {
    const path = fileWith('label,=score\n1,0.9\n0,0.9\n1,0.2\n0,-inf\n');
    const points = parse(cutoff('curve', path).stdout, { columns: true });
    assert.deepEqual(
      points.map(({ model, threshold }) => `${model} ${threshold}`),
      ["'=score 0.9", "'=score 0.2", "'=score -inf"],
    );
    for (const { threshold, tp, fp } of points) {
      const [model] = JSON.parse(cutoff('evaluate', path, '--threshold', threshold, '--json').stdout).models;
      assert.deepEqual([model.tp, model.fp], [Number(tp), Number(fp)]);
    }
  });

  it('is one JSON document with --json, with a curve for each class', () => {
    const { columns, curves } = JSON.parse(cutoff('curve', 'digits.csv', '--json').stdout);
    assert.deepEqual(
      [curves.length, curves[8].positive, curves[8].points.at(-1)[columns.indexOf('tp')]],
      [10, '8', 174],
    );
  });
});
