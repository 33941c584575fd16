import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';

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
