import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCorrections, saveCorrections } from '../../src/config/corrections/files';
import { folderWith, ROOT } from '../support/files';

const HEADER = '{"cutoffCorrections": 1, "key": "id"}\n';

function withFile(content) {
  const at = folderWith({ 'fixes.jsonl': content });
  const request = { file: at('p.csv'), folder: at(), target: { path: at('fixes.jsonl'), key: 'id' } };
  const save = (...changes) => saveCorrections({ ...request, changes });
  return { at, request, save, text: () => readFileSync(at('fixes.jsonl'), 'utf8') };
}

describe('the file of corrections', () => {
  it('is sorted by key, and keeps the lines that were written by hand as they are', async () => {
    const { save, text } = withFile(`\uFEFF${HEADER}{ "id": 7,  "note": "check é" }\r\n\r\n`);
    await save({ key: 'b', was: 'x', label: 'y' }, { key: '10', was: 'x', exclude: true });
    assert.equal(
      text(),
      `${HEADER}{"id":"10","was":"x","exclude":true}\n{ "id": 7,  "note": "check é" }\n{"id":"b","was":"x","label":"y"}\n`,
    );
  });

  it('changes only what a change names, and drops a line once nothing is left of it', async () => {
    const { save, text } = withFile(`${HEADER}{"id":"a","was":"x","label":"y","tags":["one"]}\n`);
    await save({ key: 'a', was: 'x', addTags: ['two', ' two '] });
    assert.equal(text(), `${HEADER}{"id":"a","was":"x","label":"y","tags":["one","two"]}\n`);
    await save({ key: 'a', was: 'x', label: null, removeTags: ['one', 'two'] });
    assert.equal(text(), HEADER);
  });

  it('does not revive a stale label when its row is tagged', async () => {
    const { save, text } = withFile(`${HEADER}{"id":"a","was":"x","label":"y","note":"why"}\n`);
    await save({ key: 'a', was: 'z', addTags: ['odd'] });
    assert.equal(text(), `${HEADER}{"id":"a","was":"z","tags":["odd"],"note":"why"}\n`);
  });

  it('names a row by "id" where the key column has the name of another field', async () => {
    const { at, request } = withFile('');
    await saveCorrections({
      ...request,
      target: { ...request.target, key: 'note' },
      changes: [{ key: 'a', note: 'b' }],
    });
    const { lines } = await readCorrections(at('fixes.jsonl'));
    assert.deepEqual([lines[0].key, lines[0].note], ['a', 'b']);
  });

  it('reads a merge that has kept a line and the header of both sides', async () => {
    const line = '{"id":"a","was":"x","label":"y"}\n';
    const { at } = withFile(HEADER + line + HEADER + line);
    assert.equal((await readCorrections(at('fixes.jsonl'))).lines.length, 1);
  });

  for (const [name, content, cause] of [
    ['a merge conflict', `${HEADER}<<<<<<< HEAD\n{"id":"a"}\n=======\n>>>>>>> other\n`, /line 2: a merge conflict/],
    ['a cut line', `${HEADER}{"id":"a","was":`, /line 2: this is not a JSON object/],
    ['a misspelled field', `${HEADER}{"id":"a","lable":"x"}\n`, /line 2: "lable" is not a field/],
    ['a line without its key', `${HEADER}{"label":"x"}\n`, /line 2: "id" is missing/],
    ['an id that JSON would round', `${HEADER}{"id":12345678901234567890,"exclude":true}\n`, /in quotes/],
    ['two labels for a row', `${HEADER}{"id":"a","label":"x"}\n{"id":"a","label":"y"}\n`, /also corrected on line 2/],
    ['a later version', '{"cutoffCorrections": 2, "key": "id"}\n', /version 2 is newer/],
    ['no header', '{"id":"a","label":"x"}\n', /starts with a line like/],
    ['UTF-16', Buffer.from(`\uFEFF${HEADER}`, 'utf16le'), /not UTF-8/],
  ])
    it(`is never overwritten if it has ${name}`, async () => {
      const { at, save } = withFile(content);
      await assert.rejects(save({ key: 'b', exclude: true }), cause);
      assert.deepEqual(readFileSync(at('fixes.jsonl')), Buffer.from(content));
      assert.deepEqual(readdirSync(at()), ['fixes.jsonl']);
    });

  const saving = (request, start, count) => `
    const { saveCorrections } = require(${JSON.stringify(join(ROOT, 'src/config/corrections/files.ts'))});
    process.on('SIGXFSZ', () => undefined);
    (async () => {
      for (let row = 0; row < ${count}; row++)
        await saveCorrections({ ...${JSON.stringify(request)}, changes: [{ key: '${start}' + row, note: 'n'.repeat(3000) }] });
    })().catch((error) => console.log(error.message));`;
  const nodeArguments = (script) => ['--require', 'tsx/cjs', '--eval', script];

  it('loses nothing when two windows start it and write to it at once', async () => {
    const at = folderWith();
    const request = { file: at('p.csv'), folder: at(), target: { key: 'id' } };
    const windows = ['a', 'b'].map((start) =>
      spawn(process.execPath, nodeArguments(saving(request, start, 25)), { cwd: ROOT }),
    );
    await Promise.all(windows.map((child) => once(child, 'exit')));
    assert.equal((await readCorrections(at('corrections.jsonl'))).lines.length, 50);
    assert.deepEqual(readdirSync(at()).sort(), ['corrections.jsonl', 'cutoff.json']);
    assert.equal(JSON.parse(readFileSync(at('cutoff.json'), 'utf8')).files['p.csv'].corrections, 'corrections.jsonl');
  });

  it('stays whole when there is no room to write', async function () {
    if (process.platform === 'win32') this.skip();
    const { at, request, text } = withFile(`${HEADER}{"id":"a","exclude":true}\n`);
    const before = text();
    const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath];
    const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
    const child = spawn('sh', [...limited, ...nodeArguments(saving(request, 'b', 1))], { cwd: ROOT, env });
    const said = (await child.stdout.toArray()).join('');
    assert.match(said, /"fixes.jsonl" could not be written .* and is unchanged/);
    assert.equal(text(), before);
    assert.deepEqual(readdirSync(at()), ['fixes.jsonl']);
  });

  it('takes over the lock of a window that has crashed', async () => {
    const { at, save, text } = withFile(HEADER);
    mkdirSync(at('fixes.jsonl.lock'));
    utimesSync(at('fixes.jsonl.lock'), 0, 0);
    await save({ key: 'a', exclude: true });
    assert.equal(text(), `${HEADER}{"id":"a","exclude":true}\n`);
  });

  it('is written through a link', async function () {
    if (process.platform === 'win32') this.skip();
    const { at, request, text } = withFile(HEADER);
    symlinkSync(at('fixes.jsonl'), at('link.jsonl'));
    await saveCorrections({
      ...request,
      target: { path: at('link.jsonl'), key: 'id' },
      changes: [{ key: 'a', exclude: true }],
    });
    assert.match(text(), /"a"/);
  });

  it("leaves another test set's file alone, and starts its own", async () => {
    const at = folderWith();
    writeFileSync(at('corrections.jsonl'), HEADER);
    const changes = [{ key: 'a', exclude: true }];
    await saveCorrections({ file: at('p.csv'), folder: at(), target: { key: 'id', testSet: 'ab' }, changes });
    assert.equal(readFileSync(at('corrections.jsonl'), 'utf8'), HEADER);
    assert.equal((await readCorrections(at('corrections-2.jsonl'))).header.testSet, 'ab');
  });
});
