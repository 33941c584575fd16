import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { fileWith } from '../support/files';
import { binaryRows, COUNTS, countsOf, predicted, reads, ROWS, score, table, truth } from '../support/reading';
import { resultOf } from '../support/results';
import { workbook } from './writers';

const sum = (of, rows = ROWS) => Number(rows.reduce((total, row) => total + of(row), 0).toFixed(4));
const mean = (of, rows = ROWS) => Number((sum(of, rows) / rows.length).toFixed(3));
const numbered = { id: ({ i }) => i, label: truth, score, pred: predicted };
const named = { ...numbered, id: ({ i }) => `r${i}` };
const lineOf = (title, of, rows = ROWS) => `${title},${[truth, score, predicted].map((cell) => of(cell, rows))}\n`;
const leftOut = (file, others = {}) => ({ file, rows: ROWS.length, counts: COUNTS, says: /up the others/, ...others });

describe("a spreadsheet's last rows", () => {
  const many = binaryRows(15_000);
  const long = table(named, many) + lineOf('Average', mean, many);
  const ofLong = { rows: many.length, counts: countsOf(many) };
  const words = table({ label: ({ y }) => (y ? 'spam' : 'ham'), score });
  const sheet = [['id', 'label', 'score'], ...ROWS.map(({ i, y, s }) => [`r${i}`, y, s])];
  reads({
    'are left out with sums': leftOut(table(numbered) + lineOf('Total', sum), { says: /"Total", sums up/ }),
    'are left out with means, below ids that are texts': leftOut(table(named) + lineOf('Average', mean)),
    'are left out where the mean of the labels is rounded to one': leftOut(`${table(named)}Mean,0,${mean(score)},0`),
    'are left out together, below an empty row': leftOut(
      `${table(named)},,,\n${lineOf('Sum', sum)}Max,1,0.9,1\n${lineOf('Mittelwert:', mean)}`,
      { says: /last 3 rows/ },
    ),
    'are left out without a title': leftOut(table(numbered) + lineOf('', sum) + lineOf('', mean)),
    'are left out with the title among the labels': leftOut(`${words}Average,${mean(score)}\n`),
    'are left out with decimal commas': leftOut(
      (table(named) + lineOf('Summe', sum)).replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n'),
    ),
    'are left out of a workbook': leftOut(workbook({ Sheet1: [...sheet, ['Total', sum(truth), sum(score)]] })),
    'are left out of a long file': leftOut(long, ofLong),
    'are left out of a long gzipped file': leftOut(gzipSync(long), ofLong),
    'are left out of a long file in UTF-16': leftOut(Buffer.from(`\ufeff${long}`, 'utf16le'), ofLong),
    'are left out of a labels file that pairs by position': leftOut(table({ score }), {
      labels: `${table({ label: truth })}${sum(truth)}\n`,
    }),
    'are kept where the word is the text of an example': {
      file: `${table({ word: ({ i }) => `w${i}`, label: truth, score })}total,1,0.93\n`,
      rows: ROWS.length + 1,
    },
    'are kept where the word is the text of an example in a long file': {
      file: `${table({ word: ({ i }) => `w${i}`, label: truth, score }, many)}total,0,0.25\n`,
      rows: many.length + 1,
    },
    'are kept where the word is a class': {
      file: `${table({ label: ({ y }) => (y ? 'good' : 'average'), p_good: score })}average,${mean(score)}\n`,
      rows: ROWS.length + 1,
    },
    'are kept where they hold a rare class': {
      file: `${table({ label: truth, pred: predicted })}7,7\n`,
      rows: ROWS.length + 1,
    },
  });

  it('are counted among the lines', async () => {
    const { reading } = await resultOf(fileWith(`${table(numbered)}${lineOf('Total', sum)},,,\n`));
    const { evaluated, header, blank, summary } = reading.lines;
    assert.deepEqual([evaluated, header, blank, summary], [ROWS.length, 1, 1, 1]);
  });
});
