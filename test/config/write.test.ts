import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { settingsFor } from '../../src/config/find';
import { saveSettings } from '../../src/config/write';
import { parseFilter } from '../../src/shared/filter';
import { folderWith } from '../support/files';

/** Saves for one file, and returns the text of cutoff.json and the settings that then apply. */
async function saved(config, { readOptions = {}, options = undefined, name = 'a.csv' }) {
  const path = folderWith(config === undefined ? {} : { 'cutoff.json': config });
  const written = await saveSettings({ file: path(name), folder: path(), options: readOptions, rules: options });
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
      options: { labels: path('data/y.csv') },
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
    const { text, readOptions, options } = await saved(lines.join('\r\n'), {
      options: {
        thresholds: [
          ['p', 0.1],
          ['q', 0.2],
        ],
      },
    });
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

  it('takes any name for a threshold', async () => {
    const thresholds = [
      ['cat', 0.1],
      ['__proto__', 0.3],
    ];
    assert.deepEqual(
      (await saved(configOf({ '*.csv': { threshold: { cat: 0.1 } } }), { options: { thresholds } })).options.thresholds,
      thresholds,
    );
  });

  it('keeps each comment with its key, also inside a filter and a threshold', async () => {
    const lines = (...inner) =>
      [
        '{',
        '  "version": 1,',
        '  "files": {',
        '    "a.csv": {',
        ...inner.map((line) => `      ${line}`),
        '    }',
        '  }',
        '}',
      ].join('\n');
    const before = lines(
      '"where": {',
      '  "split": "test", // held out',
      '  "age": { ">=": 65 } // the trial',
      '},',
      '"threshold": {',
      '  // agreed',
      '  "p": 0.1 // for now',
      '} // last',
    );
    const where = ['split=test', 'age>=65', 'site=north'].map(parseFilter);
    const { text } = await saved(before, {
      readOptions: { where, truth: 'y' },
      options: {
        thresholds: [
          ['p', 0.3],
          ['q', 0.2],
        ],
      },
    });
    assert.equal(
      text,
      lines(
        '"where": {',
        '  "split": "test", // held out',
        '  "age": { ">=": 65 }, // the trial',
        '  "site": "north"',
        '},',
        '"threshold": {',
        '  // agreed',
        '  "p": 0.3, // for now',
        '  "q": 0.2',
        '}, // last',
        '"truth": "y"',
      ),
    );
    assert.match((await saved(before, { options: { goal: 'f1' } })).text, /\/\/ agreed\s+\/\/ for now\s+\/\/ last/);
  });

  it('does not remove what a wider pattern pins', async () => {
    await assert.rejects(saved(configOf({ '*.csv': { threshold: 0.1 } }), { options: {} }), /covers other files too/);
  });

  it('leaves a pinned threshold alone when there is none to save', async () => {
    const { options } = await saved(configOf({ 'a.csv': { threshold: 0.3 } }), { readOptions: { truth: 'y' } });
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
      const saving = saveSettings({ file: path('a.csv'), folder: path(), options: { truth: 'y' } });
      await assert.rejects(saving, ({ problem }) => problem.code === 'bad-config');
      assert.equal(readFileSync(path('cutoff.json'), 'utf8'), config);
    });
  }

  it('writes through a link, and keeps the permissions', async function () {
    if (process.platform === 'win32') this.skip();
    const path = folderWith({ 'team.json': '{}' });
    chmodSync(path('team.json'), 0o640);
    symlinkSync(path('team.json'), path('cutoff.json'));
    await saveSettings({ file: path('a.csv'), folder: path(), options: { truth: 'y' } });
    assert.ok(lstatSync(path('cutoff.json')).isSymbolicLink());
    assert.match(readFileSync(path('team.json'), 'utf8'), /"truth": "y"/);
    assert.equal(statSync(path('team.json')).mode & 0o777, 0o640);
  });
});
