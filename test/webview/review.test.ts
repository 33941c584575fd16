import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import type { CorrectionChange } from '../../src/shared/corrections';
import { PAGE_SIZE, type ShownRow } from '../../src/shared/rows';
import { afterDecision, modelsLabel, undoOf, type Decision } from '../../src/webview/review/decisions';
import { ReviewSession } from '../../src/webview/review/session';
import { DecisionWriter } from '../../src/webview/review/writer';
import { seeded } from '../support/random';

const rowOf = (key: string, index = 0): ShownRow => ({
  index,
  row: index + 1,
  cells: [key],
  truth: 'cat',
  predicted: 'dog',
  review: { key, was: 'cat', tags: [] },
});

/** A review of a list of keys, which the test changes as corrections and rewrites would. */
function reviewOf(list: { keys: string[] }) {
  const ask = async (query) => {
    await setImmediate();
    const { keys } = list;
    if (query.kind === 'row') return { values: [keys[query.index]], models: [] };
    const page = Math.min(query.page, Math.max(0, Math.ceil(keys.length / PAGE_SIZE) - 1));
    const rows = keys.map(rowOf).slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
    return { total: keys.length, page, rows, columns: [{ name: 'id' }], reviewing: { key: 'id' } };
  };
  const ignore = () => undefined;
  const writer = new DecisionWriter(() => Promise.resolve(), { initial: [], set: ignore }, ignore);
  const session = new ReviewSession([{ title: '', model: 0, cell: { of: 'errors' } }], 0, ask as never, writer, ignore);
  void session.listAhead();
  const current = async () => {
    do await setImmediate();
    while (!session.current && !session.isFinished);
    return session.current;
  };
  return { session, current };
}

describe('a review', () => {
  const keys = Array.from({ length: 430 }, (_, row) => `r${row}`);

  it('shows every row once and in order, while corrected rows leave the list at any time', async () => {
    for (let seed = 1; seed <= 5; seed++) {
      const [random, list] = [seeded(seed), { keys }];
      const { session, current } = reviewOf(list);
      const [shown, corrected] = [[] as string[], new Set<string>()];
      for (let row = await current(); row; row = await current()) {
        shown.push(row.review.key);
        const label = random() < 0.7 ? 'dog' : 'cat';
        if (label === 'dog') corrected.add(row.review.key);
        session.decide({ label });
        if (random() < 0.1) list.keys = keys.filter((key) => !corrected.has(key));
      }
      assert.deepEqual(shown, keys);
    }
  });

  it("keeps its row and leaves none out when the file is rewritten in another order, and never shows another row's texts", async () => {
    const list = { keys };
    const { session, current } = reviewOf(list);
    const shown = [];
    for (let row = await current(); row; row = await current()) {
      shown.push(row.review.key);
      if (shown.length % 70 === 0) {
        list.keys = list.keys.toReversed();
        if (shown.length % 140 === 0) session.refresh();
        assert.equal(await current(), row);
      }
      assert.equal(row.details?.values[0] ?? row.review.key, row.review.key);
      session.decide({ label: 'cat' });
    }
    assert.deepEqual(shown.toSorted(), keys.toSorted());
  });

  it('does not show a row that a rewrite removed, however soon the next key is pressed', async () => {
    const list = { keys };
    const { session, current } = reviewOf(list);
    await current();
    list.keys = keys.filter((key) => key !== 'r1');
    session.refresh();
    session.move(1);
    assert.equal((await current()).review.key, 'r2');
  });

  it('undoes each kind of decision, and leaves what was there before', () => {
    const before = { key: 'a', was: 'cat', label: 'fox', isExcluded: false, tags: ['dark'], note: 'Blurred' };
    const decisions: Decision[] = [
      { label: 'dog' },
      { exclude: true },
      { addTags: ['dark', 'small'] },
      { removeTags: ['dark'] },
      { note: '' },
    ];
    for (const decision of decisions) {
      const after = afterDecision(before, decision);
      assert.notDeepEqual(after, before);
      assert.deepEqual(afterDecision(after, undoOf(before, decision)), before);
    }
  });

  it('accepts only what the model says about an open label, and nothing for "not cat"', () => {
    const choices = ['cat', 'dog', 'fox'];
    const review = { key: 'a', was: ['cat', 'fox'], tags: [] };
    const accepted = (outcome: Partial<ShownRow>, several = true) =>
      modelsLabel({ ...rowOf('a'), review, ...outcome }, { choices, several });
    assert.deepEqual(accepted({ missed: ['cat'], extra: ['dog'] }), ['fox', 'dog']);
    assert.deepEqual(accepted({ truth: 'cat', predicted: 'not cat' }), ['fox']);
    assert.deepEqual(accepted({ truth: 'not dog', predicted: 'dog' }), ['cat', 'fox', 'dog']);
    assert.equal(accepted({ truth: 'cat', predicted: 'not cat' }, false), undefined);
  });

  it('holds a decision whose write failed, and saves it before the next one', async () => {
    const [written, stored] = [[] as CorrectionChange[], { unsaved: [] as readonly CorrectionChange[] }];
    let isFull = true;
    const correct = async (changes: readonly CorrectionChange[]) => {
      if (isFull) throw new Error('The disk is full');
      written.push(...changes);
    };
    const writer = new DecisionWriter(correct, { initial: [], set: (unsaved) => (stored.unsaved = unsaved) }, () => {});
    const changes = [
      { key: 'a', label: 'dog' },
      { key: 'a', label: null },
    ];
    writer.add(changes[0]);
    await setImmediate();
    assert.match(writer.problem.message, /disk is full/);
    assert.deepEqual(stored.unsaved, [changes[0]]);
    isFull = false;
    writer.add(changes[1]);
    await setImmediate();
    assert.deepEqual([written, stored.unsaved, writer.problem], [changes, [], undefined]);
  });
});
