import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines, jsonText } from '../../src/cli/escape';
import { REPORT, writeOutput } from '../../src/engine/destination';
import { cutoff, cutoffIn } from '../support/cli';
import { example, fileWith, folderWith, ROOT } from '../support/files';
import { run } from '../support/runs';

const CLI = join(ROOT, 'dist', 'cli.js');
const node = (args, options) => spawnSync(process.execPath, args, { encoding: 'utf8', ...options });

describe('standard streams', () => {
  it('read predictions from -', () => {
    const { stdout } = node([CLI, 'evaluate', '-', '--json'], { input: example('spam.csv') });
    assert.deepEqual(JSON.parse(stdout).models, JSON.parse(cutoff('evaluate', 'spam.csv', '--json').stdout).models);
  });

  it('take a report with -o -', () => {
    assert.match(cutoff('report', 'spam.csv', '-o', '-').stdout, /^<!doctype html>[^]*<\/html>\n$/);
  });

  it('get streamed JSON that equals the whole document', () => {
    const document = { a: [{ b: [{ c: { d: [1, Infinity] }, e: undefined }, [], {}] }], 'f\u202e': null };
    assert.equal([...jsonLines(document)].join(''), `${jsonText(document)}\n`);
  });
});

describe('an output', () => {
  for (const name of ['other.csv', 'cutoff.json', 'linked.html']) {
    it(`never replaces ${name}`, () => {
      const path = folderWith({ 'p.csv': run(2), 'other.csv': run(1), 'cutoff.json': '{}' });
      linkSync(path('p.csv'), path('linked.html'));
      const before = readFileSync(path(name), 'utf8');
      assert.equal(cutoffIn(path(), 'report', 'p.csv', '-o', name).status, 2);
      assert.equal(readFileSync(path(name), 'utf8'), before);
    });
  }

  it('replaces an earlier one, and leaves it whole if writing fails', async () => {
    const path = folderWith({ 'r.html': '<!doctype html>old' });
    async function* failing() {
      yield 'half';
      await Promise.reject(new Error('disk full'));
    }
    await assert.rejects(writeOutput(path('r.html'), REPORT, failing()), /disk full/);
    assert.deepEqual([readdirSync(path()), readFileSync(path('r.html'), 'utf8')], [['r.html'], '<!doctype html>old']);
    await writeOutput(path('r.html'), REPORT, 'new');
    assert.equal(readFileSync(path('r.html'), 'utf8'), 'new');
  });

  it('leaves no draft behind on Ctrl-C', function () {
    if (process.platform === 'win32') this.skip();
    const path = folderWith({ 'p.csv': run(2) });
    const interrupt =
      "require('fs/promises').rename = () => new Promise((done) => { process.kill(process.pid, 'SIGINT'); setTimeout(done, 60000); });";
    const { signal } = node(
      ['--require', fileWith(interrupt, 'interrupt.js'), CLI, 'report', 'p.csv', '-o', 'r.html'],
      { cwd: path() },
    );
    assert.deepEqual([signal, readdirSync(path())], ['SIGINT', ['p.csv']]);
  });
});
