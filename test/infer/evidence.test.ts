import assert from 'node:assert/strict';
import { NO_ANSWER } from '../../src/shared/result';
import { fileWith, jsonLines } from '../support/files';
import { seeded } from '../support/random';
import {
  binaryRows,
  coin,
  COUNTS,
  countsOf,
  predicted,
  reads,
  ROWS,
  score,
  shuffled,
  table,
  truth,
} from '../support/reading';
import { assertNear, failureOf, resultOf } from '../support/results';

const NAMES = ['high', 'low', 'mid'];
const random = seeded(5);
/** Three classes: the truth `c`, the probabilities `p`, and `top`, the class with the highest of them. */
const CLASS_ROWS = Array.from({ length: 150 }, (_, i) => {
  const c = Math.floor(random() * 3);
  const raw = [0, 1, 2].map((own) => Math.exp(2.5 * Number(own === c) + random.normal()));
  const p = raw.map((value) => Number((value / (raw[0] + raw[1] + raw[2])).toFixed(5)));
  return { i, c, p, top: p.indexOf(Math.max(...p)) };
});
const CORRECT = CLASS_ROWS.filter(({ c, top }) => c === top).length;
const classTable = (columns) => table(columns, CLASS_ROWS);
const probabilityOf =
  (column) =>
  ({ p }) =>
    p[column];
const confidence = ({ s }) => Math.max(s, Number((1 - s).toFixed(4)));

describe("a file's columns check each other", () => {
  reads({
    'predicted labels prove the order of numbered scores': {
      file: classTable({
        p0: probabilityOf(1),
        p1: probabilityOf(2),
        p2: probabilityOf(0),
        y_true: ({ c }) => NAMES[c],
        y_pred: ({ top }) => NAMES[top],
      }),
      correct: CORRECT,
    },
    'predicted labels overrule the names of scores, with a warning': {
      file: classTable({
        p_high: probabilityOf(1),
        p_low: probabilityOf(0),
        p_mid: probabilityOf(2),
        y_true: ({ c }) => NAMES[c],
        y_pred: ({ top }) => NAMES[top],
      }),
      correct: CORRECT,
      warnings: ['guessed-columns'],
    },
    'scores in another order are a question where nothing proves the order': {
      file: classTable({ p0: probabilityOf(1), p1: probabilityOf(2), p2: probabilityOf(0), y_true: ({ c }) => c }),
      asks: 'class-mismatch',
      correct: CORRECT,
    },
    'two swapped classes are a question': {
      file: classTable({ y_true: ({ c }) => c, y_pred: ({ top }) => [1, 0, 2][top] }),
      asks: 'class-mismatch',
      correct: CORRECT,
    },
    'two swapped classes stay swapped when they are to be taken as written': {
      file: classTable({ y_true: ({ c }) => c, y_pred: ({ top }) => [1, 0, 2][top] }),
      readOptions: { asWritten: true },
      correct: CLASS_ROWS.filter(({ c, top }) => c === [1, 0, 2][top]).length,
    },
    'a model that knows nothing is not taken for a renumbered one': {
      file: classTable({ y_true: ({ c }) => c, y_pred: ({ i }) => i % 3 }),
    },
    'a list of scores is counted from 1 where the truth is': {
      file: jsonLines(CLASS_ROWS.map(({ c, p }) => ({ y_true: c + 1, probs: [...p, 0] }))),
      correct: CORRECT,
      warnings: ['guessed-columns'],
    },
    'factor codes 1 and 2 are the classes 0 and 1': {
      file: table({ truth, pred: ({ h }) => h + 1 }),
      counts: COUNTS,
      warnings: ['guessed-columns'],
    },
    'the predictions show which numbering of the truth is meant': {
      file: classTable({ label: ({ c }) => (c + 1) % 3, labelIndex: ({ c }) => c, prediction: ({ top }) => top }),
      truth: 'labelIndex',
      correct: CORRECT,
      warnings: ['guessed-columns'],
    },
    'a score for a class wins over one for its absence': {
      file: table({ no_bird: ({ s }) => (0.9 - 0.9 * s).toFixed(5), bird: score, pred: predicted, target: truth }),
      models: ['bird', 'pred'],
      counts: COUNTS,
    },
    "PyCaret's Label is the prediction": {
      file: table({ member: coin, bought: truth, Label: predicted, Score: confidence }),
      truth: 'bought',
      warnings: ['guessed-columns'],
      counts: COUNTS,
    },
    'a feature whose name ends in P is no score': {
      file: table({ ZIP2P: ({ i }) => i % 9, target: truth, probability: score }),
      models: ['probability'],
    },
    'a truth of -1 that no model predicts comes with a filter': {
      file: classTable({ target: ({ c, i }) => (i % 10 === 0 ? -1 : c), preds: ({ top }) => top }),
      warnings: ['unlabelled-rows', 'never-predicted'],
    },
    'an answer that is neither class is named': {
      file: table({
        label: ({ y }) => (y ? 'bad' : 'good'),
        verdict: ({ h, i }) => (i === 3 ? 'No comment' : h ? 'bad' : 'good'),
      }),
      readOptions: { positive: 'bad' },
      warnings: ['invalid-predictions'],
      says: /"No comment" in 1 row/,
    },
    'a class beside its negation with "un" is only a guess': {
      file: table({ label: ({ y }) => (y ? 'unfair' : 'fair'), verdict: ({ h }) => (h ? 'unfair' : 'fair') }),
      warnings: ['guessed-positive'],
    },
    'a flag marks training rows': {
      file: table({ in_train: coin, y_true: truth, score }),
      counts: countsOf(ROWS.filter((row) => !coin(row))),
    },
    'a submission asks for the truth': {
      file: table({ ImageId: ({ i }) => 500 + i, Cactus: predicted }),
      refused: 'no-truth',
    },
  });

  it('offers the candidates with a question', async () => {
    const { candidates } = await failureOf(fileWith(table({ y: truth, age: ({ noise }) => 80 * noise, mine: score })));
    assert.deepEqual(candidates, ['age', 'mine']);
  });
});

