// What differs on Windows. It runs on Windows' Node with the built bundles alone, since the test tools are not there.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { copyFileSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const { Worker } = require('node:worker_threads');

const dist = join(__dirname, '..', '..', 'dist');
const folder = mkdtempSync(join(tmpdir(), 'cutoff-'));
const rowsOf = (count) =>
  `label,score\n${Array.from({ length: count }, (_, row) => `${row % 2},0.${(row * 7919) % 100003}\n`).join('')}`;
const cutoff = (args, env = process.env) =>
  JSON.parse(
    spawnSync(process.execPath, [join(dist, 'cli.js'), ...args, '--json'], { cwd: folder, env, encoding: 'utf8' })
      .stdout,
  );

const CHECKS = {
  'a pattern is expanded'() {
    mkdirSync(join(folder, 'Runs'));
    for (const name of ['A.csv', 'B.csv']) writeFileSync(join(folder, 'Runs', name), rowsOf(100));
    assert.deepEqual(
      cutoff(['compare', 'Runs\\*.csv']).models.map(({ name }) => name),
      ['Runs\\A.csv', 'Runs\\B.csv'],
    );
  },

  'cutoff.json applies whatever the case in which a path is typed'() {
    writeFileSync(join(folder, 'cutoff.json'), '{ "files": { "Runs/A.csv": { "threshold": 0.3 } } }');
    assert.equal(cutoff(['evaluate', 'runs\\a.CSV']).models[0].threshold, 0.3);
  },

  'a git.exe in the current folder is not run'() {
    copyFileSync(process.execPath, join(folder, 'git.exe'));
    const { problems } = cutoff(['check', 'Runs\\A.csv', '--base-ref', 'HEAD'], {
      ...process.env,
      PATH: 'C:\\windows;.',
    });
    assert.match(problems[0].message, /Git is not installed/);
  },

  async 'a writer can rename over a file that the worker is evaluating'() {
    const path = join(folder, 'large.csv');
    const text = rowsOf(4_000_000);
    const drafts = Array.from({ length: 5 }, (_, index) => `${path}.${index}`);
    for (const each of [path, ...drafts]) writeFileSync(each, text);
    const worker = new Worker(join(dist, 'worker.js'));
    let id = 0;
    const open = (onProgress = () => undefined) =>
      new Promise((done) => {
        const receive = (message) =>
          message.type === 'progress' ? onProgress() : (worker.off('message', receive), done(message.output));
        worker
          .on('message', receive)
          .postMessage({ id: ++id, method: 'open', input: { path, readOptions: {}, options: {}, plots: true } });
      });
    // Like Python's os.replace, the writer tries only once.
    while (drafts.length > 0) {
      const before = drafts.length;
      const { view } = await open(() => drafts.length === before && renameSync(drafts.pop(), path));
      assert.deepEqual([drafts.length, view.result.rows], [before - 1, 4_000_000]);
    }
    assert.equal((await open()).view.result.rows, 4_000_000);
    // An idle worker that holds the rows holds no handle.
    renameSync(path, `${path}.old`);
    await worker.terminate();
  },
};

async function main() {
  assert.equal(process.platform, 'win32');
  for (const [name, check] of Object.entries(CHECKS)) {
    await check();
    console.log(`ok   ${name}`);
  }
}

main().catch((error) => {
  console.log(error);
  process.exit(1);
});
