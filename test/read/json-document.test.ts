import fc from 'fast-check';
import assert from 'node:assert/strict';
import { JsonValue } from '../../src/read/formats/json/value';
import { jsonLines } from '../support/files';
import { holds } from '../support/random';
import { COUNTS as counts, reads, ROWS, shuffled } from '../support/reading';

const records = ROWS.map(({ y, s }) => ({ label: y, score: s }));
const pretty = JSON.stringify(records, null, 2);
const byRow = (rows, cellOf) => `{${rows.map((row) => `"${row.i}":${cellOf(row)}`).join()}}`;

/** A value put together from its members, with every other one opened instead of parsed. */
function assembled(value) {
  const members = Array.from({ length: value.length }, (_, index) => {
    const inner = index % 2 === 0 && value.open(index);
    return inner ? assembled(inner) : value.valueAt(index);
  });
  return value.kind === 'list' ? members : Object.fromEntries(members.map((own, index) => [value.keyAt(index), own]));
}

describe('a JSON document', () => {
  it('has the same members in blocks as parsed whole', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a,:[]{}"\\/*\né猫'), maxLength: 900, size: 'max' });
    const { member } = fc.letrec((tie) => ({
      member: fc.oneof(
        { maxDepth: 3 },
        fc.integer(),
        fc.constant(null),
        text,
        fc.array(tie('member')),
        fc.dictionary(text, tie('member')),
      ),
    }));
    holds(
      fc.property(fc.array(member), fc.constantFrom(0, 1), (document, indent) => {
        const written = JSON.stringify(document, null, indent);
        const bytes = Buffer.from(written);
        assert.deepEqual(assembled(new JsonValue(bytes)), JSON.parse(written));
      }),
      60,
    );
  });

  const broken = (file, says) => ({ file, refused: 'unreadable', says });
  reads({
    'has comments and trailing commas': {
      file: `// It's "made up\n${pretty.replace(/\n {2}\}/g, ', /* ] */ }').replace(/\n\]/, ',\n]')}`,
      counts,
    },
    "has Python's NaN": { file: pretty.replace(']', ',{"label":1,"score":NaN}]'), counts, warnings: ['skipped-rows'] },
    'has a map for each column': {
      file: `{"label":${byRow(ROWS, ({ y }) => y)},"score":${byRow(ROWS, ({ s }) => s)}}`,
      counts,
    },
    'has a map for each column, in different orders': {
      file: `{"label":${byRow(ROWS, ({ y }) => y)},"score":${byRow(shuffled(), ({ s }) => s)}}`,
      counts,
    },
    'is JSON Lines if its first line is only very long': {
      file: jsonLines(records.map((record, row) => ({ ...record, text: 'x'.repeat(row === 0 ? 70_000 : 1) }))),
      counts,
    },
    'is refused with the line of a bad value': broken(pretty.replace(/0\.\d+(\s+\}\s+\])/, 'oops$1'), /line 480;/),
    'is refused with the line of a missing comma': broken(pretty.replace('},', '}'), /line 6;/),
    'is refused with an empty item': broken(pretty.replace('},', '},,'), /not valid/),
    'is refused with a key that has no value': broken('{\n"label": [1, 0],\n"score"\n}', /line 4;/),
    'is refused if it is cut off': broken(pretty.slice(0, -1), /ends too early on line 481;/),
    'is refused with text after its end': broken(`${pretty} // done\noops`, /outside its brackets on line 483;/),
    'is refused with the wrong bracket': broken(pretty.replace(/\]$/, '}'), /line 482;/),
  });
});
