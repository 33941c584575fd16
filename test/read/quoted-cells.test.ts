import fc from 'fast-check';
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { NAME_HINTS } from '../../src/infer/name-hints';
import { Budget } from '../../src/read/budget';
import { captureRevision } from '../../src/read/files/revision';
import { openTable } from '../../src/read/formats/open';
import { fileWith, jsonLines } from '../support/files';
import { holds } from '../support/random';
import { binaryRows } from '../support/reading';
import { resultOf } from '../support/results';

const LINES = [
  'Well, that is wrong.',
  'She said "no", and left',
  '',
  '# A heading',
  '"',
  '",1,0.5',
  '7,text,1,0.25',
  '0,0.75',
  '1\t0.5\t3\t4',
  'a;1;2',
  '| a | 1 |',
  'id,text,y_true,y_score',
  'Graz B-LOC O',
  'C:\\temp\\',
];

const tables = fc.record({
  seed: fc.nat(),
  names: fc.shuffledSubarray(['id', 'text', 'y_true', 'y_score'], { minLength: 4 }),
  texts: fc.array(
    fc
      .tuple(fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 4 }), fc.constantFrom(1, 5, 150))
      .map(([lines, times]) => new Array(times).fill(lines.join('\n')).join('\n')),
    { minLength: 2, maxLength: 5 },
  ),
  bytes: fc.constantFrom(5000, 400_000),
  firstQuotedShare: fc.constantFrom(0, 0, 0.6),
  delimiter: fc.constantFrom(',', ',', '\t', ';'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  encode: fc.constantFrom(Buffer.from, Buffer.from, gzipSync, (text) => Buffer.from(`\ufeff${text}`, 'utf16le')),
});

function recordsOf({ seed, names, texts, bytes, firstQuotedShare }) {
  const count = Math.min(3000, Math.max(40, Math.ceil((bytes * texts.length) / texts.join().length)));
  return binaryRows(count, seed).map(({ i, y, s, noise }) => {
    const text = i < firstQuotedShare * count ? `note ${i} `.repeat(12) : texts[Math.floor(noise * texts.length)];
    const cells = { id: i, text: `${text}${i % 2 ? '' : `no. ${i}`}`, y_true: y, y_score: s };
    return Object.fromEntries(names.map((name) => [name, cells[name]]));
  });
}

/** As pandas writes it. */
function delimited(records, delimiter = ',', lineEnd = '\n') {
  const quote = (cell) => (/["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [Object.keys(records[0]), ...records.map(Object.values)]
    .map((cells) => cells.map(String).map(quote).join(delimiter) + lineEnd)
    .join('');
}

async function sampleOf(path) {
  const job = { budget: new Budget(), hints: NAME_HINTS, progress() {} };
  return (await openTable(await captureRevision(path), job)).sample;
}

async function assertRealSample(path, records) {
  const rows = new Set(records.map((record) => Object.values(record).join('|')));
  const sample = await sampleOf(path);
  assert.deepEqual(
    sample.filter((cells) => !rows.has(cells.join('|'))),
    [],
  );
  return sample;
}

describe('a table with any text in its cells', () => {
  const summary = ({ task, rows, skippedRows, truth, models }) => ({ task, rows, skippedRows, truth, models });

  it('gives one result as delimited text and as JSON Lines, from a sample of real rows', () =>
    holds(
      fc.asyncProperty(tables, async (table) => {
        const records = recordsOf(table);
        const path = fileWith(table.encode(delimited(records, table.delimiter, table.lineEnd)));
        await assertRealSample(path, records);
        const expected = await resultOf(fileWith(jsonLines(records), 'predictions.jsonl'));
        assert.deepEqual(summary(await resultOf(path)), summary(expected));
      }),
      15,
    ));

  for (const [name, textOf] of Object.entries({
    'every quote could open or close a cell': () => `\n${'a line, and more\n'.repeat(20)}`,
    'its only quoted cell is a long table far down': (i) =>
      i === 900 ? 'a,b\n'.concat('1,x,0,0.5\n'.repeat(40_000)) : 'x',
    'each cell is longer than the search for its closing quote': (i) =>
      i === 50 || i === 900 ? 'a line\n'.repeat(2e5) : 'x',
  })) {
    it(`is sampled up to its end where ${name}`, async () => {
      const records = binaryRows(3000, 1).map(({ i, y, s }) => ({ id: i, text: textOf(i), y_true: y, y_score: s }));
      const sample = await assertRealSample(fileWith(delimited(records)), records);
      assert.ok(sample.some(([id]) => Number(id) > 2900));
    });
  }

  it('keeps a row that starts with # and has paragraphs', async () => {
    const records = binaryRows(40, 1).map(({ i, y, s }) => ({ tag: `#t${i}`, text: 'a\nb', y_true: y, y_score: s }));
    assert.equal((await resultOf(fileWith(delimited(records)))).rows, 40);
  });
});

describe('the sample of a long CoNLL file', () => {
  it('has only whole sentences', async () => {
    const sample = await sampleOf(fileWith('" O O\nAnn B-PER B-PER\nLee I-PER O\n\n'.repeat(12_000)));
    assert.deepEqual([...new Set(sample.map(([tokens]) => tokens))], ['" Ann Lee']);
  });
});
