import { coin, COUNTS as counts, predicted, reads, ROWS, score, table, truth } from '../support/reading';

const credit = ({ noise }) => 300 + Math.floor(noise * 500);
const amount = ({ noise }) => noise * 90;
const confidence = ({ s }) => Math.max(s, 1 - s);
const sure = (columns, truthName, models) => ({ file: table(columns), truth: truthName, models, counts });
const likely = (...args) => ({ ...sure(...args), warnings: ['guessed-columns'] });
const asks = (columns, refused, says) => ({ file: table(columns), refused, says });

describe('the truth is found without a warning', () => {
  reads({
    'by its name, in any case': sure({ YTrue: truth, other: coin, score }, 'YTrue', ['score']),
    'by its name in another language': sure({ Etiqueta: truth, other: coin, Probabilidad: score }, 'Etiqueta', [
      'Probabilidad',
    ]),
    'by the stronger of two names': sure({ label: predicted, true_label: truth }, 'true_label', ['label']),
    "as the stem of a prediction's name": sure({ gender: coin, churn: truth, churn_pred: score }, 'churn', [
      'churn_pred',
    ]),
    'as the only label column that the score does not reproduce': sure(
      { flag: predicted, churn: truth, score },
      'churn',
      ['score', 'flag'],
    ),
    "where a class's number and name are two columns": sure(
      { label: truth, label_name: ({ y }) => (y ? 'cat' : 'dog'), score },
      'label',
      ['score'],
    ),
    'beside a reference code': sure({ ref: ({ i }) => `A${i}`, label: truth, score }, 'label', ['score']),
    'beside the number of the observation': sure({ obs: ({ i }) => i + 1, y: truth, score }, 'y', ['score']),
    'beside a text named like a label': sure({ response: ({ i }) => `text ${i}`, is_toxic: truth, score }, 'is_toxic', [
      'score',
    ]),
    'beside a feature with many categories': sure(
      { category: ({ i }) => 'abcde'[i % 5], is_fraud: truth, score },
      'is_fraud',
      ['score'],
    ),
    'as a whole name, beside a word inside a longer one': sure(
      { is_human: coin, gold_member: coin, label: truth, score },
      'label',
      ['score'],
    ),
    "by the file's own record of which rows are right": sure(
      { gender: coin, churn: truth, pred: predicted, correct: ({ y, h }) => y === h },
      'churn',
      ['pred'],
    ),
    'as the outcome of a score': sure({ elo_prob: score, elo_prob_outcome: truth }, 'elo_prob_outcome', ['elo_prob']),
    'beside an expected value': sure({ expected_value: amount, label: truth, score }, 'label', ['score']),
  });
});

describe('the models are found without a warning', () => {
  reads({
    'with scores listed before predicted labels': sure(
      { y: truth, pred: predicted, prob_a: score, prob_b: score },
      'y',
      ['prob_a', 'prob_b', 'pred'],
    ),
    'where the only continuous column is a probability': sure({ y: truth, xgb: score }, 'y', ['xgb']),
    'beside losses and flags of correctness': sure(
      { y: truth, loss: amount, correct: ({ y, h }) => y === h, p: score },
      'y',
      ['p'],
    ),
    'beside a feature named like a score': sure({ y: truth, credit_score: credit, y_prob: score }, 'y', ['y_prob']),
    'beside such a feature, with only predicted labels': sure(
      { y: truth, credit_score: credit, y_pred: predicted },
      'y',
      ['y_pred'],
    ),
    'beside such a feature, with a nameless probability': sure({ y: truth, credit_score: credit, xgb: score }, 'y', [
      'xgb',
    ]),
    'under the name of an algorithm': sure({ y: truth, age: amount, xgb: score }, 'y', ['xgb']),
    'before a score whose name leaves doubt': sure(
      { risk_score: ({ noise }) => noise, y: truth, y_score: score },
      'y',
      ['y_score', 'risk_score'],
    ),
    'as one of a rough pair for a class and its absence': sure(
      {
        y: truth,
        kein_wal: ({ s, noise }) => (1 - s) * (1 - noise / 10),
        wal: score,
        pred: ({ h, i }) => (i % 20 ? h : 1 - h),
      },
      'y',
      ['wal', 'pred'],
    ),
    'beside their threshold': sure({ y: truth, decision_threshold: () => 0.5, score }, 'y', ['score']),
    'beside counts of tokens, dates and the name of a judge': sure(
      { output_tokens: credit, predicted_date: ({ i }) => `May ${i % 2}`, judge_model: () => 'large', y: truth, score },
      'y',
      ['score'],
    ),
    'with the confidence of one of several models': sure(
      { y: truth, pred_a: coin, pred_b: predicted, conf_b: confidence },
      'y',
      ['conf_b', 'pred_a', 'pred_b'],
    ),
    'with columns for X and not-X': sure({ y: truth, p_fraud: score, p_not_fraud: ({ s }) => 1 - s }, 'y', ['p_fraud']),
    'beside their rank': sure({ y: truth, score_rank: credit, score }, 'y', ['score']),
    'when named for their seeds': sure({ y: truth, pred_seed0: score, pred_seed_1: score }, 'y', [
      'pred_seed0',
      'pred_seed_1',
    ]),
    'with the confidence of the predicted class': sure({ y: truth, pred: predicted, confidence }, 'y', [
      'confidence',
      'pred',
    ]),
    'with that confidence in percent': sure(
      { y: truth, pred: predicted, confidence: (row) => 100 * confidence(row) },
      'y',
      ['confidence', 'pred'],
    ),
  });
});

