import assert from 'node:assert/strict';
import { applyIntent } from '../../src/shared/intents';
import { NO_PREFERENCES } from '../../src/shared/state';

const after = (...intents) => intents.reduce(applyIntent, NO_PREFERENCES);
const threshold = (name, value = undefined) => ({ type: 'threshold', name, value });

describe("a user's intent", () => {
  it("sets, replaces and clears one name's threshold, leaving the others", () => {
    const { options } = after(
      threshold('a', 0.1),
      threshold('b', 0.2),
      threshold('c', 0.3),
      threshold('a', 0),
      threshold('b'),
    );
    assert.deepEqual(Object.fromEntries(options.thresholds), { a: 0, c: 0.3 });
  });

  it('keeps thresholds when new read options keep the positive class and the direction', () => {
    const { options, readOptions } = after(threshold('a', 0.1), {
      type: 'choose',
      readOptions: { weight: 'w', lowerIsPositive: false },
    });
    assert.deepEqual([options.thresholds, readOptions.weight], [[['a', 0.1]], 'w']);
  });

  for (const readOptions of [{ positive: 'ham' }, { lowerIsPositive: true }]) {
    it(`drops thresholds, and nothing else, on ${JSON.stringify(readOptions)}`, () => {
      const { options } = after(
        threshold('a', 0.1),
        { type: 'options', set: { top: [3] } },
        { type: 'choose', readOptions },
      );
      assert.deepEqual([options.thresholds, options.top], [undefined, [3]]);
    });
  }

  it('keeps a choice that the next one does not mention, and removes one that it unsets', () => {
    const { readOptions } = after(
      { type: 'choose', readOptions: { truth: 'wanted', weight: 'w' } },
      { type: 'choose', readOptions: { score: ['shown'] } },
      { type: 'choose', readOptions: { hitId: 'id' }, unset: ['weight'] },
    );
    assert.deepEqual(readOptions, { truth: 'wanted', score: ['shown'], hitId: 'id' });
  });

  it('opens and closes a class', () => {
    const open = { type: 'options', set: { focus: 'cat' } };
    assert.equal(after(open).options.focus, 'cat');
    assert.equal(after(open, { type: 'options', unset: ['focus'] }).options.focus, undefined);
  });

  it('picks a model without changing the evaluate options', () => {
    const { model, options } = after({ type: 'model', name: 'b' });
    assert.equal(model, 'b');
    assert.equal(options, NO_PREFERENCES.options);
  });

  it('forgets everything', () => {
    assert.deepEqual(after(threshold('a', 0.1), { type: 'model', name: 'b' }, { type: 'forget' }), {
      readOptions: {},
      options: {},
    });
  });
});

describe('a direction that was flipped with the class', () => {
  const choose = (preferences, change) =>
    applyIntent(preferences, { type: 'choose', readOptions: { ...preferences.readOptions, ...change } });

  it('ends when the truth or the score changes, unlike one that was chosen', () => {
    const flipped = choose(choose(NO_PREFERENCES, { positive: 'ham', lowerIsPositive: true }), { weight: 'w' });
    assert.equal(flipped.readOptions.lowerIsPositive, true);
    for (const change of [{ truth: 'other', positive: undefined }, { score: ['other'] }]) {
      const { positive, lowerIsPositive } = choose(flipped, change).readOptions;
      assert.deepEqual([positive, lowerIsPositive], [undefined, undefined]);
    }
    assert.equal(
      choose(choose(NO_PREFERENCES, { lowerIsPositive: true }), { truth: 'other' }).readOptions.lowerIsPositive,
      true,
    );
  });
});
