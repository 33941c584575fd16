import fc from 'fast-check';
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { fileWith, jsonLines } from '../support/files';
import { holds } from '../support/random';
import { binaryRows, countsOf } from '../support/reading';
import { resultOf } from '../support/results';

const NAMES = ['id', 'note', 'y_true', 'y_score'];
const NOTES = ['plain', 'café', 'a, b; c | d', 'said "no"', 'two\nlines', '# 5', 'NaN'];

const delimited = fc
  .record({
    delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    quoteAll: fc.boolean(),
    above: fc.constantFrom([], ['Results of run 7', ''], ['# written by train.py']),
    index: fc.boolean(),
    spell: fc.constantFrom(
      String,
      (s) => String(s).replace('.', ','),
      (s) => `${(s * 100).toFixed(2)}%`,
      (s) => s.toExponential(),
      (s) => `tensor(${s})`,
    ),
  })
  .map(({ delimiter, lineEnd, quoteAll, above, index, spell }) => (rows) => {
    const quote = (cell) =>
      quoteAll || cell === '' || /["\n]/.test(cell) || cell.includes(delimiter)
        ? `"${cell.replaceAll('"', '""')}"`
        : cell;
    const lines = [NAMES, ...rows.map(([id, note, y, s]) => [id, note, String(y), spell(s)])]
      .map((cells, line) => (index ? [line === 0 ? '' : String(line - 1), ...cells] : cells))
      .map((cells) => cells.map(quote).join(delimiter));
    return [...above, ...lines, ''].join(lineEnd);
  });

const byName = (valueOf) => Object.fromEntries(NAMES.map((name, column) => [name, valueOf(column)]));
const records = (rows) => rows.map((cells) => byName((column) => cells[column]));
const json = fc.constantFrom(
  (rows) => jsonLines(records(rows)),
  (rows) => JSON.stringify(records(rows)),
  (rows) => JSON.stringify({ run: 7, results: records(rows) }, null, 2),
  (rows) => JSON.stringify({ columns: NAMES, data: rows }),
  (rows) => JSON.stringify(byName((column) => rows.map((cells) => cells[column]))),
  (rows) => JSON.stringify(byName((column) => ({ ...rows.map((cells) => cells[column]) }))),
  (rows) => JSON.stringify({ ...records(rows) }),
);

const encodings = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(text, 'latin1'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
);

describe('one table in any text format and dialect', () => {
  const summary = ({ rows, skippedRows, truth, positive, models }) => ({ rows, skippedRows, truth, positive, models });

  for (const [format, writers] of Object.entries({ 'delimited text': delimited, JSON: json })) {
    it(`gives one result as ${format}`, () =>
      holds(
        fc.asyncProperty(
          fc.nat(),
          fc.integer({ min: 8, max: 40 }),
          writers,
          encodings,
          fc.boolean(),
          async (seed, count, write, encode, packed) => {
            const rows = binaryRows(count, seed);
            const cells = rows.map(({ i, y, s, noise }) => [`r${i}`, NOTES[Math.floor(noise * NOTES.length)], y, s]);
            const bytes = encode(write(cells));
            const result = await resultOf(fileWith(packed ? gzipSync(bytes) : bytes, 'predictions'));
            const plain = await resultOf(fileWith(`y_true,y_score\n${rows.map(({ y, s }) => `${y},${s}\n`).join('')}`));
            assert.deepEqual(summary(result), summary(plain));
            assert.equal(result.models[0].tp, countsOf(rows).tp);
          },
        ),
        format === 'JSON' ? 60 : 120,
      ));
  }
});