describe("a score above a half, beside another model's labels", () => {
  const high = ({ s }) => 0.5 + s / 2;
  const everyRowFlagged = { tp: counts.tp + counts.fn, fp: counts.fp + counts.tn };
  reads({
    'is the score of a class, with a warning, where it is higher on the rows that they miss': {
      file: table({ y: truth, score: high, pred: coin }),
      counts: everyRowFlagged,
      warnings: ['guessed-columns'],
      says: /name it "confidence"/,
    },
    'is their confidence without a warning where they have no name of their own': {
      file: table({ y: truth, predicted_label: truth, sentiment_score: high }, ROWS.slice(0, 40)),
      counts: { fp: 0, fn: 0 },
    },
    'is taken for their confidence with a warning, where only the names suggest otherwise': {
      file: table({ y: truth, svm_score: high, forest_pred: truth }),
      warnings: ['guessed-columns'],
      says: /another model's score.*"prob_1"/,
    },
    'is the score of the class that it is named after': {
      file: table({ y: truth, prob_1: high, forest_pred: truth }),
      counts: everyRowFlagged,
    },
    'stays a confidence if it is named so, with a warning': {
      file: table({ y: truth, confidence: high, pred: coin }),
      warnings: ['guessed-columns'],
    },
  });
});

describe('a guess is named in a warning', () => {
  reads({
    'for nameless probabilities that follow the truth': likely({ y: truth, alpha: score, beta: score }, 'y', [
      'alpha',
      'beta',
    ]),
    'for a score with an unrelated word in its name': likely({ y: truth, age: amount, time_model_score: score }, 'y', [
      'time_model_score',
    ]),
  });
});

describe('the user is asked', () => {
  reads({
    'between two columns of labels': asks(
      { churn: truth, gender: coin, score },
      'ambiguous-columns',
      /"churn" or "gender"/,
    ),
    "where a feature's name says truth and the score follows another": asks(
      { is_human: coin, churn: truth, score },
      'ambiguous-columns',
      /"is_human" or "churn" could be the truth, and the result is clearly better with "churn"/,
    ),
    'where a feature is called class': asks(
      { class: coin, happy: truth, score },
      'ambiguous-columns',
      /"class" or "happy"/,
    ),
    'where a feature is called score': asks(
      { y: truth, risk_score: ({ noise }) => noise, mine: score },
      'ambiguous-columns',
      /"risk_score" or "mine"/,
    ),
    'where the only labels are no better predicted than by chance': asks(
      { smoker: coin, score },
      'ambiguous-columns',
      /may have no truth/,
    ),
    "where the file's own record is not reproduced": asks(
      { y_true: truth, y_pred: predicted, correct: coin },
      'ambiguous-columns',
      /records which rows are right/,
    ),
    'where a confidence shows that Label may be the prediction': asks(
      { bought: truth, label: predicted, score: confidence },
      'ambiguous-columns',
      /"label" or "bought"/,
    ),
    'between continuous columns': asks({ y: truth, age: amount, mine: score }, 'ambiguous-columns', /"age" or "mine"/),
    'where the only labels are the thresholded scores': asks(
      { flag: predicted, score },
      'no-truth',
      /"flag" follows the scores/,
    ),
    'where there is no prediction': asks({ y: truth, text: ({ i }) => `row ${i}` }, 'no-predictions'),
    'where the truth is continuous': asks({ y_true: amount, y_pred: score }, 'not-classification'),
    'about a misspelt label, by its line': asks(
      { label: ({ i, y }) => (i === 3 ? 'spma' : y ? 'spam' : 'ham'), other: predicted, score },
      'ambiguous-columns',
      /"spma", on line 5/,
    ),
  });
});

describe('a choice of columns', () => {
  const file = table({ churn: truth, gender: coin, xgb: score, age: amount });
  reads({
    'resolves the ambiguity': { file, readOptions: { truth: 'churn', score: ['xgb'] }, counts },
    'makes Label the prediction, and Score its confidence': {
      file: table({ bought: truth, Label: predicted, Score: confidence }),
      readOptions: { truth: 'bought' },
      models: ['Score', 'Label'],
      counts,
    },
    "takes a confidence with its own model's labels": {
      file: table({ y: truth, pred_a: coin, pred_b: predicted, conf_b: confidence }),
      readOptions: { score: ['conf_b'] },
      counts,
    },
    'is refused for a column that is not there': {
      file,
      readOptions: { truth: 'chrun' },
      refused: 'unknown-column',
      says: /"churn"/,
    },
    'is refused for one column in both roles': {
      file,
      readOptions: { truth: 'churn', predicted: ['churn'] },
      refused: 'bad-option',
    },
  });
});
