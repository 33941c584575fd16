import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { NAME_HINTS } from '../../src/infer/name-hints';
import { Budget } from '../../src/read/budget';
import { NumberBuilder, TextBuilder } from '../../src/read/builders';
import { openSource } from '../../src/read/bytes/source';
import { openDelimited } from '../../src/read/formats/delimited/table';
import { holds } from '../support/random';

const text = fc
  .array(fc.constantFrom('a', 'b', 'é', '猫', '7', ' ', ',', ';', '\t', '"', '\n', '\r\n'), { maxLength: 5 })
  .map((parts) => parts.join(''));
const number = fc.oneof(fc.integer({ min: -99, max: 999 }), fc.double({ min: 0, max: 1, noNaN: true })).map(String);
const cell = (content) => fc.record({ content, quoted: fc.boolean() });
const files = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  terminated: fc.boolean(),
  rows: fc.array(
    fc.record({ cells: fc.tuple(cell(number), cell(text), cell(text), cell(number)), gap: fc.boolean() }),
    {
      minLength: 1,
      maxLength: 5,
    },
  ),
});

function write({ delimiter, lineEnd, terminated, rows }) {
  const spell = ({ content, quoted }) =>
    quoted || /^ |["\r\n]/.test(content) || content.includes(delimiter)
      ? `"${content.replaceAll('"', '""')}"`
      : content;
  const lines = rows.flatMap(({ cells, gap }) => [...(gap ? [''] : []), cells.map(spell).join(delimiter)]);
  return [['id', 'text', 'label', 'score'].join(delimiter), ...lines, ...(terminated ? [''] : [])].join(lineEnd);
}

/** Each record's cells and first line. csv-parse counts a quoted CRLF as two lines, so lines come from its offsets. */
function reference(bytes, { delimiter, lineEnd }) {
  let start = 0;
  const records = parse(bytes, { delimiter, record_delimiter: lineEnd, info: true, relax_column_count: true });
  const rows = records.map(({ record, info }) => {
    const line = bytes.toString('utf8', 0, start).split(/\r\n|\r|\n/).length;
    start = info.bytes;
    return { cells: record, line };
  });
  return rows.slice(1).filter(({ cells }) => cells.length > 1);
}

/** Reads the given columns at every chunk size, up to one that holds the whole file. */
async function assertAgrees(file, columns) {
  const bytes = Buffer.from(write(file));
  const expected = reference(bytes, file);
  const source = await openSource({ path: 'table.csv', size: bytes.length, bytes });
  for (let chunk = 1; chunk <= bytes.length + 1; chunk++) {
    const budget = new Budget();
    const table = await openDelimited(source, NAME_HINTS, chunk);
    const targets = columns.map((column) => ({
      column,
      path: [],
      builder: column % 3 === 0 ? new NumberBuilder(budget, 'point') : new TextBuilder(budget),
    }));
    assert.equal(await table.scan(targets, { budget, progress() {} }, 0), expected.length);
    for (const { column, builder } of targets) {
      const isText = builder.kind === 'text';
      const read = expected.map((_, row) => (isText ? builder.levels[builder.codes[row]] : builder.values[row]));
      const wanted = expected.map(({ cells }) => (isText ? cells[column] : Number(cells[column])));
      assert.deepEqual(read, wanted, `column ${column} in chunks of ${chunk}`);
    }
    assert.deepEqual(await table.fetch(expected.map((_, row) => row)), expected, `chunks of ${chunk}`);
  }
}

describe('the delimited scanner', () => {
  const paths = {
    'on the fast path': [0, 1, 2, 3],
    'on the fast path, skipping unused columns': [2, 3],
    // A column that is wanted twice rules the fast path out.
    'on the general path': [0, 1, 1, 2, 3],
  };
  for (const [path, columns] of Object.entries(paths)) {
    it(`agrees with csv-parse on cells and lines at every chunk boundary, ${path}`, () =>
      holds(
        fc.asyncProperty(files, (file) => assertAgrees(file, columns)),
        20,
      ));
  }
});
