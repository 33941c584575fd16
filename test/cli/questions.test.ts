import assert from 'node:assert/strict';
import { readingLines, withFlags } from '../../src/cli/problems';
import * as library from '../../src/library/index';
import { problem } from '../../src/shared/problem';
import { cutoffIn } from '../support/cli';
import { folderWith } from '../support/files';
import { twoTruths } from '../support/questions';
import { ROWS } from '../support/reading';

describe('a question on the command line', () => {
  const path = folderWith({ 'a.csv': twoTruths(), 'odd.csv': twoTruths(ROWS, ['$(first)', '--second']) });
  const run = (...args) => cutoffIn(path(), ...args);

  it('exits with 2, and has a line for each reading', () => {
    for (const command of [['evaluate'], ['check', '--min', 'f1=0.1']]) {
      const { status, stderr } = run(...command, 'a.csv');
      assert.equal(status, 2);
      assert.match(
        stderr,
        /^error: [^\n]*\n( {2}--truth (first|second) +".*: F1 0\.\d{3}, average precision 0\.\d{3}\n){2}$/,
      );
    }
  });

  for (const file of ['a.csv', 'odd.csv']) {
    it(`gives the arguments that choose each reading of ${file}, and the numbers that they lead to`, () => {
      const [{ readings, candidates, message }] = JSON.parse(run('evaluate', file, '--json').stdout).problems;
      assert.deepEqual([readings.length, candidates.length], [2, 2]);
      assert.match(message, /\(--truth.* or --truth.*\)\.$/);
      for (const { flags, metrics } of readings) {
        const [model] = JSON.parse(run('evaluate', file, ...flags, '--json').stdout).models;
        assert.deepEqual(
          metrics.map(({ value }) => value),
          [model.f1, model.averagePrecision],
        );
      }
    });
  }

  it('never prints a name that a shell could execute as a flag', () => {
    const { stderr } = run('evaluate', 'odd.csv');
    assert.match(stderr, /^ {2}--truth VALUE /m);
    assert.doesNotMatch(stderr, /--truth[ =]"?\$/);
  });

  it('says how to name another truth where one reading is offered', () => {
    const readings = [{ title: '"vip" is the truth', readOptions: { truth: 'vip' } }];
    const question = problem('ambiguous-columns', 'Is "vip" the truth?', { fix: { kind: 'labels-file' }, readings });
    assert.equal(withFlags(question).message, 'Is "vip" the truth (--truth vip or --labels FILE or --truth COL)?');
    assert.deepEqual(readingLines(question), ['  --truth vip  "vip" is the truth']);
  });

  it("is in the library's error, with options that the library takes", async () => {
    const { readings } = await library.evaluate(path('a.csv')).catch((error) => error);
    const { models } = await library.evaluate(path('a.csv'), readings[0].readOptions);
    assert.equal(models[0].f1, readings[0].metrics[0].value);
  });
});
