import assert from 'node:assert/strict';
import { appendFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { changeSinceLastSave } from '../../src/live/change';
import { statusOfFile } from '../../src/live/stamps';
import { NO_PREFERENCES } from '../../src/shared/state';
import { eventually } from '../support/eventually';
import { fileWith, folderWith } from '../support/files';
import { commit } from '../support/git';
import { replace, setThreshold, trackedFile } from '../support/live';
import { seeded } from '../support/random';
import { resultOf } from '../support/results';
import { run } from '../support/runs';
const SKILLS = [0.5, 1, 1.5, 2, 3, 4, 5];
const RUNS = SKILLS.map((skill) => run(skill, (rows) => rows.slice(0, 120)));

describe('a save', () => {
  const owned = [];
  afterEach(() => owned.splice(0).forEach((own) => own.dispose()));
  let f1;
  before(async () => {
    f1 = await Promise.all(RUNS.map(async (text) => (await resultOf(fileWith(text))).models[0].f1));
  });

  /** No watcher reports anything here, so every change is found by polling. */
  async function follow(
    path,
    { held = true, settleMs = 10, preferences = NO_PREFERENCES, sizeLimit = undefined } = {},
  ) {
    const states = [];
    const { file } = trackedFile(path, owned, {
      timing: { debounceMs: 1, settleMs },
      preferences,
      sizeLimit,
      mayRunGit: true,
      onChange: ({ state }) => states.push(state),
    });
    if (held) file.hold();
    else file.refresh();
    const until = (check) => eventually(() => check(file.state), 15_000, 2);
    const seen = async () => {
      const { stamp } = await statusOfFile(path);
      await until(({ view, status }) => assert.ok(view?.stamp === stamp && status.is === 'ready'));
    };
    const shows = (now, before, saves = undefined) =>
      until((state) => {
        assert.equal(state.view.result.models[0].f1, f1[now]);
        assert.deepEqual(
          changeSinceLastSave(state),
          before === undefined ? undefined : { change: f1[now] - f1[before] },
        );
        assert.deepEqual([state.status.is, state.incomplete, state.trend.at(-1).f1], ['ready', undefined, f1[now]]);
        if (saves)
          assert.deepEqual(
            state.trend.map((point) => point.f1),
            saves.map((own) => f1[own]),
          );
      });
    /** Writes a file in pieces that end at these offsets, and waits until each has been read. */
    const writeSlowly = async (text, ends, onPiece = () => undefined) => {
      writeFileSync(path, '');
      for (const [index, end] of ends.entries()) {
        appendFileSync(path, text.slice(ends[index - 1] ?? 0, end));
        await seen();
        await onPiece();
      }
      appendFileSync(path, text.slice(ends.at(-1)));
    };
    await seen();
    await until(({ trend }) => assert.ok(trend));
    return { file, states, until, seen, shows, writeSlowly };
  }

  const lineEnd = (text, offset) => text.indexOf('\n', offset) + 1;

  for (const held of [true, false]) {
    it(`is no version that a slow writer leaves on the way, ${held ? 'with' : 'without'} a panel`, async () => {
      const { file, states, until, shows, writeSlowly } = await follow(fileWith(RUNS[6]), { held, settleMs: 20 });
      const ends = [lineEnd(RUNS[2], 400) - 3, lineEnd(RUNS[2], 900), lineEnd(RUNS[2], 1400) - 2];
      await writeSlowly(RUNS[2], ends, () => until(({ status }) => assert.ok(status.settled)));
      await shows(2, 6, [6, 2]);
      const partial = states.filter(({ view }) => view && view.result.rows < 120);
      assert.ok(partial.length > 0 && partial.every((state) => !changeSinceLastSave(state)?.change));
      assert.ok(partial.every(({ incomplete }) => incomplete.expectedRows === 120));
      await eventually(() => assert.equal(file.state.comparisons.sinceLastSave.verdict, 'worse'));
    });
  }

  it('is not made by touch, nor by a run that was cut off', async () => {
    const { file, seen, shows, writeSlowly } = await follow(fileWith(RUNS[0]));
    writeFileSync(file.path, RUNS[3]);
    await shows(3, 0);
    utimesSync(file.path, new Date(), new Date(2030, 0));
    await seen();
    await shows(3, 0, [0, 3]);
    writeFileSync(file.path, RUNS[1].slice(0, 700));
    await seen();
    await writeSlowly(RUNS[5], [500]);
    await shows(5, 3, [0, 3, 5]);
  });

  it('is made by a run that never rests long enough to settle', async () => {
    const { file, shows } = await follow(fileWith(RUNS[0]), { settleMs: 60_000 });
    for (const index of [1, 2, 3]) {
      writeFileSync(file.path, RUNS[index]);
      file.changed();
      await shows(index, index - 1);
    }
  });

  it('gives an arrow and a trend only at one threshold', async () => {
    const { file, until, shows } = await follow(fileWith(RUNS[0]));
    for (const index of [1, 2]) {
      writeFileSync(file.path, RUNS[index]);
      await shows(index, index - 1);
    }
    setThreshold(file, 0.8);
    const moved = await Promise.all(
      [1, 2].map(async (index) => (await resultOf(fileWith(RUNS[index]), {}, { threshold: 0.8 })).models[0].f1),
    );
    await until(({ trend }) =>
      assert.deepEqual(
        trend.map((point) => point.f1),
        [null, ...moved],
      ),
    );
    assert.equal(file.state.view.unadjusted[0].main.value, f1[2]);

    file.setPreferences(NO_PREFERENCES);
    writeFileSync(
      file.path,
      run(3, (rows) => rows.slice(0, 120).map(([id, label, score]) => [id, label, 10 * score - 5])),
    );
    await until((state) => assert.match(changeSinceLastSave(state).reason, /another threshold/));
  });

  it('stays on show, marked, when the file outgrows the size limit', async () => {
    const { file, until } = await follow(fileWith(RUNS[0]), { held: false, sizeLimit: () => 3000 });
    writeFileSync(file.path, run(3));
    await until(({ status, view }) => assert.deepEqual([status.problem?.code, view.result.rows], ['over-limit', 120]));
  });

  const STEPS = Number(process.env.CUTOFF_LIVE_STEPS ?? 60);

  it(`is right after each of ${STEPS} mixed slow writes, renames, deletes and commits`, async function () {
    this.timeout(600_000);
    const random = seeded(14);
    const pick = (count) => Math.floor(random() * count);
    const at = folderWith({ 'run/p.csv': RUNS[0] });
    commit(at(), '.');
    const preferences = { ...NO_PREFERENCES, comparedFiles: [{ kind: 'git', ref: 'HEAD' }] };
    const { file, until, seen, shows, writeSlowly } = await follow(at('run/p.csv'), { preferences, settleMs: 8 });
    const gone = () => until(({ status }) => assert.ok(status.isGone));
    const writes = [
      (text) => writeSlowly(text, [100 + pick(600), 800 + pick(900)]),
      (text) => writeSlowly(text, [lineEnd(text, 100 + pick(1500))]),
      (text) => replace(file.path, text),
      (text) =>
        rm(file.path)
          .then(gone)
          .then(() => writeFileSync(file.path, text)),
    ];
    let [now, before, committed] = [0, undefined, 0];
    const kinds = new Set();
    for (let step = 0; step < STEPS; step++) {
      const kind = pick(7);
      kinds.add(kind);
      if (kind < writes.length) {
        [before, now] = [now, (now + 1 + pick(RUNS.length - 1)) % RUNS.length];
        await writes[kind](RUNS[now]);
      } else if (kind === 4) {
        renameSync(at('run'), at('moved'));
        await gone();
        renameSync(at('moved'), at('run'));
      } else if (kind === 5 && committed !== now) {
        commit(at(), '.');
        committed = now;
      } else {
        utimesSync(file.path, new Date(), new Date(2020, 0, step));
      }
      await seen();
      await shows(now, before);
      await until(({ comparisons }) => {
        const head = comparisons.comparedFiles.at(-1);
        assert.equal(head.model?.main.value, f1[committed], `step ${step}: ${head.failure?.message}`);
      });
    }
    assert.equal(kinds.size, 7, 'Some kind of step never came up');
  });
});
