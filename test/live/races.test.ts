import assert from 'node:assert/strict';
import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { WorkerClients } from '../../src/live/client';
import { eventually } from '../support/eventually';
import { fileWith, folderWith } from '../support/files';
import { failed, follower, predictions, ready, replace, rowsInWorker, setThreshold, WORKER } from '../support/live';
import { seeded } from '../support/random';
import { resultOf } from '../support/results';

/** The real worker, except that it dies on opening X if X.fatal exists, and delays its outcome while `gate` exists. */
const UNRELIABLE_WORKER = `
  const { existsSync, writeFileSync } = require('node:fs');
  const { parentPort } = require('node:worker_threads');
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (message) => {
    while (message.output?.view && existsSync(__dirname + '/gate')) {
      writeFileSync(__dirname + '/waiting', '');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
    post(message);
  };
  parentPort.on('message', ({ input }) => existsSync(input?.path + '.fatal') && process.exit(3));
  require(${JSON.stringify(WORKER)});
`;

describe('a live file under pressure', () => {
  const follow = follower();
  const unreliable = () => {
    const path = folderWith({ 'worker.js': UNRELIABLE_WORKER, 'a.csv': predictions(10), 'b.csv': predictions(20) });
    return { path, options: { clients: new WorkerClients(path('worker.js')), settleMs: 60_000 } };
  };

  /** A file of 10 rows whose worker has read a rewrite with 12 rows, but has not replied yet. */
  const caughtReading = async () => {
    const { path, options } = unreliable();
    const file = follow(path('a.csv'), options);
    file.hold();
    await ready(file, 10);
    writeFileSync(path('gate'), '');
    writeFileSync(file.path, predictions(12));
    file.refresh();
    await eventually(() => assert.ok(existsSync(path('waiting'))));
    return { file, resume: () => rmSync(path('gate')) };
  };

  it('lists the rows of the result on show when a cancel comes too late', async () => {
    const { file, resume } = await caughtReading();
    file.cancel();
    resume();
    assert.equal(await rowsInWorker(file), file.state.view.result.rows);
    assert.equal(file.state.status.problem.code, 'cancelled');
  });

  it('applies a threshold set during a reading to the new revision', async () => {
    const { file, resume } = await caughtReading();
    setThreshold(file, 0.2);
    resume();
    await ready(file, 12, 0.2);
    const { tp, fp } = file.state.view.plots.models[0].curve;
    assert.equal(tp.at(-1) + fp.at(-1), 12);
  });

  it('never calls a superseded reading ready', async () => {
    const { file, resume } = await caughtReading();
    writeFileSync(file.path, predictions(14));
    file.changed();
    resume();
    await ready(file, 14);
    assert.ok(!file.states.some(({ status, view }) => status.is === 'ready' && view.result.rows === 12));
  });

  it('notices without a watcher that a cutoff.json was deleted straight after it was first read', async () => {
    const { path, options } = unreliable();
    writeFileSync(path('cutoff.json'), '{ "files": { "*.csv": { "threshold": 0.3 } } }');
    writeFileSync(path('gate'), '');
    const file = follow(path('a.csv'), { ...options, settleMs: 40 });
    file.hold();
    await eventually(() => assert.ok(existsSync(path('waiting'))));
    rmSync(path('cutoff.json'));
    rmSync(path('gate'));
    await ready(file, 10, 0.5);
  });

  it('still updates while it is written without pause', async () => {
    const file = follow(fileWith(predictions(2000)), { debounceMs: 1 });
    file.hold();
    const writer = setInterval(() => {
      appendFileSync(file.path, '1,0.5\n');
      file.changed();
    }, 1);
    const seen = () =>
      new Set(file.states.filter(({ status }) => status.is === 'ready').map(({ view }) => view.result.rows));
    await eventually(() => assert.ok(seen().size >= 3)).finally(() => clearInterval(writer));
  });

  for (const seed of [1, 2, 3]) {
    it(`ends equal to a fresh evaluation after 200 rapid operations, never going back (seed ${seed})`, async () => {
      const random = seeded(seed);
      const file = follow(fileWith(predictions(10)), { debounceMs: 1 });
      let rows = 10;
      const write = async () => {
        await replace(file.path, predictions((rows += 2)));
        file.changed();
      };
      const move = () => setThreshold(file, Math.round(random() * 100) / 100);
      const operations = [
        ...[write, write, write, move, move, move],
        () => (rmSync(file.path, { force: true }), file.changed()),
        () => file.setPreferences({ ...file.state.preferences, readOptions: { lowerIsPositive: random() < 0.5 } }),
        () => file.refresh(),
        () => file.cancel(),
        () => (random() < 0.2 ? file.release() : file.hold()),
      ];
      file.hold();
      await ready(file, 10);
      for (let step = 0; step < 200; step++) {
        await operations[Math.floor(random() * operations.length)]();
        // The pauses only vary where the next operation falls; nothing is expected of them.
        await (random() < 0.5 ? setImmediate() : setTimeout(random() * 10));
      }
      await write();
      const { readOptions, options } = file.state.preferences;
      const fresh = await resultOf(file.path, readOptions, options);
      await eventually(() => {
        assert.deepEqual(file.state.status, { is: 'ready', settled: true });
        assert.deepEqual(file.state.view.result, fresh);
      });

      const views = file.states.flatMap(({ view }) => view ?? []);
      views.forEach(({ result, plots }, index) => {
        assert.ok(result.rows >= (views[index - 1]?.result.rows ?? 0), 'An older revision landed');
        if (plots) assert.equal(2 * plots.models[0].curve.tp.at(-1), result.rows);
      });
    });
  }

  for (const [whose, start] of [
    ['its own', (file) => file.hold()],
    ['the shared', (file) => file.changed()],
  ]) {
    it(`says that ${whose} worker died, spares other files, and works on a retry`, async () => {
      const { path, options } = unreliable();
      const [file, other] = ['a.csv', 'b.csv'].map((name) => follow(path(name), options));
      writeFileSync(path('a.csv.fatal'), '');
      start(file);
      start(other);
      assert.match((await failed(file, 'internal-error')).message, /stopped unexpectedly.*try again/);
      await ready(other, 20);
      assert.ok(other.states.every(({ status }) => status.is !== 'failed'));
      rmSync(path('a.csv.fatal'));
      file.refresh();
      await ready(file, 10);
    });
  }
});
