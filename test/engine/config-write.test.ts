import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { settingsFor } from '../../src/engine/config/find';
import { saveSettings } from '../../src/engine/config/write';
import { folderWith } from '../support/files';

/** Saves for one file, and returns the text of cutoff.json and the settings that then apply. */
async function saved(config, { choices = {}, decision = {}, name = 'a.csv' }) {
  const path = folderWith(config === undefined ? {} : { 'cutoff.json': config });
  const written = await saveSettings({ file: path(name), folder: path(), choices, decision });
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
    const choices = { truth: 'y', score: ['p', 'q'], positive: 'spam', lowerIsPositive: true, where };
    const after = await saved(undefined, { choices, decision: { threshold: 0.37 }, name: 'runs/a.csv' });
    for (const [key, value] of Object.entries(choices)) assert.deepEqual(after.choices[key], value);
    assert.equal(after.decision.threshold, 0.37);
    assert.equal(JSON.parse(after.text).version, 1);
    assert.deepEqual(Object.keys(JSON.parse(after.text).files), ['runs/a.csv']);
    assert.deepEqual(readdirSync(after.at()), ['cutoff.json']);
  });

  it('writes a labels file relative to itself', async () => {
    const path = folderWith();
    await saveSettings({ file: path('a.csv'), folder: path(), choices: { labels: path('data/y.csv') }, decision: {} });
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
    const { text, choices, decision } = await saved(lines.join('\r\n'), { decision: { thresholds: [['q', 0.2]] } });
    for (const kept of ['\uFEFF// top', '/* entry */', '// why', '// agreed']) assert.ok(text.includes(kept), kept);
    assert.doesNotMatch(text, /[^\r]\n|\n /);
    assert.equal(choices.truth, 'y');
    assert.deepEqual(decision.thresholds, [
      ['p', 0.1],
      ['q', 0.2],
    ]);
  });

  for (const config of ['', '// to do', '{}']) {
    it(`fills in one that holds only ${JSON.stringify(config)}`, async () => {
      const { text, decision } = await saved(config, { decision: { threshold: 0.4 } });
      assert.equal(decision.threshold, 0.4);
      assert.equal(text.includes('// to do'), config === '// to do');
    });
  }

  for (const name of ['a.csv', 'runs/a (1).csv']) {
    it(`takes effect for ${name} however often a later pattern overrides it`, async () => {
      let files = {};
      for (const [round, threshold] of [0.2, 0.3, 0.4, 0.6].entries()) {
        const after = await saved(configOf(files), { decision: { threshold }, name });
        assert.equal(after.decision.threshold, threshold);
        if (round > 0) assert.equal((await settingsFor(after.at('b.csv'))).decision.threshold, 0.9);
        files = { ...JSON.parse(after.text).files, [`**/*.{csv,x${round}}`]: { threshold: 0.9 } };
      }
    });
  }

  it("edits the file's own entry where nothing overrides it", async () => {
    const { text } = await saved(configOf({ 'a.csv': { threshold: 0.1 }, '*': { truth: 'y' } }), {
      decision: { threshold: 0.2 },
    });
    assert.deepEqual(JSON.parse(text).files, { 'a.csv': { threshold: 0.2 }, '*': { truth: 'y' } });
  });

  for (const name of ['!a.csv', '[ab].csv', '{a,b}.csv', '(b).csv', '*.csv', '?.csv']) {
    it(`applies to ${name} alone, though its name reads as a pattern`, async () => {
      const { decision, at } = await saved(undefined, { decision: { threshold: 0.2 }, name });
      assert.equal(decision.threshold, 0.2);
      assert.equal((await settingsFor(at('b.csv'))).decision.threshold, undefined);
    });
  }

  it('carries over the named thresholds that a wider pattern gave', async () => {
    const config = configOf({ '*.csv': { threshold: { cat: 0.1, dog: 0.2 } } });
    const { decision } = await saved(config, {
      decision: {
        thresholds: [
          ['dog', 0.7],
          ['__proto__', 0.3],
        ],
      },
    });
    assert.deepEqual(decision.thresholds, [
      ['cat', 0.1],
      ['dog', 0.7],
      ['__proto__', 0.3],
    ]);
  });

  it('leaves a pinned threshold alone when there is none to save', async () => {
    const { decision } = await saved(configOf({ 'a.csv': { threshold: 0.3 } }), { decision: { thresholds: [] } });
    assert.equal(decision.threshold, 0.3);
  });

  it('saves an infinite threshold so that it reads back', async () => {
    assert.equal((await saved('', { decision: { threshold: -Infinity } })).decision.threshold, -Infinity);
    assert.deepEqual((await saved('', { decision: { thresholds: [['p', Infinity]] } })).decision.thresholds, [
      ['p', Infinity],
    ]);
  });

  for (const [what, config] of [
    ['does not parse', '{ "files": '],
    ['is of a newer version', '{ "version": 2 }'],
  ]) {
    it(`never overwrites one that ${what}`, async () => {
      const path = folderWith({ 'cutoff.json': config });
      const saving = saveSettings({ file: path('a.csv'), folder: path(), choices: { truth: 'y' }, decision: {} });
      await assert.rejects(saving, ({ problem }) => problem.code === 'bad-config');
      assert.equal(readFileSync(path('cutoff.json'), 'utf8'), config);
    });
  }

  it('writes through a link, and keeps the permissions', async function () {
    if (process.platform === 'win32') this.skip();
    const path = folderWith({ 'team.json': '{}' });
    chmodSync(path('team.json'), 0o640);
    symlinkSync(path('team.json'), path('cutoff.json'));
    await saveSettings({ file: path('a.csv'), folder: path(), choices: { truth: 'y' }, decision: {} });
    assert.ok(lstatSync(path('cutoff.json')).isSymbolicLink());
    assert.match(readFileSync(path('team.json'), 'utf8'), /"truth": "y"/);
    assert.equal(statSync(path('team.json')).mode & 0o777, 0o640);
  });
});
