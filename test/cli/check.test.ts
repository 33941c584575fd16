import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { cutoffIn } from '../support/cli';
import { example, folderWith } from '../support/files';
import { commit } from '../support/git';
import { run } from '../support/runs';

function gives(folder, line, status, said) {
  const result = cutoffIn(folder, 'check', ...line.split(' ').filter(Boolean));
  assert.equal(result.status, status, result.stdout + result.stderr);
  assert.match(result.stdout + result.stderr, said);
}

describe('cutoff check', () => {
  const at = folderWith({
    'spam.csv': example('spam.csv'),
    'digits.csv': example('digits.csv'),
    'eights.csv': example('eights.csv'),
    'weak.csv': run(1),
    'strong.csv': run(3),
    'easy.csv': run(3, (rows) => rows.slice(1)),
    'blanked.csv': run(3, ([[id, truth], ...rest]) => [[id, truth, ''], ...rest]),
    'relabelled.csv': run(3, ([[id, truth, score], ...rest]) => [[id, 1 - truth, score], ...rest]),
  });
  for (const [line, status, said] of [
    ['spam.csv --min f1=0.5 --max fp=3 --min precisionAtK.3=0.6 --min rows=20', 0, /All of 4 checks passed/],
    ['spam.csv --min f1=0.5455', 1, /f1 is 0\.545455, below the minimum of 0\.5455/],
    ['spam.csv --threshold 2 --max precision=1', 1, /precision is undefined/],
    ['spam.csv --min f2=0.1', 2, /"f2" is not a metric/],
    ['spam.csv --min constructor=0', 2, /not a metric/],
    ['spam.csv --min f1=0.1 --goal recall=0.9 --confidence 0.99', 1, /out of reach/],
    ['spam.csv gone.csv --min f1=0.1', 2, /"gone.csv" does not exist/],
    ['spam.csv', 2, /nothing to check/],
    ['', 2, /nothing to check/],
    [
      'digits.csv --min macro.f1=0.9 --min classes.8.recall=0.85',
      1,
      /pass.*macro\.f1[^]*FAIL.*classes\.8\.recall is 0\.8276/,
    ],
    ['digits.csv --min classes.cat.recall=0', 1, /undefined/],
    ['eights.csv --min f1=0.75', 0, /f1 of "score_logistic"/],
    ['eights.csv --score score_logistic --score score_tree --min f1=0.75', 1, /FAIL.*"score_tree"/],
    ['strong.csv --base weak.csv', 0, /better/],
    ['weak.csv --base strong.csv', 1, /worse/],
    ['easy.csv --base weak.csv', 1, /1 row is in only one/],
    ['blanked.csv --base weak.csv', 1, /1 row is in only one/],
    ['relabelled.csv --base weak.csv', 1, /1 has another truth/],
    ['strong.csv --base gone.csv', 2, /does not exist/],
  ]) {
    it(`exits with ${status} on "${line}"`, () => gives(at(), line, status, said));
  }

  it('runs every min and max in cutoff.json, and fails on a pattern with no match', () => {
    const config = (extra) =>
      JSON.stringify({ files: { 'runs/*/p.csv': { min: { f1: 0.5 } }, 'runs/b/p.csv': { max: { fp: 0 } }, ...extra } });
    const own = folderWith({ 'runs/a/p.csv': run(3), 'runs/b/p.csv': run(12), 'cutoff.json': config({}) });
    gives(own('runs'), '', 0, /All of 3 checks passed/);
    writeFileSync(own('cutoff.json'), config({ 'old/**/*.csv': { min: { f1: 0 } } }));
    gives(own(), '', 1, /old\/\*\*\/\*\.csv: No file matches/);
  });

  it('compares with the file at a git ref, and says why where it cannot', () => {
    const own = folderWith({
      'p.csv': run(3),
      'new.csv': run(3),
      'big.csv': 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n',
    });
    commit(own(), 'p.csv', 'big.csv');
    gives(own(), 'p.csv --base-ref HEAD', 0, /too close to call/);
    for (const name of ['p.csv', 'big.csv']) writeFileSync(own(name), run(1));
    gives(own(), 'p.csv --base-ref HEAD', 1, /Against HEAD: worse/);
    gives(own(), 'new.csv --base-ref HEAD', 2, /not tracked by git/);
    gives(own(), 'big.csv --base-ref HEAD', 2, /LFS pointer/);
    gives(own(), 'p.csv --base-ref=--help', 2, /no commit "--help"/);
  });
});
