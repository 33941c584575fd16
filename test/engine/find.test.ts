import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { FileSession } from '../../src/engine/file-session';
import { candidatesFor } from '../../src/engine/rows/media';
import { csv, example, fileWith, folderWith, jsonLines } from '../support/files';
import { png } from '../support/media';
import { evaluationOf } from '../support/results';

const ERRORS = { of: 'errors' };
const sessionOf = async (path, readOptions = {}) => new FileSession(await evaluationOf(path, readOptions));
const found = async (session, find, cell = ERRORS) =>
  (await session.rows({ model: 0, cell, page: 0, find }, {}, { rows: 1000, characters: 100 })).rows.map(
    ({ row }) => row,
  );

describe('a search of the rows', () => {
  const word = fc.constantFrom('Free', 'free', 'é', 'É', '"', '\\', '\n', ' ', ',', 'a.b', '日本', '12', '/', 'n');
  const phrase = (maxLength) => fc.array(word, { minLength: 1, maxLength }).map((words) => words.join(''));
  const escapeAll = (line) =>
    line.replace(/[^\0-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const WRITERS = {
    'p.csv': (texts) =>
      csv(
        'text,label,score',
        texts.map((text, row) => [`"x${text.replaceAll('"', '""')}x"`, row % 2, row % 2 ? 0.25 : 0.75]),
      ),
    'p.jsonl': (texts) =>
      escapeAll(
        jsonLines(texts.map((text, row) => ({ text: `x${text}x`, label: row % 2, score: row % 2 ? 0.25 : 0.75 }))),
      ),
  };
  for (const [name, write] of Object.entries(WRITERS))
    it(`finds in ${name} what a plain comparison of the texts finds`, async () => {
      const plain = (text) => text.toLowerCase().replace(/\s+/g, ' ');
      const property = fc.asyncProperty(
        fc.array(phrase(6), { minLength: 4, maxLength: 30 }),
        phrase(2),
        async (texts, search) => {
          const session = await sessionOf(fileWith(write(texts), name), { truth: 'label', score: ['score'] });
          const expected = texts.flatMap((text, row) => (plain(text).includes(plain(search).trim()) ? row + 1 : []));
          assert.deepEqual(
            (await found(session, { search })).sort((a, b) => a - b),
            expected,
          );
        },
      );
      await fc.assert(property, { seed: 5, numRuns: 60 });
    });

  it('covers the columns of a labels file, and filters and sorts by them', async () => {
    const path = folderWith({
      'p.csv': 'id,score\na,0.9\nb,0.8\nc,0.7\nd,0.1\ne,0.95\n',
      'y.csv': 'id,label,site,age\nd,1,north,40\nc,0,south,9\nb,0,north,\na,0,east,100\ne,1,north,1\n',
    });
    const session = await sessionOf(path('p.csv'), { labels: path('y.csv') });
    assert.deepEqual(await found(session, { search: 'north' }), [4, 2]);
    assert.deepEqual(await found(session, { filters: [{ column: 'age', test: 'at-least', value: '40' }] }), [1, 4]);
    assert.deepEqual(await found(session, { sort: { column: 'age', descending: false } }), [3, 4, 1, 2]);
    assert.deepEqual(await found(session, { sort: { column: 'site', descending: true } }), [3, 2, 4, 1]);
  });

  it('can be cancelled', async () => {
    const session = await sessionOf(fileWith(example('spam.csv')));
    const query = { kind: 'rows', model: 0, cell: ERRORS, page: 0, find: { search: 'a' } };
    await assert.rejects(session.ask(query, {}, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  });

  it('slices and filters a column of lists by each item', async () => {
    const lists = [['a', 'b'], ['b'], [], ['a']];
    const file = await evaluationOf(
      fileWith(jsonLines(lists.map((topics, row) => ({ topics, label: row % 2, score: 0.9 - row / 10 }))), 'p.jsonl'),
    );
    const { slices } = await file.slices('topics', 0, {});
    assert.deepEqual(Object.fromEntries(slices.map(({ value, rows }) => [value, rows])), { a: 2, b: 2, '': 1 });
    assert.deepEqual(
      await found(new FileSession(file), { filters: [{ column: 'topics', test: 'is', value: 'b' }] }),
      [1],
    );
  });
});

describe('the media of a row', () => {
  const mediaOf = async (path, column, count, folders = undefined) =>
    (await sessionOf(path)).ask(
      { kind: 'media', model: 0, column, indices: [...Array(count).keys()] },
      {},
      { folders },
    );

  it('is found beside the file, in the workspace, or by its ending in a chosen folder', async () => {
    const paths = ['a.png', 'data\\b.png', '/mnt/cluster/set/c.png', 'gone.png', 'secret.png'];
    const path = folderWith({
      'run/p.csv': csv(
        'image,label,score',
        paths.map((name, row) => [name, row % 2, 0.1 * row + 0.05]),
      ),
      'run/a.png': png(1, 1),
      'run/secret.png': 'not an image',
      'data/b.png': png(2, 2),
      'copy/set/c.png': png(3, 3),
    });
    const media = await mediaOf(path('run/p.csv'), 'image', 5, { workspace: [path()], chosen: path('copy') });
    assert.deepEqual(
      media.map((own) => own && Buffer.from(own.bytes)),
      [png(1, 1), png(2, 2), png(3, 3), null, null],
    );
  });

  it('is never looked for at an address', () => {
    for (const text of [
      'https://example.test/a.png',
      '//host/share/a.png',
      '\\\\host\\share\\a.png',
      'file://host/a.png',
      '\\??\\UNC\\host\\a.png',
    ])
      assert.deepEqual(candidatesFor(text, ['/project'], undefined), []);
  });

  it('is read from inside Parquet', async () => {
    const schema = [
      { name: 'root', num_children: 3 },
      { name: 'image', repetition_type: 'OPTIONAL', num_children: 2 },
      { name: 'bytes', type: 'BYTE_ARRAY', repetition_type: 'OPTIONAL' },
      { name: 'path', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
      { name: 'label', type: 'INT32', repetition_type: 'OPTIONAL' },
      { name: 'score', type: 'DOUBLE', repetition_type: 'OPTIONAL' },
    ];
    const columnData = [
      { name: 'image', data: [1, 2].map((size) => ({ bytes: new Uint8Array(png(size, size)), path: `${size}.png` })) },
      { name: 'label', data: [0, 1] },
      { name: 'score', data: [0.7, 0.2] },
    ];
    const path = fileWith(Buffer.from(parquetWriteBuffer({ schema, columnData })), 'p.parquet');
    const { columns } = await (await sessionOf(path)).rows({ model: 0, cell: ERRORS, page: 0 }, {});
    const images = columns.filter(({ kind }) => kind === 'image');
    assert.equal(images.length, 1);
    assert.deepEqual(
      (await mediaOf(path, images[0].name, 2)).map(({ bytes }) => Buffer.from(bytes)),
      [png(1, 1), png(2, 2)],
    );
  });
});
