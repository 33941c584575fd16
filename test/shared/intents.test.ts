import assert from 'node:assert/strict';
import { applyIntent } from '../../src/shared/intents';
import { NO_PREFERENCES } from '../../src/shared/state';

const after = (...intents) => intents.reduce(applyIntent, NO_PREFERENCES);
const threshold = (name, value = undefined) => ({ type: 'threshold', name, value });

describe("a user's intent", () => {
  it("sets, replaces and clears one name's threshold, leaving the others", () => {
    const { decision } = after(
      threshold('a', 0.1),
      threshold('b', 0.2),
      threshold('c', 0.3),
      threshold('a', 0),
      threshold('b'),
    );
    assert.deepEqual(Object.fromEntries(decision.thresholds), { a: 0, c: 0.3 });
  });

  it('keeps thresholds through a choice that leaves the sides alone', () => {
    const { decision, choices } = after(threshold('a', 0.1), {
      type: 'choose',
      choices: { weight: 'w', lowerIsPositive: false },
    });
    assert.deepEqual([decision.thresholds, choices.weight], [[['a', 0.1]], 'w']);
  });

  for (const choices of [{ positive: 'ham' }, { lowerIsPositive: true }]) {
    it(`drops thresholds, and nothing else, on ${JSON.stringify(choices)}`, () => {
      const { decision } = after(threshold('a', 0.1), { type: 'top', k: 3 }, { type: 'choose', choices });
      assert.deepEqual([decision.thresholds, decision.top], [undefined, [3]]);
    });
  }

  it('opens and closes a class', () => {
    assert.equal(after({ type: 'focus', label: 'cat' }).decision.focus, 'cat');
    assert.equal(after({ type: 'focus', label: 'cat' }, { type: 'focus' }).decision.focus, undefined);
  });

  it('picks a model without a new decision for the engine', () => {
    const { model, decision } = after({ type: 'model', name: 'b' });
    assert.equal(model, 'b');
    assert.equal(decision, NO_PREFERENCES.decision);
  });

  it('forgets everything', () => {
    assert.deepEqual(after(threshold('a', 0.1), { type: 'model', name: 'b' }, { type: 'forget' }), {
      choices: {},
      decision: {},
    });
  });
});
