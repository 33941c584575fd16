import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WorkerClients } from '../../src/live/client';
import { ROOT } from '../support/files';
import { failed, follower, predictions, ready } from '../support/live';

// Root ignores permissions, so as root these tests run as the user `nobody`, on a copy of the build that it can read.
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;

const LOCKED = [
  ['a prediction file', 'run/p.csv', /no permission to read "p\.csv"; change its permissions/],
  ['a labels file', 'run/y.csv', /no permission to read "y\.csv"; change its permissions/],
  ['a cutoff.json', 'cutoff.json', /no permission to read "cutoff\.json"; change its permissions/],
  ['a folder', 'run', /no permission to open the folder "run", or one above it; change its permissions/],
];

describe('without permission', () => {
  const follow = follower();
  let home;
  const at = (name) => join(home, name);

  beforeEach(function () {
    if (process.platform === 'win32') this.skip();
    home = mkdtempSync(join(tmpdir(), 'cutoff-locked-'));
    cpSync(join(ROOT, 'dist'), at('dist'), { recursive: true });
    writeFileSync(at('drop.js'), isRoot ? `process.setgid(${NOBODY}); process.setuid(${NOBODY});` : '');
    const files = { 'run/p.csv': { labels: 'run/y.csv' }, '*/*.csv': { min: { rows: 10 } } };
    writeFileSync(at('cutoff.json'), JSON.stringify({ files }));
    mkdirSync(at('run'));
    for (const name of ['p.csv', 'y.csv']) writeFileSync(at(`run/${name}`), predictions(10));
    if (isRoot) for (const name of ['', ...readdirSync(home, { recursive: true })]) chownSync(at(name), NOBODY, NOBODY);
  });

  afterEach(() => {
    if (!home) return;
    if (isRoot) process.seteuid(0);
    chmodSync(at('run'), 0o700);
    rmSync(home, { recursive: true });
  });

  function cutoff(...args) {
    const { status, stdout } = spawnSync(
      process.execPath,
      ['-r', at('drop.js'), at('dist/cli.js'), ...args, '--json'],
      {
        cwd: home,
        encoding: 'utf8',
      },
    );
    return { status, problem: JSON.parse(stdout).problems.find(({ severity }) => severity === 'error') };
  }

  for (const [what, name, message] of LOCKED) {
    it(`for ${what}, the command line names it and the way out`, () => {
      assert.equal(cutoff('evaluate', 'run/p.csv').status, 0);
      chmodSync(at(name), 0);
      const { status, problem } = cutoff('evaluate', 'run/p.csv');
      assert.deepEqual([status, problem?.code], [2, 'unreadable']);
      assert.match(problem.message, message);
    });

    it(`for ${what}, a live file says the same, and recovers by itself when permission comes back`, async () => {
      if (isRoot) process.seteuid(NOBODY);
      chmodSync(at(name), 0);
      const file = follow(at('run/p.csv'), { clients: new WorkerClients(at('dist/worker.js')) });
      file.hold();
      await failed(file, 'unreadable');
      file.refresh();
      assert.match((await failed(file, 'unreadable')).message, message);
      chmodSync(at(name), 0o700);
      await ready(file, 10);
    });
  }

  it('to list a folder, the gate does not pass over the files in it', () => {
    mkdirSync(at('open'));
    writeFileSync(at('open/p.csv'), predictions(10));
    writeFileSync(at('cutoff.json'), JSON.stringify({ files: { '*/p.csv': { min: { rows: 10 } } } }));
    assert.equal(cutoff('check').status, 0);
    chmodSync(at('run'), 0);
    const { status, problem } = cutoff('check');
    assert.deepEqual([status, problem?.code], [2, 'unreadable']);
  });
});
