import { doubles, npz, strings } from '../read/writers';
import { seeded } from '../support/random';
import { COUNTS, reads, ROWS, table } from '../support/reading';

const random = seeded(3);
const byClass = (names, nameOf, cellOf) =>
  Object.fromEntries(names.map((name, k) => [nameOf(name, k), (row) => cellOf(row, k)]));

describe('a multiclass file', () => {
  const NAMES = ['negative', 'neutral', 'positive'];
  const rows = Array.from({ length: 60 }, (_, i) => {
    const logits = NAMES.map((_, k) => random.normal() + (k === i % 3 ? 1.5 : 0));
    const total = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
    return {
      t: i % 3,
      logits,
      probs: logits.map((logit) => Math.exp(logit) / total),
      top: logits.indexOf(Math.max(...logits)),
    };
  });
  const right = { task: 'multiclass', correct: rows.filter(({ t, top }) => t === top).length };
  const of = (columns, warnings = []) => ({ file: table(columns, rows), warnings, ...right });
  const [name, number] = [({ t }) => NAMES[t], ({ t }) => t];
  const probs = (nameOf) => byClass(NAMES, nameOf, (row, k) => row.probs[k]);
  const logits = (nameOf) => byClass(NAMES, nameOf, (row, k) => row.logits[k]);
  const reversed = (columns) => Object.fromEntries(Object.entries(columns).reverse());
  const backwards = rows.map((row) => row.probs.toReversed());
  const listing = (y_true, classes) => npz({ y_true, probs: doubles(backwards), classes });

  reads({
    'has predicted labels alone': of({ label: name, pred: ({ top }) => NAMES[top] }),
    'has columns named for the classes, in any order': of({ label: name, ...reversed(probs((own) => `prob_${own}`)) }),
    'has columns with abbreviated names, in any order': of({
      label: name,
      ...reversed(probs((own) => own.slice(0, 3))),
    }),
    'has a list of probabilities': of({ label: number, probs: (row) => JSON.stringify(row.probs) }),
    'has logits': of({ label: number, ...logits((_, k) => `logit_${k}`) }),
    'has log-probabilities': of({
      label: number,
      ...byClass(
        NAMES,
        (_, k) => `logprob_${k}`,
        (row, k) => Math.log(row.probs[k]),
      ),
    }),
    'has raw scores named as classes': of({ label: number, ...logits((_, k) => `class_${k}`) }),
    'has numbered logits for named classes, whose order the rows confirm': {
      ...of({ label: name, ...logits((_, k) => `logit_${k}`) }),
      says: /in order/,
    },
    'has named columns for numbered classes, whose order the rows confirm': {
      ...of({ label: number, ...probs((own) => `p_${own}`) }),
      says: /in order/,
    },
    'has a confidence beside its labels': {
      ...of({ label: number, pred: ({ top }) => top, confidence: (row) => row.probs[row.top] }),
      models: ['pred'],
    },
    'has a matrix, and an array that names its columns': {
      file: listing(strings(rows.map(name)), strings(NAMES.toReversed())),
      ...right,
    },
    'has a matrix, and an array that numbers its columns': {
      file: listing(doubles(rows.map(number)), doubles([2, 1, 0])),
      ...right,
      says: /taken for names/,
    },
    'has a truth of indices into an unsorted array of class numbers': {
      file: listing(doubles(rows.map(({ t }) => 2 - t)), strings(['0', '2', '1'])),
      ...right,
      says: /taken for places/,
    },
    'has a truth of indices into its array of classes': {
      file: listing(doubles(rows.map(({ t }) => 2 - t)), doubles([1, 2, 3])),
      ...right,
    },
    'has a list of class names for its scores': {
      file: JSON.stringify({ classes: NAMES.toReversed(), y_true: rows.map(name), probs: backwards }),
      ...right,
    },
    'has a one-hot truth': {
      file: npz({
        y_true: doubles(rows.map(({ t }) => NAMES.map((_, k) => Number(k === t)))),
        y_pred: doubles(rows.map((row) => row.probs)),
      }),
      ...right,
    },
    'is binary where a one-hot truth has two classes': {
      file: npz({ y_true: doubles(ROWS.map(({ y }) => [1 - y, y])), y_pred: doubles(ROWS.map(({ s }) => [1 - s, s])) }),
      task: 'binary',
      counts: COUNTS,
    },
    'has classes that cycle, and so start like row numbers': {
      file: table({ digit: ({ i }) => i % 10, pred: ({ i }) => (i < 100 ? i % 10 : 0) }),
      truth: 'digit',
      correct: 102,
    },
    'gives one class against the rest, with its own score': {
      file: table({ label: name, prob_positive: (row) => row.probs[2], neutral_score: (row) => row.probs[1] }, rows),
      readOptions: { positive: 'Neutral' },
      task: 'binary',
      counts: { tp: rows.filter((row) => row.t === 1 && row.probs[1] >= 0.5).length },
      models: ['neutral_score'],
    },
  });
});

