import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TemporaryCopies } from '../../src/live/copies';
import { NO_PREFERENCES } from '../../src/shared/state';
import { eventually } from '../support/eventually';
import { fileWith } from '../support/files';
import { trackedFile } from '../support/live';
import { evaluationOf, resultOf } from '../support/results';
import { run, runRows, tags } from '../support/runs';

describe("a file's comparison tracker", () => {
  const owned = [];
  afterEach(() => owned.splice(0).forEach((own) => own.dispose()));

  function follow(content, { held = true, preferences = NO_PREFERENCES, memoryLimit = () => undefined } = {}) {
    const timing = { debounceMs: 5, settleMs: 40 };
    const { file } = trackedFile(fileWith(content), owned, { timing, preferences, memoryLimit });
    if (held) file.hold();
    else file.refresh();
    const write = (text) => {
      writeFileSync(file.path, text);
      file.changed();
    };
    const savesAre = (count) => eventually(() => assert.equal(file.state.trend.length, count));
    const stands = (check) =>
      eventually(() => {
        assert.equal(file.state.comparisons.stamp, file.state.view.stamp);
        check(file.state.comparisons);
      });
    return { file, timing, write, savesAre, stands };
  }
  const f1Of = async (content, options) => (await resultOf(fileWith(content), {}, options)).models[0].f1;

  for (const held of [true, false]) {
    it(`compares with the previous save, ${held ? 'with' : 'without'} a panel`, async () => {
      const { write, savesAre, stands } = follow(run(1), { held });
      await savesAre(1);
      write(run(3));
      await stands(({ sinceLastSave }) => assert.equal(sinceLastSave.verdict, 'better'));
      await savesAre(2);
      write(run(2));
      const f1 = await f1Of(run(3));
      await stands(({ sinceLastSave, comparedFiles }) =>
        assert.deepEqual([sinceLastSave.verdict, comparedFiles[0].model.main.value], ['worse', f1]),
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

  it("applies the file's threshold to the previous save, and leaves another file its own", async () => {
    const path = fileWith(run(2), 'other.csv');
    const { file, write, savesAre, stands } = follow(run(1), {
      preferences: { ...NO_PREFERENCES, comparedFiles: [{ kind: 'file', path }] },
    });
    await savesAre(1);
    write(run(3));
    file.setPreferences({
      ...file.state.preferences,
      options: {
        thresholds: [
          ['score', 0.7],
          [`file:${path}`, 0.2],
        ],
      },
    });
    const expected = [await f1Of(run(1), { threshold: 0.7 }), await f1Of(run(2), { threshold: 0.2 })];
    await stands(({ comparedFiles }) =>
      assert.deepEqual(
        comparedFiles.map(({ model }) => model.main.value),
        expected,
      ),
    );
  });

  it('reads another file in the direction that cutoff.json gives this one, whatever its column is called', async () => {
    const path = fileWith(run(-3).replace('score', 'p'), 'other.csv');
    const { file, stands } = follow(run(-1), {
      preferences: { ...NO_PREFERENCES, comparedFiles: [{ kind: 'file', path }] },
    });
    writeFileSync(
      join(file.path, '..', 'cutoff.json'),
      '{ "files": { "predictions.csv": { "score": "score", "lowerIsPositive": true } } }',
    );
    file.changed();
    await stands(({ comparedFiles }) =>
      assert.ok(comparedFiles[0].model.columns.find(({ key }) => key === 'rocAuc').value > 0.9),
    );
  });

  it('keeps the labels that the previous save had, and gives no verdict once they differ', async () => {
    const labels = fileWith(run(3), 'labels.csv');
    const { file, write, savesAre, stands } = follow(run(3), {
      preferences: { readOptions: { labels, score: ['score'] }, options: {} },
    });
    await savesAre(1);
    write(run(4));
    await stands(({ comparedFiles }) => assert.ok(comparedFiles[0].model.main.value > 0.5));
    writeFileSync(
      labels,
      run(3, (rows) => rows.map(([id, truth, score]) => [id, 1 - truth, score])),
    );
    file.changed();
    await stands(({ comparedFiles, sinceLastSave }) => {
      assert.ok(comparedFiles[0].model.main.value > 0.5 && file.state.view.result.models[0].f1 < 0.5);
      assert.deepEqual([sinceLastSave.verdict, sinceLastSave.relabelledRows], [null, 400]);
    });
  });

  for (const order of [
    ['val.csv', 'predictions.csv'],
    ['predictions.csv', 'val.csv'],
  ]) {
    it(`tunes the previous save on its own validation file, where a run writes ${order.join(' and then ')}`, async () => {
      const filesOf = (skill, scale) => ({ 'predictions.csv': tags(skill, scale), 'val.csv': tags(skill, scale, 2) });
      const runs = [filesOf(3, 0.3), filesOf(1, 1), filesOf(2, 0.1)];
      const tuneOn = fileWith(runs[0]['val.csv'], 'val.csv');
      const preferences = { readOptions: { tuneOn }, options: { goal: 'f1' } };
      const { file, savesAre, stands } = follow(runs[0]['predictions.csv'], { preferences });
      await savesAre(1);
      for (const files of runs.slice(1)) {
        const before = file.state.view.result.models[0].macro.f1;
        for (const name of order) {
          const { view } = file.state;
          writeFileSync(name === 'val.csv' ? tuneOn : file.path, files[name]);
          file.changed();
          await eventually(() => {
            assert.ok(file.state.status.settled && file.state.view.result !== view.result);
            assert.equal(file.state.trend.at(-1).f1, file.state.view.result.models[0].macro.f1);
          });
        }
        await stands(({ comparedFiles }) => assert.equal(comparedFiles[0].model.main.value, before));
      }
    });
  }

  describe('in memory', () => {
    const others = () => ['a.csv', 'b.csv'].map((name) => ({ kind: 'file', path: fileWith(run(2), name) }));
    const bytesOfOne = async () => (await evaluationOf(fileWith(run(2)))).bytes;
    const failures = (codes) => (comparisons) =>
      assert.deepEqual(
        comparisons.comparedFiles.map(({ failure }) => failure?.code),
        codes,
      );
    const compareWith = (file, comparedFiles) => file.setPreferences({ ...file.state.preferences, comparedFiles });

    it("counts the compared files' columns with the file's own, until the last is dropped", async () => {
      const [comparedFiles, bytes] = [others(), await bytesOfOne()];
      const { file } = follow(run(1));
      for (const count of [0, 2, 1, 0]) {
        compareWith(file, comparedFiles.slice(0, count));
        await eventually(() => assert.equal(file.state.view.bytes, (1 + count) * bytes));
      }
    });

    it('refuses the compared file that does not fit beside the others, and reads it once there is room', async () => {
      const [comparedFiles, bytes] = [others(), await bytesOfOne()];
      const { file, stands } = follow(run(1), { memoryLimit: () => 2.5 * bytes });
      compareWith(file, comparedFiles);
      await stands(failures([undefined, 'over-limit']));
      assert.match(
        file.state.comparisons.comparedFiles[1].failure.message,
        /beside those of the open files; compare fewer/,
      );
      compareWith(file, comparedFiles.slice(1));
      await stands(failures([undefined]));
    });

    it('unloads a compared file when the file itself grows and needs its memory', async () => {
      const [comparedFiles, bytes] = [others(), await bytesOfOne()];
      const { file, write, stands } = follow(run(1), { memoryLimit: () => 3.5 * bytes });
      compareWith(file, comparedFiles);
      await stands(failures([undefined, undefined]));
      write(run(1, () => runRows(1, 800)));
      await stands(({ comparedFiles: now }) => assert.equal(now.at(-1).failure?.code, 'over-limit'));
      assert.ok(file.state.view.bytes <= 3.5 * bytes);
    });
  });

  it('runs no git where that is not allowed', async () => {
    const { stands } = follow(run(1), {
      preferences: { ...NO_PREFERENCES, comparedFiles: [{ kind: 'git', ref: 'HEAD' }] },
    });
    await stands(({ comparedFiles }) => assert.match(comparedFiles[0].failure.message, /only in a trusted workspace/));
  });

  it('keeps copies within a limit, dropping the oldest, and leaves none behind', async () => {
    const copies = new TemporaryCopies(250);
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
