import fc from 'fast-check';
import assert from 'node:assert/strict';
import { NAME_HINTS } from '../../src/infer/name-hints';
import { Budget } from '../../src/read/budget';
import { TextBuilder } from '../../src/read/builders';
import { openSource } from '../../src/read/bytes/source';
import { openDelimited } from '../../src/read/formats/delimited/table';
import { holds } from '../support/random';

const WIDTH = 16;
const plain = fc.constantFrom('1', '0.25', 'abc', 'é猫', '¬', '12345678');
const odd = fc.constantFrom('', ' ', '"a,b;c"', ' "a,\n,b"', '"a""b,"', 'a"b');
const cell = fc.oneof({ arbitrary: plain, weight: 8 }, odd);
const row = fc.array(cell, { minLength: WIDTH - 1, maxLength: WIDTH + 1 });

describe('skipping runs of unused cells', () => {
  it('finds the cells and rows that splitting each record does', () =>
    holds(
      fc.asyncProperty(
        fc.array(row, { maxLength: 40 }),
        fc.constantFrom(',', ';', '\t'),
        fc.constantFrom('\n', '\r\n'),
        fc.nat(WIDTH - 1),
        async (rows, delimiter, lineEnd, column) => {
          const top = Array.from({ length: 101 }, (_, line) =>
            Array.from({ length: WIDTH }, (_, at) => (line ? line + at : `c${at}`)),
          );
          const bytes = Buffer.from([...top, ...rows].map((cells) => cells.join(delimiter) + lineEnd).join(''));
          const table = await openDelimited(
            await openSource({ path: 'wide.csv', size: bytes.length, bytes }),
            NAME_HINTS,
          );
          const budget = new Budget();
          const builder = new TextBuilder(budget);
          const count = await table.scan([{ column, path: [], builder }], { budget, progress() {} }, 0);
          const fetched = await table.fetch(Array.from({ length: count }, (_, index) => index));
          assert.equal(count, 100 + rows.length);
          assert.deepEqual(
            fetched.map((_, index) => builder.levels[builder.codes[index]]),
            fetched.map(({ cells, fault }) => (fault ? '' : (cells[column] ?? ''))),
          );
        },
      ),
      200,
    ));
});
