import assert from 'node:assert/strict';
import { saveSettings } from '../../src/config/write';
import { FileSession } from '../../src/engine/file-session';
import { parseFilter } from '../../src/shared/filter';
import { fileWith, folderWith } from '../support/files';
import { COUNTS, countsOf, predicted, reads, ROWS, score, shuffled, table, truth } from '../support/reading';
import { evaluationOf, resultOf } from '../support/results';

const ofModel = (model, rows) => rows.map((row) => ({ ...row, model }));
const INVERTED = ROWS.map((row) => ({ ...row, s: Number((1 - row.s).toFixed(4)) }));
const STACKED = [
  ...ofModel('forest', ROWS),
  ...ofModel(
    'tree',
    ROWS.map((row) => ({ ...row, s: Number((row.s * row.s).toFixed(4)) })),
  ),
];
const model = (row) => row.model;
const id = ({ i }) => `r${i}`;

describe('models stacked in rows', () => {
  const both = { models: ['forest', 'tree'], rows: ROWS.length, counts: COUNTS };
  reads({
    'are found in a column so named': { file: table({ model, y_true: truth, score }, STACKED), ...both },
    'pair by id in any order': {
      file: table({ id, model_name: model, y_true: truth, score }, [STACKED[0], ...shuffled(STACKED.slice(1))]),
      ...both,
    },
    'pair with a labels file': { file: table({ model, score }, STACKED), labels: table({ y_true: truth }), ...both },
    'are taken from any column that is named': {
      file: table({ run: model, y_true: truth, score }, STACKED),
      readOptions: { modelColumn: 'run' },
      ...both,
    },
    'keep their predicted labels as further models': {
      file: table({ model, y_true: truth, score, pred: predicted }, STACKED),
      models: ['forest', 'tree', 'forest (pred)', 'tree (pred)'],
    },
    'are pooled on request': {
      file: table({ model, y_true: truth, score }, STACKED),
      readOptions: { modelColumn: '' },
      rows: STACKED.length,
    },
    'are not seen in a feature called model': {
      file: table({ model: ({ i }) => ['coupe', 'van'][i % 2], y_true: truth, score }),
      models: ['score'],
      counts: COUNTS,
    },
    'are a question where their order differs and no id pairs them': {
      file: table({ model, y_true: truth, score }, [...ofModel('a', ROWS), ...ofModel('b', shuffled())]),
      refused: 'stacked-models',
    },
    'are found under any name, where each has the same examples': {
      file: table({ id, attempt: model, y_true: truth, score }, [...ofModel('a', ROWS), ...ofModel('b', shuffled())]),
      models: ['a', 'b'],
      rows: ROWS.length,
    },
    'are refused where they are named and cannot be paired': {
      file: table({ model, y_true: truth, score }, STACKED.slice(1)),
      readOptions: { modelColumn: 'model' },
      refused: 'row-mismatch',
    },
    'leave out, and report, the examples that one lacks': {
      file: table({ id, model, y_true: truth, score }, STACKED.slice(0, -2)),
      readOptions: { modelColumn: 'model' },
      rows: ROWS.length - 2,
      warnings: ['unmatched-ids'],
    },
  });

  it("list each model's own lines as its errors, and account for every line", async () => {
    const file = await evaluationOf(
      fileWith(table({ model, y_true: truth, score }, [...ofModel('a', ROWS), ...ofModel('b', INVERTED)])),
    );
    const { rows } = await new FileSession(file).rows(
      { model: 1, cell: { of: 'matrix', cell: 'fp', threshold: 0.5 }, page: 0 },
      {},
    );
    assert.deepEqual(
      rows.map(({ cells }) => cells),
      rows.map(({ score: own }) => ['b', '0', String(own)]),
    );
    assert.equal(rows.length, 50);
    assert.equal(file.result({}).reading.lines.evaluated, 2 * ROWS.length);
  });
});

describe('a filter that compares', () => {
  const age = ({ i }) => 20 + (i % 60);
  const day = ({ i }) => `2026-01-${10 + (i % 10)}T08:30:00`;
  const file = table({ age, day, income: ({ i }) => (i % 2 ? '>50K' : '<=50K'), y_true: truth, score });
  const keeps = (texts, test) => ({
    file,
    readOptions: { where: texts.map(parseFilter) },
    counts: countsOf(ROWS.filter(test)),
  });
  reads({
    'keeps numbers from a bound': keeps(['age>=65'], (row) => age(row) >= 65),
    'keeps numbers between two bounds': keeps(
      ['age > 30', 'age<40', 'age!=35'],
      (row) => age(row) > 30 && age(row) < 40 && age(row) !== 35,
    ),
    'keeps the whole of the last day': keeps(['day<=2026-01-13'], ({ i }) => i % 10 <= 3),
    'is not seen in a value': keeps(['income=>50K'], ({ i }) => i % 2 === 1),
    'refuses a column without numbers': {
      file,
      readOptions: { where: [parseFilter('income>5')] },
      refused: 'empty',
      says: /No row has a number/,
    },
    'says how many rows have no value': {
      file: table({ age: ({ i }) => (i < 3 ? '90+' : 70), y_true: truth, score }),
      readOptions: { where: [parseFilter('age>=65')] },
      says: /3 rows have no number/,
    },
  });

  it('needs a number or a date', () => assert.equal(parseFilter('grade>=B'), undefined));

  it('is written to cutoff.json and read back', async () => {
    const path = folderWith({ 'p.csv': file });
    const where = ['age!=70', 'age>=65'].map(parseFilter);
    await saveSettings({ file: path('p.csv'), folder: path(), options: { where } });
    assert.deepEqual((await resultOf(path('p.csv'))).reading.where, where);
  });
});
