import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { csvCell } from '../../src/shared/csv';
import { modelsMarkdown } from '../../src/shared/markdown';
import { headlineOf } from '../../src/shared/summary';
import { cutoff } from '../support/cli';
import { fileWith } from '../support/files';
import { resultOf } from '../support/results';

describe('goals on the command line', () => {
  it('print the threshold, what to expect, and the slices', () => {
    const { status, stdout } = cutoff(
      'evaluate',
      'eights.csv',
      '--score',
      'score_boosting',
      '--goal',
      'precision=0.9',
      '--slice',
      'ink',
    );
    assert.equal(status, 0);
    assert.match(
      stdout,
      /threshold +0\.39\n[^]*On new data, expect about precision 0\.\d\d[^]*\nlight +603 +0\.850 +0\.567/,
    );
  });

  it('exit with 1 when out of reach', () => {
    const { status, stderr } = cutoff('evaluate', 'spam.csv', '--goal', 'recall=0.9', '--confidence', '0.95');
    assert.deepEqual([status, /best reachable with these rows is 0\.549/.test(stderr)], [1, true]);
  });

  for (const [line, message] of [
    ['spam.csv --goal f1 --threshold 0.5', /only one of/],
    ['spam.csv --goal precision=90', /is not a goal/],
    ['spam.csv --goal f1 --confidence 0.95', /precision or a recall goal/],
    ['spam.csv --goal f1 --tune-on spam.csv', /the very file being scored/],
    ['spam.csv eights.csv --goal f1 --tune-on reviews.csv', /one model's scores/],
    ['digits.csv --goal f1', /--positive/],
    ['spam.csv --slice sender', /no column "sender"/],
  ]) {
    it(`refuse ${line}`, () => {
      const { status, stderr } = cutoff('evaluate', ...line.split(' '));
      assert.equal(status, 2);
      assert.match(stderr, message);
    });
  }
});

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

describe('text that leaves Cutoff', () => {
  it('stays text in a spreadsheet, while numbers stay numbers', () => {
    const cells = ['=1+1', '+cmd', '-x', '@a', ' =a', '-1.5e3', '+1', 'a;=b', 'say "hi"'];
    assert.deepEqual(cells.map(csvCell), [
      "'=1+1",
      "'+cmd",
      "'-x",
      "'@a",
      "' =a",
      '-1.5e3',
      '+1',
      '"a;=b"',
      '"say ""hi"""',
    ]);
  });

  it('stays text in a Markdown table', async () => {
    const table = modelsMarkdown([headlineOf(await resultOf(fileWith('label,y_score [a](b)|<i>\n1,0.9\n0,0.2\n')))]);
    assert.ok(table.split('\n')[2].startsWith('| y_score \\[a\\](b)\\|\\<i\\> | 0.5 | 1.000 (0.21–1.00) |'), table);
  });
});
