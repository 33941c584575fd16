import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { NO_PREFERENCES } from '../../src/shared/state';
import { fileWith } from '../support/files';
import { trackedFile } from '../support/live';
import { run } from '../support/runs';

describe('the previous save, asked for right after a write', () => {
  const owned = [];
  afterEach(() => owned.splice(0).forEach((own) => own.dispose()));

  /** Nothing is polled here, so only the events that a test sends are noticed. */
  async function follow(preferences = NO_PREFERENCES) {
    const timing = { debounceMs: 60, settleMs: 60_000 };
    const { file, tracker } = trackedFile(fileWith(run(1)), owned, { timing, preferences });
    const previousText = async (path = file.path) => {
      const previous = await tracker.previousSave();
      return previous && readFileSync(new Map(previous.source.copies).get(path), 'utf8');
    };
    const until = async (status) => {
      while (file.state.status.is !== status) await setImmediate();
    };
    assert.equal(await previousText(), undefined);
    return { file, tracker, previousText, until };
  }

  it('is the latest one when the event for that write cancels the read', async () => {
    const { file, previousText, until } = await follow();
    writeFileSync(file.path, run(2));
    assert.equal(await previousText(), run(1));
    writeFileSync(file.path, run(3));
    const answer = previousText();
    await until('reading');
    file.changed();
    assert.equal(await answer, run(2));
  });

  it('is found while the last comparison is still running and the file is being read again', async () => {
    const { file, previousText, until } = await follow();
    const { call } = file;
    let finishComparison;
    const comparing = new Promise((started) => {
      file.call = () => new Promise((_, reject) => started((finishComparison = () => reject(new Error('changed')))));
    });
    writeFileSync(file.path, run(2));
    file.refresh();
    await comparing;
    file.call = call;
    writeFileSync(file.path, run(3));
    const answer = previousText();
    await until('reading');
    await file.whenRead();
    file.refresh();
    file.changed();
    finishComparison();
    assert.equal(await answer, run(2));
  });

  it('keeps its own labels when only the labels were just written', async () => {
    const labels = fileWith(run(1), 'labels.csv');
    const { file, previousText } = await follow({ readOptions: { labels, score: ['score'] }, options: {} });
    writeFileSync(file.path, run(2));
    assert.equal(await previousText(), run(1));
    writeFileSync(
      labels,
      run(1, (rows) => rows.map(([id, truth, score]) => [id, 1 - truth, score])),
    );
    assert.equal(await previousText(labels), run(1));
  });

  it('is refused as a base once the file has been written again', async () => {
    const { file, tracker } = await follow();
    writeFileSync(file.path, run(2));
    const previous = await tracker.previousSave();
    await previous.refuseIfRewritten();
    writeFileSync(
      file.path,
      run(3, (rows) => rows.slice(1)),
    );
    await assert.rejects(previous.refuseIfRewritten(), /written during the comparison/);
  });

  it('is found although events never stop coming', async () => {
    const { file, previousText } = await follow();
    writeFileSync(file.path, run(2));
    const events = setInterval(() => file.changed(), 1);
    owned.unshift({ dispose: () => clearInterval(events) });
    assert.equal(await previousText(), run(1));
  });
});
