import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cutoff, cutoffIn } from '../support/cli';
import { csv, EXAMPLES, fileWith, folderWith, ROOT } from '../support/files';
import { commit } from '../support/git';
import { assertNear } from '../support/results';
import { run, runRows } from '../support/runs';
const CLI = join(ROOT, 'dist', 'cli.js');
const node = (args, options) => spawnSync(process.execPath, args, { encoding: 'utf8', ...options });

function checks(files, args, status, pattern) {
  const { status: found, stdout, stderr } = cutoffIn(folderWith(files)(), 'check', ...args.split(' '));
  assert.equal(found, status, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

describe('the gate never passes by accident', () => {
  it('keeps its status when its pipes close', async () => {
    const child = spawn(process.execPath, [CLI, 'check', 'spam.csv', '--min', 'f1=0.99'], { cwd: EXAMPLES });
    child.stdout.destroy();
    child.stderr.destroy();
    assert.deepEqual(await once(child, 'exit'), [1, null]);
  });

  it('exits with 2 on a crash', () => {
    const crash = fileWith('process.stdout.write = () => { throw new RangeError("boom"); };', 'crash.js');
    const { status, stderr } = node(['--require', crash, CLI, 'evaluate', 'spam.csv'], { cwd: EXAMPLES });
    assert.deepEqual([status, /failed unexpectedly \(boom\)/.test(stderr)], [2, true]);
  });

  it('calls a collapse with few positives', () => {
    const few = (rows) => rows.slice(0, 45);
    checks({ 'a.csv': run(5, few), 'b.csv': run(0, few) }, 'b.csv --base a.csv', 1, /worse.*permutation test/);
  });

  it('applies both of two limits on one metric', () => {
    checks({ 'p.csv': run(2) }, 'p.csv --min f1=0.999 --min f1=0.1', 1, /FAIL.*0\.999[^]*pass.*0\.1/);
  });

  it('fails on a key that is written twice', () => {
    const config = '{"files": {"p.csv": {"min": {"f1": 0.999}, "min": {"recall": 0.1}}}}';
    checks({ 'p.csv': run(2), 'cutoff.json': config }, 'p.csv', 1, /"min" is written twice/);
  });

  it('fails where the first model has no values and another takes its place', () => {
    const rows = runRows(4).map(([, label, score]) => [label, 'nan', score]);
    checks(
      { 'p.csv': csv('label,score,old_score', rows) },
      'p.csv --min f1=0.1',
      1,
      /"score" is named like a prediction/,
    );
  });

  it('checks every stacked model', () => {
    const rows = [4, 0].flatMap((skill) => runRows(skill).map((row) => [`m${skill}`, ...row]));
    checks({ 'p.csv': csv('model,id,label,score', rows) }, 'p.csv --min f1=0.7', 1, /pass.*"m4"[^]*FAIL.*"m0"/);
  });

  it('names the threshold, and says when it was tuned here', () => {
    const pets = run(3, (rows) => rows.map(([id, label, score]) => [id, ['dog', 'cat'][label], score]));
    const line = /f1 of "score" at threshold 0\.\d+ is .* tuned on these same rows/;
    checks({ 'p.csv': pets }, 'p.csv --positive cat --goal f1 --min f1=0.1', 0, line);
  });

  it('meets a goal at the prevalence that is given', () => {
    const path = folderWith({ 'p.csv': run(3) });
    const modelAt = (...args) => JSON.parse(cutoffIn(path(), 'evaluate', 'p.csv', '--json', ...args).stdout).models[0];
    // Weighting the negatives to that prevalence must give the same threshold.
    const rows = runRows(3);
    const positives = rows.filter(([, label]) => label === 1).length;
    const weight = (positives / (rows.length - positives)) * (0.98 / 0.02);
    const weighted = fileWith(
      csv(
        'id,label,score,sample_weight',
        rows.map((row) => [...row, row[1] ? 1 : weight]),
      ),
    );
    for (const goal of ['precision=0.6', 'f1', 'cost=1:5']) {
      const expected = JSON.parse(cutoff('evaluate', weighted, '--json', '--goal', goal).stdout).models[0];
      const { threshold, atPrevalence } = modelAt('--goal', goal, '--prevalence', '0.02');
      assert.equal(threshold, expected.threshold);
      assert.notEqual(threshold, modelAt('--goal', goal).threshold);
      assertNear(atPrevalence.precision, expected.precision, 1e-9);
    }
  });
});

describe('a base from git', () => {
  const against = (path, file, env = {}) =>
    node([CLI, 'check', file, '--base-ref', 'HEAD'], { cwd: path(), env: { ...process.env, ...env } });

  it('follows the link that the commit has', function () {
    if (process.platform === 'win32') this.skip();
    const path = folderWith({ 'good.csv': run(4), 'bad.csv': run(1) });
    symlinkSync('good.csv', path('latest.csv'));
    commit(path(), '.');
    rmSync(path('latest.csv'));
    symlinkSync('bad.csv', path('latest.csv'));
    assert.match(against(path, 'latest.csv').stdout, /FAIL.*worse/);
  });

  it("is found under a hook's GIT_DIR, and may be a folder of parts", () => {
    const path = folderWith({ 'runs/out/part-0.csv': run(4) });
    commit(path(), '.');
    writeFileSync(path('runs/out/part-0.csv'), run(1));
    assert.match(against(path, 'runs/out', { GIT_DIR: '.git' }).stdout, /FAIL.*worse/);
  });

  it("gives git's own cause", () => {
    const path = folderWith({ 'p.csv': run(4) });
    commit(path(), '.');
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: path('none') };
    assert.match(against(path, 'p.csv', env).stderr, /dubious ownership/);
  });
});
