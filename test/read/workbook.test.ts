import assert from 'node:assert/strict';
import { NAME_HINTS } from '../../src/infer/name-hints';
import { Budget } from '../../src/read/budget';
import { captureRevision } from '../../src/read/files/revision';
import { openTable } from '../../src/read/formats/open';
import { fileWith } from '../support/files';
import { workbookParts, zip } from './writers';

const text = (content) => `<c t="inlineStr"><is><t>${content}</t></is></c>`;
const sheetOf = (rows) => `<worksheet><cols><col/></cols><sheetData>${rows}</sheetData></worksheet>`;

/** The rows below a header of "label" and "score". `parts` are more files of the workbook, by their names in `xl`. */
async function rowsOf(rows, parts = {}, change = (xml) => xml) {
  const header = `<row>${text('label')}${text('score')}</row>`;
  const own = { ...parts, 'worksheets/sheet1': change(sheetOf(header + rows)) };
  const files = Object.entries(own).map(([name, xml]) => [`xl/${name}.xml`, Buffer.from(xml)]);
  const path = fileWith(zip({ ...workbookParts({ sheet: [] }), ...Object.fromEntries(files) }));
  return (await openTable(await captureRevision(path), { budget: new Budget(), hints: NAME_HINTS, progress() {} }))
    .sample;
}

async function cellOf(xml, parts) {
  return (await rowsOf(`<row>${xml}<c r="B2"><v>0.5</v></c></row>`, parts))[0][0];
}

describe("a workbook's cell", () => {
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy\\-mm"/><numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/><numFmt numFmtId="166" formatCode="0.00 pts"/><numFmt numFmtId="167" formatCode="[>=1]h:mm AM/PM"/></numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
    <cellXfs><xf numFmtId="10"/><xf numFmtId="14"><alignment/></xf><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/></cellXfs>
    <dxfs><dxf><numFmt numFmtId="165" formatCode="m/d/yy"/></dxf></dxfs></styleSheet>`;
  const sharedStrings =
    '<sst><si><t/></si><si><r><t>猫</t></r><r><t xml:space="preserve"> a</t></r><rPh><t>ネコ</t></rPh></si></sst>';
  const newYear = new Date('2024-01-01T00:00Z');
  for (const [behaviour, xml, value] of [
    ['is a number', '<c r="A2"><v>1.5E-3</v></c>', 0.0015],
    ['is a boolean', '<c t="b"><v>0</v></c>', false],
    ["is a formula's last result", '<c t="str"><f>IF(B2&gt;0,"a","b")</f><v>a</v></c>', 'a'],
    ['is an error, as its text', '<c t="e"><v>#N/A</v></c>', '#N/A'],
    ['is empty', '<c r="A2" s="1"/>', undefined],
    ['is a shared text of several runs', '<c t="s"><v>1</v></c>', '猫 a'],
    ['has escapes', text('&lt;a&amp;amp;&#233;&#x732B;_x000D_&b;'), '<a&amp;é猫\r&b;'],
    ['is a date by a built-in format', '<c s="1"><v>45292</v></c>', newYear],
    ['is a date by a format of its own', '<c s="2"><v>45292</v></c>', newYear],
    ['is no date for the words in its format, or for a conditional format', '<c s="3"><v>45292</v></c>', 45292],
    ['is no date for a unit that is not quoted', '<c s="4"><v>45292</v></c>', 45292],
    ['is a time by a format with ">" in it', '<c s="5"><v>45292</v></c>', newYear],
    ['is written verbatim', text('<![CDATA[a &amp; <b>]]>&amp;'), 'a &amp; <b>&'],
    ['has a space in its closing tag', '<c><v>2</v ></c >', 2],
  ]) {
    it(behaviour, async () => assert.deepEqual(await cellOf(xml, { styles, sharedStrings }), value));
  }

  it('has any prefix', async () => {
    const prefixed = (xml) => xml.replace(/<\/?/g, '$&x:');
    assert.deepEqual(await rowsOf(`<row>${text('a')}<c><v>0.5</v></c></row>`, {}, prefixed), [['a', 0.5]]);
  });

  it('is whole wherever a read ends', async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => [`${'猫'.repeat(row % 50)}${row % 2}x`, row / 8]);
    const xml = rows.map(([label, score]) => `<row>${text(label)}<c><v>${score}</v></c></row>`).join('');
    assert.deepEqual(await rowsOf(xml), rows);
  });

  it('takes no room for the empty rows above it', async () => {
    const far = '<row r="1000000"><c r="A1000000"><v>1</v></c><c r="B1000000"><v>0.5</v></c></row>';
    assert.deepEqual(await rowsOf(far), [[1, 0.5]]);
  });

  it('is refused where its shared text is missing', () =>
    assert.rejects(cellOf('<c t="s"><v>2</v></c>', { sharedStrings }), /damaged.*text that is missing/));
});
