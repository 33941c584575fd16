import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { FIXTURES, folderWith, jsonLines } from '../support/files';
import { COUNTS as counts, countsOf, reads, ROWS, score, table, truth } from '../support/reading';
import { doubles, npy, npz, parquet, workbook } from './writers';

const plain = table({ label: truth, score });
const bare = plain.slice(plain.indexOf('\n') + 1);
const [ys, ss] = [ROWS.map(truth), ROWS.map(score)];
const pairs = ROWS.map(({ y, s }) => [y, s]);
const records = ROWS.map(({ y, s }) => ({ label: y, score: s }));
const withCells = (cellOf) => ({ file: table({ label: truth, probs: ({ s }) => cellOf(1 - s, s) }), counts });

describe('delimited text', () => {
  reads({
    'needs no header': { file: bare, counts },
    "has pandas' numbered header": { file: `0,1\n${bare}`, counts },
    "has NumPy's commented header": { file: `# label score\n${bare.replaceAll(',', ' ')}`, counts, truth: 'label' },
    "has R's header without the row names": {
      file: `label,score\n${ROWS.map(({ i, y, s }) => `"${i + 1}",${y},${s}\n`).join('')}`,
      counts,
    },
    'has notes above the header': { file: `epoch,7\nseed,1\n\n${plain}`, counts },
    'repeats its header where runs were appended': { file: plain + plain, rows: 240, skippedRows: 0 },
    'has rows of only empty cells': { file: `${plain},\n , \n`, counts, skippedRows: 0 },
    'has a stray quote in a cell': {
      file: `text,label,score\n${ROWS.map(({ i, y, s }) => `${i % 50 ? 'a' : '"5 inch'} ${i},${y},${s}\n`).join('')}`,
      counts,
    },
    'has numbered columns beside a named one': {
      file: table({ 0: ({ s }) => 1 - s, 1: score, label: ({ y }) => (y ? 'yes' : 'no') }),
      truth: 'label',
      counts,
    },
    'has no header, and no score in its first row': {
      file: `ham,\n${bare.replace(/^0/gm, 'ham').replace(/^1/gm, 'spam')}`,
      counts,
      skippedRows: 1,
      warnings: ['skipped-rows'],
    },
    'has tabs, no quoting, and two stray quotes rows apart': {
      file: `text\tlabel\tscore\n${ROWS.map(({ i, y, s }) => `${{ 7: '"so', 30: 'a 5"' }[i] ?? `t${i}`}\t${y}\t${s}\n`).join('')}`,
      counts,
      warnings: ['stray-quote'],
    },
    'has a malformed row that starts with a hashtag': {
      file: `${plain}#tag, x,1,0.9\n`,
      skippedRows: 1,
      warnings: ['skipped-rows'],
    },
    'is refused where decimal commas split every score': {
      file: plain.replaceAll('.', ','),
      refused: 'unreadable',
      says: /line 2 has 3 cells instead of 2/,
    },
    'is refused where its header returns in another order': {
      file: plain + table({ score, label: truth }),
      refused: 'unreadable',
      says: /another order/,
    },
    'has full-width digits': { file: plain.replace('0.', '０．').replace('\n1,', '\n１,'), counts },
    'is gzipped': { file: gzipSync(plain), counts },
  });
});

describe('a cell of class scores', () => {
  reads({
    'is a list': withCells((a, b) => `[${a}, ${b}]`),
    'is an array as NumPy prints it': withCells((a, b) => `[${a} ${b}]`),
    'is a tensor': withCells((a, b) => `tensor([[${a}, ${b}]], device='cuda:0')`),
    'is a list of NumPy scalars': withCells((a, b) => `[np.float64(${a}), np.float64(${b})]`),
    'is a dictionary': withCells((a, b) => `{'1': ${b}, '0': ${a}}`),
    "is Spark's dense vector": withCells((a, b) =>
      JSON.stringify({ type: 1, size: null, indices: null, values: [a, b] }),
    ),
    "is Spark's sparse vector": withCells((a, b) =>
      JSON.stringify({ type: 0, size: 2, indices: [1, 0], values: [b, a] }),
    ),
  });
});

describe('JSON', () => {
  reads({
    'has nested fields, of which only the score is a model': {
      file: jsonLines(ROWS.map(({ i, y, s }) => ({ label: y, output: { score: s, version: 'v2', tokens: i % 9 } }))),
      counts,
      models: ['output.score'],
    },
    "has Python's NaN": {
      file: `${jsonLines(records)}{"label": 1, "score": NaN}\n`,
      counts,
      skippedRows: 1,
      warnings: ['skipped-rows'],
    },
    'has rows as lists': { file: JSON.stringify(pairs), counts },
    'is detected by its content, whatever its name': { file: JSON.stringify(records), name: 'scores.csv', counts },
    'is refused with several tables': {
      file: JSON.stringify({ train: records, test: records }),
      refused: 'unreadable',
      says: /several tables/,
    },
    'is refused with lists of different lengths': {
      file: JSON.stringify({ label: ys, score: ss.slice(1) }),
      refused: 'row-mismatch',
    },
    'has its lists inside an object that is named like a column': {
      file: JSON.stringify({ predictions: { y_true: ys, y_score: ss } }),
      counts,
    },
    'is refused inside a Markdown code block': {
      file: `\`\`\`json\n${jsonLines(records)}\`\`\`\n`,
      refused: 'unreadable',
      says: /Markdown/,
    },
  });
});

