import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { loadFile } from '../../src/engine/load';
import { fileWith, jsonLines } from '../support/files';
import { seeded } from '../support/random';
import { binaryRows, score, table, truth } from './check';
import { doubles, npy, npz, parquet, workbookParts, zip } from './writers';

const RUNS = Number(process.env.CUTOFF_MUTATIONS ?? 120);
const rows = binaryRows(8);
const records = rows.map(({ i, y, s }) => ({ id: i, label: y, output: { score: s } }));
const [ys, ss] = [rows.map(truth), rows.map(score)];
const plain = table({ id: ({ i }) => i, text: ({ i }) => `a "b",\n${i}`, label: truth, score }, rows);
const workbook = workbookParts({ Sheet1: [['label', 'score'], ...rows.map(({ y, s }) => [y, s])] });
const SHEET = 'xl/worksheets/sheet1.xml';

/** Each makes a file, passing the part to be damaged through `damage`. */
const FILES = {
  'delimited text': (damage) => damage(plain),
  'text without a header': (damage) => damage(rows.map(({ y, s }) => `${y} ${s}\n`).join('')),
  gzip: (damage) => damage(gzipSync(plain)),
  'JSON Lines': (damage) => damage(jsonLines(records)),
  'JSON records': (damage) => damage(JSON.stringify({ results: records }, null, 1)),
  'JSON columns': (damage) => damage(JSON.stringify({ label: { ...ys }, score: { ...ss } })),
  'cells with vectors': (damage) => damage(table({ label: truth, probs: ({ s }) => `tensor([${1 - s}, ${s}])` }, rows)),
  'cells with objects': (damage) => damage(table({ label: truth, p: ({ s }) => `{'0': ${1 - s}, '1': ${s}}` }, rows)),
  'cells with labels': (damage) =>
    damage(
      table({ labels: ({ y }) => (y ? "['a', 'b']" : '[]'), pred: ({ h }) => (h ? "{'a', 'b'}" : "('b',)") }, rows),
    ),
  '.npy': (damage) => damage(doubles(rows.map(({ y, s }) => [y, s]))),
  '.npz': (damage) => damage(npz({ y_true: doubles(ys), y_score: doubles(ss) }, 0)),
  'an array in an .npz': (damage) =>
    npz({
      y_true: damage(
        npy(
          '<U1',
          [8],
          Uint32Array.from(ys, (y) => 48 + y),
        ),
      ),
      y_score: doubles(ss),
    }),
  '.xlsx': (damage) => damage(zip(workbook)),
  'a sheet in an .xlsx': (damage) => zip({ ...workbook, [SHEET]: damage(workbook[SHEET]) }),
  Parquet: (damage) => damage(parquet({ label: ys, score: ss })),
};

const TOKENS = [
  '"',
  "'",
  ',',
  '\n',
  '\r',
  '[',
  ']',
  '{',
  '}',
  '(',
  ':',
  '\\',
  '\0',
  '#',
  '-',
  '1e999',
  'null',
  '99999999999',
];

/** Makes one to three changes: cuts the end off, or drops, repeats, overwrites or inserts a few bytes. */
function mutate(content, random) {
  const below = (limit) => Math.floor(random() * limit);
  let bytes = Buffer.from(content);
  for (let left = 1 + below(3); left > 0; left--) {
    const at = below(bytes.length);
    const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
    const changes = [
      [head],
      [head, tail.subarray(1 + below(8))],
      [head, tail.subarray(0, below(40)), tail],
      [head, Buffer.of(below(256)), tail.subarray(1)],
      [head, Buffer.of(tail[0] ^ (1 << below(8))), tail.subarray(1)],
      [head, Buffer.from(TOKENS[below(TOKENS.length)]), tail],
    ];
    bytes = Buffer.concat(changes[below(changes.length)]);
  }
  return bytes;
}

describe('a damaged file', () => {
  for (const [format, make] of Object.entries(FILES)) {
    it(`gives a result or an input error, never a crash or a hang: ${format}`, async () => {
      const path = fileWith(make(Buffer.from), 'predictions');
      const attempt = () => loadFile({ path, readOptions: {}, options: {}, memoryLimit: 2 ** 26 });
      assert.equal((await attempt()).failure, undefined);
      for (let seed = 0; seed < RUNS; seed++) {
        writeFileSync(
          path,
          make((content) => mutate(content, seeded(seed))),
        );
        const { failure, file } = await attempt();
        if (failure) assert.notEqual(failure.code, 'internal-error', `seed ${seed}: ${failure.message}`);
        else assert.ok(file.result({}).rows > 0, `seed ${seed}`);
      }
    });
  }
});
