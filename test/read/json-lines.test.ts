import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Budget } from '../../src/read/budget';
import { NumberBuilder, TextBuilder } from '../../src/read/builders';
import { openSource } from '../../src/read/bytes/source';
import { jsonLinesSyntax } from '../../src/read/formats/json-lines/syntax';
import { lineAccess } from '../../src/read/formats/lines';
import { holds } from '../support/random';

const NUMBERS = [
  '0',
  '-0',
  '1',
  '1.0',
  '-2.5e-3',
  '1E2',
  '1e999',
  '1e-30',
  '1024',
  '123456789012345',
  '1234567890123456789',
  `0.${'3'.repeat(50)}`,
];
const NOT_NUMBERS = ['01', '1.', '.5', '+1', '-', '1e', '1.e3', '1.5.2', '0x1', 'NaN', '-Infinity', '', '1 '];
const STRINGS = [
  '"1"',
  '"a"',
  '""',
  '" "',
  '"é"',
  '"0,5"',
  '"a\\"b"',
  '"\\u0041"',
  '"\\u00"',
  '"\\x"',
  '"a\tb"',
  '"a',
  '"}"',
  '"a\\',
];
const OTHERS = ['true', 'false', 'null', 'tru', 'nullx', '[1]', '{"a":1}'];
const value = fc.oneof(
  fc.constantFrom(...NUMBERS),
  fc.double({ noNaN: true }).map(String),
  fc.constantFrom(...NOT_NUMBERS, ...STRINGS, ...OTHERS),
);
const line = fc
  .tuple(
    value,
    value,
    value,
    fc.constantFrom('', ' '),
    fc.constantFrom('}\n', '}\n', '}\r\n', '},\n', '}x\n', '\n', ',"a":7}\n'),
    fc.constantFrom('utf8', 'utf8', 'latin1'),
  )
  .map(([a, b, c, gap, end, encoding]) =>
    Buffer.from(`{"a":${gap}${a},${gap}"b":${gap}${b},${gap}"c":${c}${end}`, encoding),
  );

/** Column `a` as numbers, and the others as texts. Asking for one column twice would switch the fast path off. */
async function read(bytes, useFastPath) {
  const config = { format: 'json-lines', shape: { names: ['a', 'b', 'c'], by: 'key' } };
  const syntax = { ...jsonLinesSyntax(config), ...(useFastPath ? {} : { fastPath: undefined }) };
  const source = await openSource({ path: 'a.jsonl', size: bytes.length, bytes });
  const budget = new Budget();
  const builders = [new NumberBuilder(budget, 'point'), new TextBuilder(budget), new TextBuilder(budget)];
  const targets = builders.map((builder, column) => ({ column, path: [], builder }));
  const access = lineAccess(
    { source, syntax, config, body: { offset: 0, line: 1 } },
    { rows: [], expectedRows: 10 },
    256,
  );
  const rows = await access.scan(targets, { budget, progress() {} }, 0);
  return builders.map((own) =>
    own.kind === 'text' ? [own.codes.slice(0, rows), own.cells()] : [...own.values.slice(0, rows)],
  );
}

describe('the fast path for JSON Lines', () => {
  it('reads valid and invalid lines as JSON.parse does', () =>
    holds(
      fc.asyncProperty(fc.array(line, { minLength: 100, maxLength: 200 }), async (lines) => {
        const bytes = Buffer.concat(lines);
        assert.deepEqual(await read(bytes, true), await read(bytes, false));
      }),
      100,
    ));
});
