import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';
import { csv, fileWith } from '../support/files';

const LOUD = 'a\x1b[31m\x9b1m\u202eb';
const OBEYED = /(?!\n)[\p{Cc}\u202e]/u;

describe('text from a file, on a terminal', () => {
  const classes = () =>
    fileWith(
      csv('label,pred', [
        [LOUD, 'cat'],
        ['cat', 'cat'],
        ['dog', 'dog'],
      ]),
    );
  const binary = () =>
    fileWith(
      csv(`label,${LOUD}`, [
        [LOUD, 0.9],
        ['cat', 0.2],
        ['cat', 0.7],
      ]),
    );

  for (const [where, args] of Object.entries({
    'a table of classes and its warnings': () => [classes()],
    'the names of the positive class and the model': () => [binary(), '--score', LOUD, '--positive', LOUD],
    'an error': () => [classes(), '--positive', 'emu'],
  })) {
    it(`has its escapes written out in ${where}`, () => {
      const { stdout, stderr } = cutoff('evaluate', ...args());
      assert.doesNotMatch(stdout + stderr, OBEYED);
      assert.match(stdout + stderr, /a\\u001b\[31m/);
    });
  }

  it('is escaped in JSON, and still reads back as it was', () => {
    const { stdout } = cutoff('evaluate', classes(), '--json');
    assert.doesNotMatch(stdout, OBEYED);
    assert.ok(JSON.parse(stdout).models[0].classes.some(({ label }) => label === LOUD));
  });
});
