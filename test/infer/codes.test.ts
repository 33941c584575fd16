import { csv, jsonLines } from '../support/files';
import { reads } from '../support/reading';

const warnings = ['never-predicted'];

/** 40 rows of each truth, predicted as the label at the same place. */
const pairs = (truths, predicted = truths) =>
  Array.from({ length: 40 }, () => truths.map((truth, k) => [truth, predicted[k]])).flat();
const asCsv = (rows) => csv('y_true,y_pred', rows);
const asJson = (rows) => jsonLines(rows.map(([y_true, y_pred]) => ({ y_true, y_pred })));

describe('codes that are equal as numbers', () => {
  for (const [format, write] of Object.entries({ CSV: asCsv, 'JSON Lines': asJson }))
    for (const codes of [
      ['250.0', '250.00', '401', '428'],
      ['410.0', '410.00', '428.9'],
      ['250', '250.0', '401.9'],
      ['101', '0101', '0202'],
      ['1', '01', '2'],
      ['2.1', '2.10', '2.2'],
    ])
      reads({
        [`stay apart in ${format} where the truth has ${codes.join(', ')}`]: {
          file: write(pairs(codes, codes.with(1, codes[0]))),
          task: 'multiclass',
          warnings,
          correct: 40 * (codes.length - 1),
        },
      });

  reads({
    'are one class where only the predictions spell them otherwise': {
      file: asCsv(pairs(['0', '1', '07'], ['0.0', '1.0', '1.0'])),
      correct: 80,
      warnings,
    },
    'are one class where two runs were appended': {
      file: asCsv([...pairs(['0', '1'], ['0', '0']), ...pairs(['0.0', '1.0'])]),
      task: 'binary',
      counts: { tp: 40, fp: 0, fn: 40, tn: 80 },
    },
    'are one class where an appended run wrote large numbers as floats': {
      file: asCsv([...pairs(['10', '20', '30'], ['10', '20', '20']), ...pairs(['10.0'], ['10'])]),
      correct: 120,
      warnings,
    },
    'stay apart where the second is too rare to be sampled': {
      file: asCsv(
        Array(300)
          .fill(pairs(['101', '202', '303']))
          .flat()
          .toSpliced(9000, 0, ['0101', '101']),
      ),
      correct: 36_000,
      warnings,
    },
    'are told apart by a filter': {
      file: asCsv(pairs(['101', '0101', '202', '303'], ['101', '101', '202', '202'])),
      readOptions: { where: [{ column: 'y_true', test: 'is-not', value: '0101' }] },
      rows: 120,
      warnings,
    },
  });
});

describe('codes with a dot', () => {
  for (const codes of [
    ['250.00', '401.9', '428.0', 'V10.1', 'E849.7'],
    ['401.9', '428.1', '585.6', 'V10.1'],
    ['038.9', '401.9', '428.1'],
    ['250.00', '401.9', '428.1'],
  ])
    reads({
      [`are classes in ${codes.join(', ')}`]: {
        file: asCsv(pairs(codes, codes.with(-1, codes[0]))),
        rows: 40 * codes.length,
        warnings,
        correct: 40 * (codes.length - 1),
      },
    });

  reads({
    'are not seen in ratings': {
      file: asCsv(pairs(['1.5', '2.0', '3.5'], ['1.5', '2.5', '3.5'])),
      refused: 'not-classification',
    },
  });
});
