import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';
import { example, fileWith } from '../support/files';
import { assertNear } from '../support/results';

const modelOf = (...args) => JSON.parse(cutoff('evaluate', ...args, '--json').stdout).models[0];

describe('cutoff evaluate', () => {
  it('prints a table, and says where the threshold came from', () => {
    const { status, stdout } = cutoff('evaluate', 'spam.csv');
    assert.equal(status, 0);
    for (const line of [
      /^spam.csv: 20 rows.*positive "spam"/,
      /^precision +0\.500/m,
      /^recall +0\.600/m,
      /^F1 +0\.545/m,
      /^false positives +3/m,
      /usual one for probabilities/,
    ])
      assert.match(stdout, line);
  });

  it('prints one JSON document with unrounded numbers', () => {
    const { status, stdout, stderr } = cutoff('evaluate', 'spam.csv', '--json', '--top', '2', '--top=99');
    const { version, task, rows, truth, positive, models } = JSON.parse(stdout);
    assert.deepEqual([status, stderr, version, task, rows, truth, positive], [0, '', 1, 'binary', 20, 'label', 'spam']);
    assert.deepEqual([models[0].f1, models[0].precisionAtK], [6 / 11, { 2: 0.5, 99: null }]);
    assertNear(models[0].averagePrecision, (1 + 2 / 3 + 3 / 5 + 4 / 7 + 5 / 9) / 5);
    assertNear(models[0].rocAuc, 65 / 75);
  });

  it('prints a line for each class, and the averages', () => {
    const { stdout } = cutoff('evaluate', 'digits.csv');
    for (const line of [/10 classes/, /^8 +0\.\d{3}/m, /^macro average +0\.\d{3}/m, /top-2 /])
      assert.match(stdout, line);
  });

  it('takes a negative threshold for a value, not a flag', () => {
    const { threshold, tp, fp } = modelOf('reviews.csv', '--threshold', '-1.5');
    assert.deepEqual([threshold, tp, fp], [-1.5, 5, 3]);
  });

  it('spells an infinite threshold, which JSON lacks', () => {
    const { threshold, recall } = modelOf('spam.csv', '--threshold', '-inf');
    assert.deepEqual([threshold, recall], ['-inf', 1]);
  });

  it('warns on standard error, or in the JSON, and still succeeds', () => {
    const path = fileWith(`${example('spam.csv')}21,Broken,spam,oops\n`);
    const text = cutoff('evaluate', path);
    assert.equal(text.status, 0);
    assert.match(text.stderr, /^warning: .*line 22/im);
    const json = cutoff('evaluate', path, '--json');
    const { severity, line } = JSON.parse(json.stdout).problems.find(({ code }) => code === 'skipped-rows');
    assert.deepEqual([json.status, json.stderr, severity, line], [0, '', 'warning', 22]);
  });

  it('prints its help and its version', () => {
    const [help, version] = [cutoff('--help'), cutoff('--version')];
    assert.deepEqual([help.status, version.status], [0, 0]);
    assert.match(help.stdout, /cutoff evaluate FILE/);
    assert.match(version.stdout, /^\d+\.\d+\.\d+\n$/);
  });
});