describe('a multilabel file', () => {
  const NAMES = ['bug', 'docs', 'ui'];
  const rows = Array.from({ length: 60 }, (_, i) => {
    const has = NAMES.map((_, k) => Number(k === i % 3 || random() < 0.3));
    const scores = has.map((flag, k) => (k === i % 3 ? 0.5 + random() / 2 : 0.3 * flag + 0.7 * random()));
    return { i, has, scores, flagged: scores.map((score) => Number(score >= 0.5)) };
  });
  const count = (k, has, flagged) => rows.filter((row) => row.has[k] === has && row.flagged[k] === flagged).length;
  const classes = Object.fromEntries(
    NAMES.map((name, k) => [name, { tp: count(k, 1, 1), fp: count(k, 0, 1), fn: count(k, 1, 0) }]),
  );
  const of = (columns) => ({ file: table(columns, rows), task: 'multilabel', classes });
  const columns = (key, nameOf) => byClass(NAMES, nameOf, (row, k) => row[key][k]);
  const list = (key, spell) => (row) => spell(NAMES.filter((_, k) => row[key][k]));
  const lists = (spell) => of({ labels: list('has', spell), predicted: list('flagged', spell) });
  const id = ({ i }) => i;
  const numbered = (labelOf) => ({
    ...of({ ...columns('has', (_, k) => `true_${labelOf(k)}`), ...columns('scores', (_, k) => `score_${labelOf(k)}`) }),
    classes: Object.fromEntries(NAMES.map((name, k) => [labelOf(k), classes[name]])),
    models: ['score'],
  });

  reads({
    'has paired columns': of({
      ...columns('has', (name) => `true_${name}`),
      ...columns('scores', (name) => `prob_${name}`),
    }),
    'has labels that differ only in a number': numbered((k) => `tag${k}`),
    'has labels that differ only in a number set apart': numbered((k) => `tag_${k}`),
    'has labels that start with a number': numbered((k) => `${k}g`),
    'has labels that are numbers': numbered(String),
    'has paired columns of flags': of({ ...columns('has', String), ...columns('flagged', (name) => `${name}_pred`) }),
    'has a list and a score for each label': of({ labels: list('has', JSON.stringify), ...columns('scores', String) }),
    'has lists': lists(JSON.stringify),
    "has Python's sets": lists((names) => `{'${names.join("', '")}'}`),
    'has labels joined by a bar': lists((names) => names.join('|')),
    'has labels joined by commas': lists((names) => names.join(', ')),
    'has its truth in a second file': {
      ...of({ id, ...columns('scores', String) }),
      labels: table({ id, ...columns('has', String) }, rows.toReversed()),
    },
    'has rows with no labels': {
      file: 'labels,predicted\n"[1, 2]",[2]\n[],[1]\n[1],[1]\nset(),[]\n',
      rows: 4,
      correct: 2,
    },
    'is not one where the names of classes hold commas': {
      file: table({
        label: ({ i }) => ['cat', 'dog', 'fox, red'][i % 3],
        pred: ({ i }) => ['cat', 'dog', 'fox, red'][i % 3],
      }),
      task: 'multiclass',
    },
  });
});

describe('two columns of percentages that are named for the classes', () => {
  const rows = Array.from({ length: 60 }, (_, i) => ({ t: i % 2, percent: 20.5 + 40 * (i % 2) + (i % 17) }));
  reads({
    'are one model': {
      file: table(
        { y_true: ({ t }) => t, prob_0: ({ percent }) => 100 - percent, prob_1: ({ percent }) => percent },
        rows,
      ),
      models: ['prob_1'],
    },
  });
});
