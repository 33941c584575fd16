import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { fileWith, folderWith } from '../support/files';
import { failed, follower, predictions, ready, replace, rowsInWorker, setThreshold } from '../support/live';

describe('a live file', () => {
  const follow = follower();
  const held = async (options = {}) => {
    const file = follow(fileWith(predictions(10)), options);
    file.hold();
    await ready(file, 10);
    return file;
  };

  it('follows a rewrite, an append, a rename and a deletion, and keeps the threshold', async () => {
    const file = await held({ settleMs: 60_000 });
    const { path } = file;
    setThreshold(file, 0.3);
    await ready(file, 10, 0.3);

    writeFileSync(path, predictions(12));
    file.changed();
    await ready(file, 12, 0.3);

    appendFileSync(path, '1,0.9\n');
    file.changed();
    await ready(file, 13, 0.3);

    await replace(path, predictions(14));
    file.changed();
    await ready(file, 14, 0.3);

    rmSync(path);
    file.changed();
    await failed(file, 'unreadable');
    writeFileSync(path, predictions(16));
    file.changed();
    await ready(file, 16, 0.3);
  });

  it('settles, and notices a write that no watcher reports', async () => {
    const file = await held();
    writeFileSync(file.path, predictions(12));
    await ready(file, 12);
    await eventually(() => assert.equal(file.state.status.settled, true));
  });

  it('notices a change to its cutoff.json that no watcher reports', async () => {
    const path = folderWith({ 'a.csv': predictions(10), 'cutoff.json': '{}' });
    const file = follow(path('a.csv'));
    file.hold();
    await ready(file, 10);
    file.refresh();
    await ready(file, 10);
    writeFileSync(path('cutoff.json'), '{ "files": { "*": { "threshold": 0.3 } } }');
    await ready(file, 10, 0.3);
  });

  it('keeps the last good result, its rows and its slider while the file is bad', async () => {
    const file = await held();
    writeFileSync(file.path, '');
    await failed(file, 'empty');
    assert.equal(file.state.view.result.rows, 10);
    assert.equal(await rowsInWorker(file), 10);
    setThreshold(file, 0.2);
    await eventually(() => assert.equal(file.state.view.result.models[0].threshold, 0.2));
    assert.equal(file.state.status.is, 'failed');
  });

  it('answers a fast drag with its last threshold, and no queue, reading or new plots', async () => {
    const file = await held({ settleMs: 60_000 });
    const { plots } = file.state.view;
    file.states.length = 0;
    for (let step = 1; step <= 90; step++) setThreshold(file, step / 100);
    await ready(file, 10, 0.9);
    assert.ok(new Set(file.states.map(({ view }) => view)).size <= 3);
    assert.ok(file.states.every(({ status, view }) => status.is === 'ready' && view.plots === plots));
  });

  it('reads again when the read options change', async () => {
    const file = await held();
    file.setPreferences({ readOptions: { positive: '0' }, options: {} });
    await eventually(() => assert.equal(file.state.view.result.positive, '0'));
  });

  it('can be cancelled, and then read again', async () => {
    const file = follow(fileWith(predictions(10)));
    file.hold();
    file.cancel();
    assert.equal(file.state.status.problem.code, 'cancelled');
    file.refresh();
    await ready(file, 10);
    file.cancel();
    assert.equal(file.state.status.is, 'ready');
  });

  it('can be cancelled between a reading that a write ended and the next', () => {
    const file = follow(fileWith(predictions(10)));
    file.hold();
    file.changed();
    file.cancel();
    assert.equal(file.state.status.problem?.code, 'cancelled');
  });

  it('keeps only its result once released, and still follows writes and thresholds', async () => {
    const file = await held();
    file.release();
    assert.deepEqual(
      [file.state.view.result.rows, file.state.view.plots, file.state.preview],
      [10, undefined, undefined],
    );
    await assert.rejects(rowsInWorker(file), /no longer in memory/);
    writeFileSync(file.path, predictions(12));
    file.changed();
    await ready(file, 12);
    setThreshold(file, 0.2);
    await ready(file, 12, 0.2);
    assert.equal(file.state.view.plots, undefined);
  });

  it('does not lose a threshold set just before its release', async () => {
    const file = await held();
    setThreshold(file, 0.2);
    file.release();
    await ready(file, 10, 0.2);
  });

  it('finishes a reading that was under way at its release', async () => {
    const file = follow(fileWith(predictions(10)));
    file.hold();
    file.release();
    await ready(file, 10);
    assert.equal(file.state.view.plots, undefined);
  });

  it('names cutoff.json as a file to watch, even a broken one', async () => {
    const path = folderWith({ 'a.csv': predictions(10), 'cutoff.json': '{' });
    const file = follow(path('a.csv'));
    file.changed();
    await failed(file, 'bad-config');
    assert.deepEqual(file.dependencies, [path('cutoff.json')]);
  });

  for (const [what, make, message] of [
    ['a folder', () => folderWith()(), /is a folder/],
    ['a named pipe', (path) => (execFileSync('mkfifo', [path]), path), /is a pipe/],
    ['a broken link', (path) => (symlinkSync(`${path}.gone`, path), path), /does not exist/],
  ]) {
    it(`refuses ${what} in a sentence`, async function () {
      if (process.platform === 'win32' && what !== 'a folder') this.skip();
      const file = follow(make(folderWith()('a.csv')));
      file.hold();
      assert.match((await failed(file, 'unreadable')).message, message);
    });
  }
});
