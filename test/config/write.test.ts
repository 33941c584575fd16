import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { settingsFor } from '../../src/config/find';
import { saveSettings } from '../../src/config/write';
import { folderWith } from '../support/files';

/** Saves for one file, and returns the text of cutoff.json and the settings that then apply. */
async function saved(config, { readOptions = {}, options = {}, name = 'a.csv' }) {
  const path = folderWith(config === undefined ? {} : { 'cutoff.json': config });
  const written = await saveSettings({ file: path(name), folder: path(), readOptions, options });
  return { at: path, text: readFileSync(written, 'utf8'), ...(await settingsFor(path(name))) };
}

const configOf = (files) => JSON.stringify({ version: 1, files }, null, 2);

describe('saving to cutoff.json', () => {
  it('starts one that reads back as what was saved, and leaves nothing else', async () => {
    const where = [
      { column: 'split', test: 'is', value: 'test' },
      { column: 'site', test: 'is-not', value: 'north' },
      { column: 'site', test: 'is-not', value: 'south' },
    ];
    const readOptions = { truth: 'y', score: ['p', 'q'], positive: 'spam', lowerIsPositive: true, where };
    const after = await saved(undefined, { readOptions, options: { threshold: 0.37 }, name: 'runs/a.csv' });
    for (const [key, value] of Object.entries(readOptions)) assert.deepEqual(after.readOptions[key], value);
    assert.equal(after.options.threshold, 0.37);
    assert.equal(JSON.parse(after.text).version, 1);
    assert.deepEqual(Object.keys(JSON.parse(after.text).files), ['runs/a.csv']);
    assert.deepEqual(readdirSync(after.at()), ['cutoff.json']);
  });

  it('writes a labels file relative to itself', async () => {
    const path = folderWith();
    await saveSettings({
      file: path('a.csv'),
      folder: path(),
      readOptions: { labels: path('data/y.csv') },
      options: {},
    });
    assert.equal(JSON.parse(readFileSync(path('cutoff.json'), 'utf8')).files['a.csv'].labels, 'data/y.csv');
  });

  it('keeps comments, other settings, the byte order mark and the line ends', async () => {
    const lines = [
      '\uFEFF// top',
      '{',
      '\t"files": {',
      '\t\t/* entry */ "a.csv": {',
      '\t\t\t"truth": "y", // why',
      '\t\t\t"threshold": {',
      '\t\t\t\t// agreed',
      '\t\t\t\t"p": 0.1,',
      '\t\t\t},',
      '\t\t},',
      '\t},',
      '}',
      '',
    ];
    const { text, readOptions, options } = await saved(lines.join('\r\n'), { options: { thresholds: [['q', 0.2]] } });
    for (const kept of ['\uFEFF// top', '/* entry */', '// why', '// agreed']) assert.ok(text.includes(kept), kept);
    assert.doesNotMatch(text, /[^\r]\n|\n /);
    assert.equal(readOptions.truth, 'y');
    assert.deepEqual(options.thresholds, [
      ['p', 0.1],
      ['q', 0.2],
    ]);
  });

  for (const config of ['', '// to do', '{}']) {
    it(`fills in one that holds only ${JSON.stringify(config)}`, async () => {
      const { text, options } = await saved(config, { options: { threshold: 0.4 } });
      assert.equal(options.threshold, 0.4);
      assert.equal(text.includes('// to do'), config === '// to do');
    });
  }

  for (const name of ['a.csv', 'runs/a (1).csv']) {
    it(`takes effect for ${name} however often a later pattern overrides it`, async () => {
      let files = {};
      for (const [round, threshold] of [0.2, 0.3, 0.4, 0.6].entries()) {
        const after = await saved(configOf(files), { options: { threshold }, name });
        assert.equal(after.options.threshold, threshold);
        if (round > 0) assert.equal((await settingsFor(after.at('b.csv'))).options.threshold, 0.9);
        files = { ...JSON.parse(after.text).files, [`**/*.{csv,x${round}}`]: { threshold: 0.9 } };
      }
    });
  }

  it("edits the file's own entry where nothing overrides it", async () => {
    const { text } = await saved(configOf({ 'a.csv': { threshold: 0.1 }, '*': { truth: 'y' } }), {
      options: { threshold: 0.2 },
    });
    assert.deepEqual(JSON.parse(text).files, { 'a.csv': { threshold: 0.2 }, '*': { truth: 'y' } });
  });

  for (const name of ['!a.csv', '[ab].csv', '{a,b}.csv', '(b).csv', '*.csv', '?.csv']) {
    it(`applies to ${name} alone, though its name reads as a pattern`, async () => {
      const { options, at } = await saved(undefined, { options: { threshold: 0.2 }, name });
      assert.equal(options.threshold, 0.2);
      assert.equal((await settingsFor(at('b.csv'))).options.threshold, undefined);
    });
  }

  it('carries over the named thresholds that a wider pattern gave', async () => {
    const config = configOf({ '*.csv': { threshold: { cat: 0.1, dog: 0.2 } } });
    const { options } = await saved(config, {
      options: {
        thresholds: [
          ['dog', 0.7],
          ['__proto__', 0.3],
        ],
      },
    });
    assert.deepEqual(options.thresholds, [
      ['cat', 0.1],
      ['dog', 0.7],
      ['__proto__', 0.3],
    ]);
  });

  it('leaves a pinned threshold alone when there is none to save', async () => {
    const { options } = await saved(configOf({ 'a.csv': { threshold: 0.3 } }), { options: { thresholds: [] } });
    assert.equal(options.threshold, 0.3);
  });

  it('saves an infinite threshold so that it reads back', async () => {
    assert.equal((await saved('', { options: { threshold: -Infinity } })).options.threshold, -Infinity);
    assert.deepEqual((await saved('', { options: { thresholds: [['p', Infinity]] } })).options.thresholds, [
      ['p', Infinity],
    ]);
  });

  for (const [what, config] of [
    ['does not parse', '{ "files": '],
    ['is of a newer version', '{ "version": 2 }'],
  ]) {
    it(`never overwrites one that ${what}`, async () => {
      const path = folderWith({ 'cutoff.json': config });
      const saving = saveSettings({ file: path('a.csv'), folder: path(), readOptions: { truth: 'y' }, options: {} });
      await assert.rejects(saving, ({ problem }) => problem.code === 'bad-config');
      assert.equal(readFileSync(path('cutoff.json'), 'utf8'), config);
    });
  }

  it('writes through a link, and keeps the permissions', async function () {
    if (process.platform === 'win32') this.skip();
    const path = folderWith({ 'team.json': '{}' });
    chmodSync(path('team.json'), 0o640);
    symlinkSync(path('team.json'), path('cutoff.json'));
    await saveSettings({ file: path('a.csv'), folder: path(), readOptions: { truth: 'y' }, options: {} });
    assert.ok(lstatSync(path('cutoff.json')).isSymbolicLink());
    assert.match(readFileSync(path('team.json'), 'utf8'), /"truth": "y"/);
    assert.equal(statSync(path('team.json')).mode & 0o777, 0o640);
  });
});
