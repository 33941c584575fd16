import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { WorkerClients } from '../../src/live/client';
import { TemporaryCopies } from '../../src/live/copies';
import { eventually } from '../support/eventually';
import { fileWith, folderWith } from '../support/files';
import { failed, predictions, ready, replace, trackedFile, WORKER } from '../support/live';
import { seeded } from '../support/random';

const TEMP = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';

describe('a live file, over 200 rewrites, appends, renames and deletions', () => {
  const workers = new Set();
  const onWorker = (worker) => workers.add(worker.once('exit', () => workers.delete(worker)));
  const usualTemp = process.env[TEMP];
  const owned = [];
  const end = () => owned.splice(0).forEach((own) => own.dispose());

  beforeEach(() => {
    process.on('worker', onWorker);
    process.env[TEMP] = folderWith()();
  });

  afterEach(() => {
    end();
    process.off('worker', onWorker);
    if (usualTemp === undefined) delete process.env[TEMP];
    else process.env[TEMP] = usualTemp;
  });

  const temporary = () => readdirSync(process.env[TEMP], { recursive: true });
  const census = async () => {
    // The timer that resumed the test is still counted as active until this turn of the event loop ends.
    await setImmediate();
    return {
      workers: workers.size,
      temporary: temporary().length,
      // Windows has no list of a process's open files.
      descriptors: existsSync('/dev/fd') ? readdirSync('/dev/fd').length : 0,
      listeners: [process, ...workers].flatMap((own) => own.eventNames().flatMap((name) => own.listeners(name))).length,
      timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
    };
  };
  const noMoreThan = (most) =>
    eventually(async () => {
      for (const [what, count] of Object.entries(await census()))
        assert.ok(count <= most[what], `There are ${count} ${what}, not ${most[what]}`);
    });

  for (const held of [true, false]) {
    it(`piles up no workers, copies, descriptors, listeners or timers, ${held ? 'with' : 'without'} a panel`, async () => {
      const { file } = trackedFile(fileWith(predictions(10)), owned, {
        timing: { debounceMs: 1, settleMs: 5 },
        clients: new WorkerClients(WORKER, 20),
      });
      const { path } = file;
      let rows = 10;
      // Each rewrite has other scores, so that it is not taken for the rest of the version before it.
      const rewrite = () => writeFileSync(path, predictions(++rows).replace('0.005', `0.00${rows}`));
      const operations = [
        rewrite,
        () => (existsSync(path) ? (rows++, appendFileSync(path, '1,0.5\n')) : rewrite()),
        () => replace(path, predictions(++rows)),
        () => rmSync(path, { force: true }),
      ];
      const landed = () => (file.changed(), existsSync(path) ? ready(file, rows) : failed(file, 'unreadable'));
      /** Two settled saves, so that there is a previous one, and its verdict. */
      const rest = async () => {
        for (let save = 0; save < 2; save++) {
          const before = file.state.trend;
          rewrite();
          await landed();
          await eventually(() => assert.ok(file.state.status.settled && file.state.trend !== before));
        }
        await eventually(() => assert.ok(file.state.comparisons?.sinceLastSave));
      };

      const unopened = await census();
      if (held) file.hold();
      await rest();
      // A panel has a worker, and any file a poll. On disk are one folder, and a folder and a copy for each of two saves.
      const atRest = {
        ...(await census()),
        workers: Number(held),
        timers: unopened.timers + 1,
        temporary: 5,
      };
      await noMoreThan(atRest);
      assert.equal(temporary().filter((name) => name.endsWith('.csv')).length, 2);

      const random = seeded(5);
      for (let step = 0; step < 200; step++) {
        await operations[Math.floor(random() * operations.length)]();
        // The other changes follow the previous one immediately. Without a panel, each read starts a worker.
        if (random() < (held ? 0.5 : 0.1)) await landed();
        else file.changed();
      }
      await rest();
      await noMoreThan(atRest);
      end();
      // Node itself keeps some descriptors from their first use on.
      await noMoreThan({ ...unopened, descriptors: atRest.descriptors });
    });
  }

  it('starts no folder for a copy that was asked for just before the end', async () => {
    const copies = new TemporaryCopies();
    const kept = copies.keep(fileWith(predictions(10)));
    copies.dispose();
    await assert.rejects(kept);
    assert.deepEqual(temporary(), []);
  });
});