describe('a copy of the truth', () => {
  reads({
    'is no model beside a real one': {
      file: table({ y_true: truth, label: truth, y_pred: predicted }),
      models: ['y_pred'],
      counts: COUNTS,
      says: /"label" equals the truth/,
    },
    'is no model beside a labels file': {
      file: table({ label: truth, prediction: predicted }),
      labels: table({ label: truth }),
      models: ['prediction'],
    },
    'is a question where nothing else is left': {
      file: table({ y_true: truth, label: truth }),
      asks: 'copied-truth',
      correct: ROWS.length,
    },
    'is told from a perfect prediction by its name': {
      file: table({ y_true: truth, y_pred: truth }),
      correct: ROWS.length,
    },
  });
});

describe('one odd cell', () => {
  reads({
    'leaves probabilities at the threshold 0.5': {
      file: table({ y_true: truth, score: ({ s, i }) => (i === 0 ? -1 : s) }),
      counts: { threshold: 0.5 },
      warnings: ['odd-scores'],
    },
    'leaves a confidence a confidence': {
      file: table({
        y_true: truth,
        pred: predicted,
        confidence: (row) => (row === ROWS.find(({ y, h }) => y + h === 0) ? 0 : confidence(row)),
      }),
      counts: { ...COUNTS, fp: COUNTS.fp + 1, tn: COUNTS.tn - 1 },
    },
    'leaves a list a list of scores': {
      file: jsonLines(CLASS_ROWS.map(({ c, p, i }) => ({ label: c, probs: i === 0 ? ['oops', 0, 0] : p }))),
      rows: CLASS_ROWS.length - 1,
      warnings: ['skipped-rows'],
    },
    'does not send probabilities through a softmax': {
      file: jsonLines(CLASS_ROWS.map(({ c, p, i }) => ({ label: c, probs: i === 0 ? [0, 0, 0] : p }))),
      warnings: ['odd-scores'],
    },
  });
});

