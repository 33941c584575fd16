import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { settingsFor } from '../../src/config/find';
import { configJsonSchema, configSchema, entrySchema } from '../../src/config/schema';
import { example, folderWith, ROOT } from '../support/files';
import { failureOf, resultOf } from '../support/results';

const configOf = (files) => JSON.stringify({ version: 1, files });
const spamUnder = (config) => folderWith({ 'cutoff.json': config, 'spam.csv': example('spam.csv') })('spam.csv');

describe('cutoff.json', () => {
  it('applies from the nearest folder only, with patterns relative to it', async () => {
    const path = folderWith({
      'cutoff.json': configOf({ '**/*.csv': { truth: 'outer', threshold: 0.1 } }),
      'team/cutoff.json': configOf({ 'runs/*/p.csv': { threshold: 0.2, labels: 'y.csv' } }),
    });
    const inner = await settingsFor(path('team/runs/1/p.csv'));
    assert.deepEqual([inner.path, inner.options.threshold], [path('team/cutoff.json'), 0.2]);
    assert.deepEqual([inner.readOptions.truth, inner.readOptions.labels], [undefined, path('team/y.csv')]);
    assert.equal((await settingsFor(path('team/other.csv'))).path, undefined);
    assert.equal((await settingsFor(path('else/where/p.csv'))).readOptions.truth, 'outer');
  });

  it('lets later patterns override earlier ones, key by key', async () => {
    const { positive, models } = await resultOf(
      spamUnder(configOf({ 'spam.csv': { positive: 'ham', threshold: 0.1 }, '*.csv': { threshold: 0.3 } })),
    );
    assert.deepEqual([positive, models[0].threshold, models[0].thresholdSource], ['ham', 0.3, 'pinned']);
  });

  it('gives way to flags', async () => {
    const path = spamUnder(configOf({ '*': { positive: 'ham', threshold: { score: 0.1 }, top: 3 } }));
    const { positive, models } = await resultOf(path, { positive: 'spam' }, { threshold: 0.9, top: [5] });
    assert.deepEqual([positive, models[0].threshold, Object.keys(models[0].precisionAtK)], ['spam', 0.9, ['5']]);
  });

  it('reads filters of one value, several, and their negation', async () => {
    const { readOptions } = await settingsFor(
      spamUnder(configOf({ '*': { where: { a: 1, b: ['x', 'y'], constructor: { not: true } } } })),
    );
    assert.deepEqual(
      readOptions.where.map(({ column, test, value }) => `${column} ${test} ${value}`),
      ['a is 1', 'b is x', 'b is y', 'constructor is-not true'],
    );
  });

  it('allows comments, trailing commas and a byte order mark', async () => {
    const { options } = await settingsFor(
      spamUnder('\uFEFF// why\n{ "files": { "*": { "threshold": 0.3, /* agreed */ }, } }'),
    );
    assert.equal(options.threshold, 0.3);
  });

  for (const [what, config, line, message] of [
    ['broken JSON', '{\n"files": {\n"*" {} } }', 3, /not valid JSON/],
    ['a misspelt key', '{ "files": {\n"*": {\n\n"treshold": 1 } } }', 4, /"treshold" is not a setting/],
    ['a value of the wrong kind', '{ "files": { "*": {\r\n"threshold": "high" } } }', 2, /"threshold" has a value/],
    ['an entry that is no object', '{ "files": {\n"*": 3 } }', 2, /an object is expected/],
    ['a newer version', '{\n"version": 2, "novel": 1 }', 2, /newer.*update Cutoff/],
  ]) {
    it(`is refused with the line of ${what}`, async () => {
      const path = spamUnder(config);
      const failure = await failureOf(path);
      assert.deepEqual(
        [failure.code, failure.line, failure.file],
        ['bad-config', line, join(path, '..', 'cutoff.json')],
      );
      assert.match(failure.message, message);
    });
  }

  it('is completed by the editor with the keys that it accepts', () => {
    const schema = configJsonSchema();
    assert.deepEqual(JSON.parse(readFileSync(join(ROOT, 'dist', 'cutoff.schema.json'), 'utf8')), schema);
    const keys = (object) => Object.keys(object).sort();
    assert.deepEqual(keys(schema.properties.files.additionalProperties.properties), keys(entrySchema.entries));
    assert.deepEqual(keys(schema.properties), keys(configSchema.entries));
  });
});
