import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromStored, STORAGE_KEY, toStored } from '../../src/shared/stored-preferences';
import { fromWire } from '../../src/shared/wire';
import { FIXTURES } from '../support/files';
import { resultOf } from '../support/results';

// The fixtures are what version 0.1.0 wrote for a project in /project, and the results that it gave. Never regenerate them.
const RELEASED = join(FIXTURES, 'release-0.1.0');

function fixture(name) {
  const inPlace = (text) => text.replace(/\/project\/([\w.]+)/, (_, file) => join(RELEASED, file));
  const value = JSON.parse(readFileSync(join(RELEASED, name), 'utf8'), (_, part) =>
    typeof part === 'string' ? inPlace(part) : part,
  );
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [inPlace(key), part]));
}

function assertSame(result, { models, ...head }) {
  for (const [key, value] of Object.entries(head)) assert.equal(result[key], value, key);
  const found = result.models.flatMap((model) => model.classes ?? model);
  assert.equal(found.length, models.length);
  models.forEach(({ name, ...fields }, index) => {
    assert.equal(found[index].name ?? found[index].label, name);
    for (const [key, value] of Object.entries(fields)) assert.deepEqual(found[index][key], value, `${name}: ${key}`);
  });
}

describe('what version 0.1.0 stored', () => {
  const expected = fromWire(fixture('results.json'));
  const storage = fixture('remembered.json');

  for (const name of Object.keys(expected.pinned)) {
    const path = join(RELEASED, name);

    it(`gives the same result for ${name} under its cutoff.json`, async () => {
      assertSame(await resultOf(path), expected.pinned[name]);
    });

    it(`gives the same result for ${name} under its remembered choices, and stores them again whole`, async () => {
      const preferences = fromStored(storage[STORAGE_KEY + path]);
      assertSame(await resultOf(path, preferences.readOptions, preferences.options), expected.remembered[name]);
      assert.deepEqual(JSON.parse(JSON.stringify(toStored(preferences))), storage[STORAGE_KEY + path]);
    });
  }
});
