import fc from 'fast-check';

// Small random files of each task, as rows of cells. Fixed rows come first, so that every class appears.

export const CLASSES = ['cat', 'dog', 'fox'];

const tenths = fc.integer({ min: 1, max: 9 }).map((n) => n / 10);
const flag = fc.constantFrom(0, 1);
const probabilities = fc
  .tuple(fc.nat(10), fc.nat(10))
  .map(([a, b]) => [Math.min(a, b), Math.abs(a - b), 10 - Math.max(a, b)].map((n) => n / 10));
const rowsOf = (fixed, row) =>
  fc.array(row, { maxLength: 20 }).map((rows) => [...fixed, ...rows.map((own) => own.flat())]);

export const TASKS = {
  binary: {
    header: 'label,score',
    rows: rowsOf(
      [
        [0, 0.2],
        [1, 0.7],
      ],
      fc.tuple(flag, tenths),
    ),
  },
  multiclass: {
    header: 'label,p_cat,p_dog,p_fox',
    rows: rowsOf(
      CLASSES.map((label) => [label, 0.5, 0.3, 0.2]),
      fc.tuple(fc.constantFrom(...CLASSES), probabilities),
    ),
  },
  multilabel: {
    header: 'true_cat,true_dog,true_fox,score_cat,score_dog,score_fox',
    rows: rowsOf(
      [
        [1, 1, 1, 0.8, 0.7, 0.4],
        [0, 0, 0, 0.1, 0.6, 0.2],
      ],
      fc.tuple(flag, flag, flag, tenths, tenths, tenths),
    ),
  },
};
