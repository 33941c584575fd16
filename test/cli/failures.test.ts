import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';

describe('a command that fails', () => {
  it('exits with 2, and says one sentence on standard error only', () => {
    const { status, stdout, stderr } = cutoff('evaluate', 'absent.csv');
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /^error: "absent.csv" does not exist[^\n]*\n$/);
  });

  for (const [code, args] of [
    ['unreadable', ['evaluate', 'absent.csv']],
    ['unknown-column', ['evaluate', 'spam.csv', '--truth', 'nope']],
    ['unknown-label', ['evaluate', 'spam.csv', '--positive', 'nope']],
    ['bad-option', ['evaluate', 'spam.csv', '--threshold']],
    ['bad-option', ['evaluate']],
  ]) {
    it(`still prints one JSON document for ${args.join(' ')}`, () => {
      const { status, stdout, stderr } = cutoff(...args, '--json');
      const { version, problems } = JSON.parse(stdout);
      assert.deepEqual([status, version, problems.map((problem) => problem.code)], [2, 1, [code]]);
      assert.equal(stderr, `error: ${problems[0].message}\n`);
    });
  }
});
