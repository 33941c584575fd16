import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { settingsFor } from '../../src/config/find';
import { limitsOf } from '../../src/config/settings';
import { fromStored, STORAGE_KEY, toStored } from '../../src/shared/stored-preferences';
import { fromWire } from '../../src/shared/wire';
import { FIXTURES } from '../support/files';
import { resultOf } from '../support/results';

// The fixtures are what each version wrote for a project in /project, and the results that it gave. Never regenerate them.
// In every-setting, settings.json is what that version read from the cutoff.json that it wrote.

function fixture(folder, name) {
  const inPlace = (text) => text.replace(/\/project\/([\w.]+)/, (_, file) => join(folder, file));
  const value = JSON.parse(readFileSync(join(folder, name), 'utf8'), (_, part) =>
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

for (const version of ['0.1.0', '0.2.0'])
  describe(`what version ${version} stored`, () => {
    const folder = join(FIXTURES, `release-${version}`);
    const expected = fromWire(fixture(folder, 'results.json'));
    const storage = fixture(folder, 'remembered.json');

    const project = join(folder, 'every-setting');
    const run = join(project, 'run.csv');

    it('reads every setting of cutoff.json as that version did', async () => {
      const { readOptions, options, gate, problems } = await settingsFor(run);
      const { min, max, maxDrop, ...others } = gate;
      const read = { ...readOptions, ...options, ...others, limits: limitsOf({ min, max }), maxDrop };
      assert.deepEqual(JSON.parse(JSON.stringify(read)), { maxDrop: [], ...fixture(project, 'settings.json') });
      assert.deepEqual(problems, []);
    });

    it('keeps every kind of remembered choice', () => {
      const stored = fixture(project, 'remembered.json')[STORAGE_KEY + run];
      assert.deepEqual(JSON.parse(JSON.stringify(toStored(fromStored(stored)))), stored);
    });

    for (const name of Object.keys(expected.pinned)) {
      const path = join(folder, name);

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