describe('a column that is named like a prediction and left aside', () => {
  reads({
    'is named': {
      file: table({ y_true: truth, credit_score: ({ noise }) => 800 * noise, score }),
      models: ['score'],
      says: /"credit_score"/,
    },
    'is a warning where it has no values': {
      file: table({ y_true: truth, y_score: () => 'nan', baseline_score: score }),
      warnings: ['unreadable-predictions'],
    },
  });
});

describe('codes and ids', () => {
  const code = (index) => ['3.1', '3.10', '4.2'][index];
  const id = ({ i }) => `${Math.floor(i / 20)}.${1 + (i % 20)}`;
  const bare = (rows, cellOf) => rows.map((row) => `${row.i + 1}\t${['no', 'yes'][cellOf(row)]}\n`).join('');
  reads({
    'classes with a dot stay apart': {
      file: classTable({ y_true: ({ c }) => code(c), y_pred: ({ top }) => code(top) }),
      task: 'multiclass',
      correct: CORRECT,
    },
    'ids with a dot pair the rows': {
      file: table({ id, score }, shuffled()),
      labels: table({ id, y_true: truth }),
      counts: COUNTS,
    },
    'ids pair files without a header': { file: bare(shuffled(), predicted), labels: bare(ROWS, truth), counts: COUNTS },
  });
});

describe("a label's own name", () => {
  const LABELS = ['bug', 'feature', 'error', 'mask', 'test', 'output', 'key', 'docs'];
  const rowsOf = Object.fromEntries(LABELS.map((label, seed) => [label, binaryRows(120, 20 + seed)]));
  const columns = (nameOf, cellOf, labels = LABELS) =>
    Object.fromEntries(labels.map((label) => [nameOf(label), ({ i }) => cellOf(rowsOf[label][i])]));
  const countsFor = (label) => (({ tp, fp, fn }) => ({ tp, fp, fn }))(countsOf(rowsOf[label]));
  const classes = Object.fromEntries(LABELS.map((label) => [label, countsFor(label)]));
  const prefixed = { ...columns((label) => `true_${label}`, truth), ...columns((label) => `prob_${label}`, score) };
  const cell = (cellOf, i) => Object.fromEntries(LABELS.map((label) => [label, cellOf(rowsOf[label][i])]));
  reads({
    'never disqualifies it after a prefix': { file: table(prefixed), classes },
    'never disqualifies it before a suffix': {
      file: table({ ...columns(String, truth), ...columns((label) => `${label}_pred`, predicted) }),
      classes,
    },
    'never disqualifies it in a labels file': {
      file: table(columns(String, score)),
      labels: table(columns(String, truth)),
      classes,
    },
    'never disqualifies it in an object': {
      file: jsonLines(ROWS.map(({ i }) => ({ labels: cell(truth, i), scores: cell(score, i) }))),
      classes,
    },
    'finds its own score when it is chosen as the truth': {
      file: table(prefixed),
      readOptions: { truth: 'true_error' },
      models: ['prob_error'],
      counts: countsFor('error'),
    },
    'is reported where it has no prediction': {
      file: table({ ...prefixed, true_ui: coin }),
      classes,
      warnings: ['unreadable-predictions'],
      says: /"true_ui"/,
    },
    'stays with one value of -1': {
      file: table({ ...prefixed, true_bug: ({ i }) => (i === 0 ? -1 : rowsOf.bug[i].y) }),
      rows: 119,
      warnings: ['skipped-rows'],
    },
    'never disqualifies the score of a binary class': {
      file: table({ label: ({ y }) => (y ? 'error' : 'ok'), age: ({ noise }) => noise, prob_error: score }),
      counts: COUNTS,
    },
    'is found between bars even if it never stands alone': {
      file: 'y_true,y_pred\na|b,a|b\nb|c,a|c\na|c,a|c\na|b|c,b|c\n',
      classes: { a: { tp: 2, fp: 1, fn: 1 }, b: { tp: 2, fp: 0, fn: 1 }, c: { tp: 3, fp: 0, fn: 0 } },
    },
    'is absent from an empty cell among joined labels': {
      file: 'id,y_true,y_pred\n1,a|b,a|b\n2,,a\n3,a,\n4,b,b\n5,,\n6,b|a,b\n',
      rows: 6,
      classes: { a: { tp: 1, fp: 1, fn: 2 }, b: { tp: 3, fp: 0, fn: 0 } },
    },
    'is not absent from a line that cannot be parsed': {
      file: 'id,y_true,y_pred\n1,a|b,a|b\n2,a,a,a,a\n3,a,\n4,b,b\n5,,\n6,b|a,b\n',
      rows: 5,
      warnings: ['skipped-rows'],
    },
    'keeps the zeros of a code': {
      file: jsonLines([
        { labels: ['250.0', '401'], pred: ['250.0'] },
        { labels: ['250.00'], pred: ['250.0', '401'] },
      ]),
      classes: { '250.0': { tp: 1, fp: 1, fn: 0 }, '250.00': { tp: 0, fp: 0, fn: 1 }, 401: { tp: 0, fp: 1, fn: 1 } },
      warnings: ['never-predicted'],
    },
    'is needed at least once': { file: jsonLines(ROWS.map(() => ({ labels: [], pred_labels: [] }))), refused: 'empty' },
  });
});