describe('NumPy', () => {
  const bigEndian = Buffer.from(Float64Array.from(pairs.flat()).buffer).swap64();
  const asRow = (values) => npy('<f8', [1, values.length], Float64Array.from(values));
  reads({
    'has a matrix by rows': { file: doubles(pairs), counts },
    'has a matrix by columns': { file: npy('<f8', [120, 2], Float64Array.from([...ys, ...ss]), true), counts },
    'has big-endian numbers': { file: npy('>f8', [120, 2], bigEndian), counts },
    'has booleans and single precision': {
      file: npz({
        y_true: npy('|b1', [120], Uint8Array.from(ys)),
        y_score: npy('<f4', [120, 1], Float32Array.from(ss)),
      }),
      counts,
    },
    'has 64-bit labels': {
      file: npz({ labels: npy('<i8', [120], BigInt64Array.from(ys, BigInt)), preds: doubles(ss) }),
      counts,
    },
    'has vectors of shape (1, n)': { file: npz({ labels: asRow(ys), preds: asRow(ss) }), counts },
    'is refused with pickled objects': {
      file: npy('|O', [3], new Uint8Array(24)),
      refused: 'unreadable',
      says: /pickle/,
    },
    'is refused with arrays of different lengths': {
      file: npz({ y_true: doubles(ys.slice(1)), y_score: doubles(ss) }),
      refused: 'row-mismatch',
    },
  });
});

describe('Parquet', () => {
  const part = (from, to) => parquet({ label: ys.slice(from, to), score: ss.slice(from, to) });
  reads({
    'has several row groups': { file: parquet({ label: ys, score: ss }, { rowGroupSize: 50 }), counts },
    'is a folder of parts': {
      path: folderWith({ 'part-0.parquet': part(0, 70), 'part-1.parquet': part(70), _SUCCESS: '' })(),
      counts,
    },
    'has a list column, a dictionary and Zstandard, as Arrow writes them': {
      path: join(FIXTURES, 'arrow-lists.parquet'),
      counts: { tp: 2, fp: 1, fn: 1, tn: 2 },
    },
    'has small pages, a full dictionary, an unused category, and a null that the footer does not mention': {
      path: join(FIXTURES, 'arrow-pages.parquet'),
      counts: countsOf(
        Array.from({ length: 120 }, (_, i) => ({
          y: Number(i % 3 === 0),
          h: Number(((i * 37) % 50) + (i % 3 === 0 ? 40 : 10) >= 50),
        })).toSpliced(70, 1),
      ),
      warnings: ['skipped-rows'],
      says: /row 71/,
    },
    'is refused when gzipped': { file: gzipSync(part(0)), refused: 'unreadable', says: /unpack it/ },
  });
});

describe('a workbook', () => {
  const sheet = [['label', 'score'], ...pairs];
  reads({
    'has a title above the table': { file: workbook({ Sheet1: [['Results of May'], [], ...sheet] }), counts },
    'has the predictions on a later sheet': { file: workbook({ Notes: [['made by'], ['us']], Test: sheet }), counts },
    'is refused with predictions on two sheets': {
      file: workbook({ A: sheet, B: sheet }),
      refused: 'unreadable',
      says: /several sheets/,
    },
  });
});

describe('tags below a header', () => {
  const sentences = (gap) => `Ann\tB-PER\tB-PER\nLee\tI-PER\tO\nin\tO\tO\nGraz\tB-LOC\tB-LOC\n${gap}`.repeat(10);
  reads({
    'are sentences where blank lines divide them': {
      file: `token\tgold\tpred\n${sentences('\n')}`,
      task: 'spans',
      rows: 10,
      counts: { tp: 10, fp: 10, fn: 10 },
    },
    'take their roles from the header': {
      file: `word\tpredicted tag\ttrue tag\n\n${sentences('\n').replaceAll('\tB-LOC\n', '\tO\n')}`,
      counts: { tp: 0, fp: 20, fn: 10 },
    },
    'are a question where nothing divides them': {
      file: `token\tgold\tpred\n${sentences('')}`,
      asks: 'token-level',
      rows: 40,
      warnings: ['never-predicted'],
    },
  });
});

describe('a JSON document that is one record', () => {
  const text = 'Ann Lee went to Graz in May';
  const triples = {
    gold: [
      [0, 7, 'PER'],
      [16, 20, 'LOC'],
    ],
    pred: [
      [0, 3, 'PER'],
      [16, 20, 'LOC'],
    ],
  };
  const objects = (list) => list.map(([start, end, label]) => ({ start, end, label }));
  const record = (value, expected) => ({
    file: JSON.stringify(value),
    name: 'a.json',
    task: 'spans',
    rows: 1,
    counts: expected,
  });
  reads({
    'has triples': record({ text, ...triples }, { tp: 1, fp: 1, fn: 1 }),
    'has lists of different lengths': record(
      { gold: triples.gold, pred: triples.pred.slice(1) },
      { tp: 1, fp: 0, fn: 1 },
    ),
    'has objects': record(
      { id: 7, text, gold: objects(triples.gold), pred: objects(triples.pred) },
      { tp: 1, fp: 1, fn: 1 },
    ),
    'has tags': record(
      {
        tokens: ['Ann', 'Lee', 'in', 'Graz'],
        gold: ['B-PER', 'I-PER', 'O', 'B-LOC'],
        pred: ['B-PER', 'O', 'O', 'B-LOC'],
      },
      { tp: 1, fp: 1, fn: 1 },
    ),
    'is not seen in pairs of labels': {
      file: JSON.stringify({
        y_true: [
          [0, 1],
          [1, 2],
          [0, 2],
        ],
        y_pred: [
          [0, 1],
          [0, 2],
          [0, 2],
        ],
      }),
      rows: 3,
    },
  });
});
