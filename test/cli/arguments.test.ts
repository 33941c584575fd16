import assert from 'node:assert/strict';
import { parseArguments } from '../../src/cli/arguments';
import { cutoffIn } from '../support/cli';
import { folderWith } from '../support/files';
import { run } from '../support/runs';

const parse = (line) => parseArguments(line.split(' ').filter(Boolean));

describe('the arguments', () => {
  it('may repeat, come in any order, and have values that start with a dash', () => {
    const { files, options } = parse('--score a evaluate --positive -1 f.csv --score=b --threshold -1e-3');
    assert.deepEqual(
      [files, options.score, options.positive, options.threshold],
      [['f.csv'], ['a', 'b'], '-1', -0.001],
    );
  });

  it('split a filter at its first sign', () => {
    assert.deepEqual(parse('evaluate f --where a=b=c --where d!=').options.where, [
      { column: 'a', test: 'is', value: 'b=c' },
      { column: 'd', test: 'is-not', value: '' },
    ]);
  });

  for (const [line, message] of [
    ['', /No command/],
    ['evalute f', /"evalute" is not a command/],
    ['evaluate f --treshold 1', /"--treshold" is not an option/],
    ['evaluate f --truth', /--truth needs a value/],
    ['evaluate f --truth --json', /--truth needs a value/],
    ['evaluate f --id a --id b', /given twice/],
    ['evaluate f --lower-is-positive=no', /takes no value/],
    ['evaluate f --threshold 0,5', /needs a number/],
    ['evaluate f --threshold=', /needs a number/],
    ['evaluate f --top 0', /whole number/],
    ['evaluate f --top 1.5', /whole number/],
    ['evaluate f --where split', /COLUMN=VALUE/],
    ['evaluate f --memory-limit -5', /megabytes/],
  ]) {
    it(`refuse "${line}"`, () => {
      assert.throws(
        () => parse(line),
        ({ problem }) => problem.code === 'bad-option' && message.test(problem.message),
      );
    });
  }
});

describe('a flag that a command does not use', () => {
  for (const [command, flag, value] of [
    ['curve', '--slice', 'id'],
    ['curve', '--threshold', '0.3'],
    ['curve', '--goal', 'f1'],
    ['curve', '--tune-on', 'missing.csv'],
    ['check --min f1=0.1', '--slice', 'id'],
    ['check --min f1=0.1', '--top', '5'],
  ]) {
    it(`is reported, and changes no exit status: ${command} ${flag}`, () => {
      const { status, stderr } = cutoffIn(
        folderWith({ 'p.csv': run(3) })(),
        ...command.split(' '),
        'p.csv',
        flag,
        value,
      );
      assert.equal(status, 0, stderr);
      assert.match(stderr, new RegExp(`warning: .*${flag} `));
    });
  }
});