describe('missing predictions, counted as errors', () => {
  const readOptions = { missing: 'wrong' };
  const isMissing = ({ i }) => i % 10 === 0;
  const counts = countsOf(ROWS.map((row) => (isMissing(row) ? { ...row, h: 1 - row.y } : row)));
  const correct = CLASS_ROWS.filter((row) => row.c === row.top && !isMissing(row)).length;
  reads({
    'among predicted labels': {
      file: table({ y_true: truth, y_pred: (row) => (isMissing(row) ? '' : row.h) }),
      readOptions,
      counts,
      says: /12 predictions/,
    },
    'among invalid answers': {
      file: table({ y_true: truth, y_pred: (row) => (isMissing(row) ? 7 : row.h) }),
      readOptions,
      counts,
    },
    'among scores': {
      file: table({ y_true: truth, y_score: (row) => (isMissing(row) ? 'nan' : row.s) }),
      readOptions,
      counts: { ...counts, threshold: 0.5 },
    },
    'among scores for several classes': {
      file: jsonLines(CLASS_ROWS.map((row) => ({ label: row.c, probs: isMissing(row) ? null : row.p }))),
      readOptions,
      correct,
    },
    'among lists of labels': {
      file: jsonLines([
        { labels: ['a', 'b'], pred: ['a'] },
        { labels: ['a'], pred: 'NaN' },
        { labels: ['b'], pred: ['a', 'b'] },
      ]),
      readOptions,
      classes: { a: { tp: 1, fp: 1, fn: 1 }, b: { tp: 1, fp: 1, fn: 1 } },
    },
  });

  it('are a column of the confusion matrix, but no class', async () => {
    const [model] = (await resultOf(fileWith('y_true,y_pred\na,a\nb,b\nc,c\nc,\na,sorry\n'), readOptions)).models;
    assert.deepEqual(
      model.classes.map(({ label, fp, fn }) => [label, fp, fn]),
      [
        ['a', 0, 1],
        ['b', 0, 0],
        ['c', 0, 1],
      ],
    );
    assert.deepEqual(
      model.confusion.filter(({ predicted: answer }) => answer === NO_ANSWER).map(({ truth: own }) => own),
      ['a', 'c'],
    );
    assertNear(model.macro.f1, 7 / 9);
  });
});
