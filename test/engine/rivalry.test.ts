import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engines } from '../../src/engine/client';
import { Copies } from '../../src/engine/copies';
import { LiveFile } from '../../src/engine/live-file';
import { Rivalry } from '../../src/engine/rivalry';
import { NO_PREFERENCES } from '../../src/shared/state';
import { eventually } from '../support/eventually';
import { fileWith } from '../support/files';
import { WORKER } from '../support/live';
import { evaluationOf, resultOf } from '../support/results';
import { run, runRows } from '../support/runs';

describe("a file's standing", () => {
  const owned = [];
  afterEach(() => owned.splice(0).forEach((own) => own.dispose()));

  function follow(content, { held = true, preferences = NO_PREFERENCES, memoryLimit = () => undefined } = {}) {
    const [engines, copies, timing] = [new Engines(WORKER), new Copies(), { debounceMs: 5, settleMs: 40 }];
    const file = new LiveFile(fileWith(content), preferences, {
      engines,
      memoryLimit,
      onChange: () => rivalry.follow(),
      timing,
    });
    const rivalry = new Rivalry(file, copies, () => false);
    owned.push(rivalry, file, engines, copies);
    if (held) file.hold();
    else file.refresh();
    const write = (text) => {
      writeFileSync(file.path, text);
      file.changed();
    };
    const savesAre = (count) => eventually(() => assert.equal(file.state.trend.length, count));
    const stands = (check) =>
      eventually(() => {
        assert.equal(file.state.standing.stamp, file.state.view.stamp);
        check(file.state.standing);
      });
    return { file, timing, write, savesAre, stands };
  }
  const f1Of = async (content, decision) => (await resultOf(fileWith(content), {}, decision)).models[0].f1;

  for (const held of [true, false]) {
    it(`is against the previous save, ${held ? 'with' : 'without'} a panel`, async () => {
      const { write, savesAre, stands } = follow(run(1), { held });
      await savesAre(1);
      write(run(3));
      await stands(({ sinceLastSave }) => assert.equal(sinceLastSave.verdict, 'better'));
      await savesAre(2);
      write(run(2));
      const f1 = await f1Of(run(3));
      await stands(({ sinceLastSave, rivals }) =>
        assert.deepEqual([sinceLastSave.verdict, rivals[0].model.f1], ['worse', f1]),
      );
    });
  }

  it('never takes a version that had not settled for the base', async () => {
    const { file, timing, write, savesAre, stands } = follow(run(1));
    await savesAre(1);
    timing.settleMs = 60_000;
    write(run(9, (rows) => rows.slice(0, 300)));
    await eventually(() => assert.equal(file.state.view.result.rows, 300));
    write(run(3));
    await stands(({ sinceLastSave }) =>
      assert.deepEqual([sinceLastSave.verdict, sinceLastSave.sharedRows], ['better', 400]),
    );
  });

  it("cuts the previous save at the file's own threshold, and another file at that file's", async () => {
    const path = fileWith(run(2), 'other.csv');
    const { file, write, savesAre, stands } = follow(run(1), {
      preferences: { ...NO_PREFERENCES, rivals: [{ kind: 'file', path }] },
    });
    await savesAre(1);
    write(run(3));
    file.setPreferences({
      ...file.state.preferences,
      decision: {
        thresholds: [
          ['score', 0.7],
          [`file:${path}`, 0.2],
        ],
      },
    });
    const expected = [await f1Of(run(1), { threshold: 0.7 }), await f1Of(run(2), { threshold: 0.2 })];
    await stands(({ rivals }) =>
      assert.deepEqual(
        rivals.map(({ model }) => model.f1),
        expected,
      ),
    );
  });

  it('reads another file in the direction that cutoff.json gives this one, whatever its column is called', async () => {
    const path = fileWith(run(-3).replace('score', 'p'), 'other.csv');
    const { file, stands } = follow(run(-1), { preferences: { ...NO_PREFERENCES, rivals: [{ kind: 'file', path }] } });
    writeFileSync(
      join(file.path, '..', 'cutoff.json'),
      '{ "files": { "predictions.csv": { "score": "score", "lowerIsPositive": true } } }',
    );
    file.changed();
    await stands(({ rivals }) => assert.ok(rivals[0].model.rocAuc > 0.9));
  });

  it('shows no change where only the labels file has changed', async () => {
    const labels = fileWith(run(3), 'labels.csv');
    const { file, write, savesAre, stands } = follow(run(3), { preferences: { choices: { labels }, decision: {} } });
    await savesAre(1);
    write(run(3));
    await stands(({ rivals }) => assert.ok(rivals[0].model.f1 > 0.5));
    writeFileSync(
      labels,
      run(3, (rows) => rows.map(([id, truth, score]) => [id, 1 - truth, score])),
    );
    file.changed();
    await stands(({ rivals }) =>
      assert.ok(rivals[0].model.f1 < 0.5 && rivals[0].model.f1 === file.state.view.result.models[0].f1),
    );
  });

  describe('in memory', () => {
    const others = () => ['a.csv', 'b.csv'].map((name) => ({ kind: 'file', path: fileWith(run(2), name) }));
    const bytesOfOne = async () => (await evaluationOf(fileWith(run(2)))).bytes;
    const failures = (codes) => (standing) =>
      assert.deepEqual(
        standing.rivals.map(({ failure }) => failure?.code),
        codes,
      );
    const compareWith = (file, rivals) => file.setPreferences({ ...file.state.preferences, rivals });

    it("counts its rivals' columns with the file's own, until the last is dropped", async () => {
      const [rivals, bytes] = [others(), await bytesOfOne()];
      const { file } = follow(run(1));
      for (const count of [0, 2, 1, 0]) {
        compareWith(file, rivals.slice(0, count));
        await eventually(() => assert.equal(file.state.view.bytes, (1 + count) * bytes));
      }
    });

    it('refuses the rival that does not fit beside the others, and reads it once there is room', async () => {
      const [rivals, bytes] = [others(), await bytesOfOne()];
      const { file, stands } = follow(run(1), { memoryLimit: () => 2.5 * bytes });
      compareWith(file, rivals);
      await stands(failures([undefined, 'over-limit']));
      assert.match(file.state.standing.rivals[1].failure.message, /beside those of the open files; compare fewer/);
      compareWith(file, rivals.slice(1));
      await stands(failures([undefined]));
    });

    it('lets go of a rival whose room the file itself has grown into', async () => {
      const [rivals, bytes] = [others(), await bytesOfOne()];
      const { file, write, stands } = follow(run(1), { memoryLimit: () => 3.5 * bytes });
      compareWith(file, rivals);
      await stands(failures([undefined, undefined]));
      write(run(1, () => runRows(1, 800)));
      await stands(({ rivals: now }) => assert.equal(now.at(-1).failure?.code, 'over-limit'));
      assert.ok(file.state.view.bytes <= 3.5 * bytes);
    });
  });

  it('runs no git where that is not allowed', async () => {
    const { stands } = follow(run(1), { preferences: { ...NO_PREFERENCES, rivals: [{ kind: 'git', ref: 'HEAD' }] } });
    await stands(({ rivals }) => assert.match(rivals[0].failure.message, /only in a trusted workspace/));
  });

  it('keeps copies within a bound, dropping the oldest, and leaves none behind', async () => {
    const copies = new Copies(250);
    const kept = [];
    for (const size of [100, 100, 100, 200]) kept.push(await copies.keep(fileWith('x'.repeat(size))));
    assert.deepEqual(
      kept.map((copy) => copy && copies.has(copy)),
      [false, true, true, undefined],
    );
    copies.dispose();
    assert.equal(existsSync(kept[2]), false);
  });
});
