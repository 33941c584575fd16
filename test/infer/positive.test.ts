import { COUNTS as counts, reads, table } from '../support/reading';

const fileOf = (yes, no, name = 'score', scoreOf = ({ s }) => s) =>
  table({ label: ({ y }) => (y ? yes : no), [name]: scoreOf });
const is = (positive, no, name) => ({ file: fileOf(positive, no, name), positive, counts });
const inverted = ({ s }) => 1 - s;

describe('predicted labels of -1 and 1', () => {
  const signs = (isOne) => fileOf('1', '0', 'pred', (row) => (isOne(row) ? 1 : -1));
  reads({
    'are 0 and 1 where they follow the truth': { file: signs(({ h }) => h), counts },
    "are an outlier detector's where -1 goes with the positives": {
      file: signs(({ h }) => !h),
      counts,
      says: /outlier detector's/,
    },
    "are the truth's own where it has them too": { file: fileOf('1', '-1', 'pred', ({ h }) => (h ? 1 : -1)), counts },
    'are a question where the detector finds nothing': {
      file: table({ label: ({ i }) => Number(i % 10 === 0), pred: ({ i }) => (i < 10 ? -1 : 1) }),
      asks: 'inverted-scores',
      counts: { tp: 1, fp: 9, fn: 11 },
    },
    'find nothing where the detector never fires': {
      file: table({ label: ({ i }) => Number(i % 10 === 0), pred: () => 1 }),
      asks: 'inverted-scores',
      counts: { tp: 0, fp: 0, fn: 12 },
    },
    'are a question where the truth has them the other way round': {
      file: fileOf('1', '-1', 'pred', ({ h }) => (h ? -1 : 1)),
      asks: 'class-mismatch',
      counts,
    },
    'have -1 as the positive class where it is rare in the truth': {
      file: table({ label: ({ i }) => (i % 12 === 0 ? -1 : 1), pred: ({ i }) => (i % 24 === 0 ? -1 : 1) }),
      positive: '-1',
      counts: { tp: 5, fp: 0, fn: 5 },
    },
  });
});

describe('the positive class', () => {
  reads({
    'is 1 against -1': is('1', '-1'),
    'is true against false': is('True', 'False'),
    'is spam against ham': is('spam', 'ham'),
    'is X against not-X': is('fraud', 'not_fraud'),
    'is the one that the score names': is('dog', 'cat', 'prob_dog'),
    'is the one that the score names, against convention': is('0', '1', 'prob_0'),
    "is not a fold's number": is('1', '0', 'score_fold_0'),
    "is not a version's number": is('1', '0', 'score_v1_0'),
    'is not a "no" that belongs to another word': is('yes', 'no', 'no_aug_score'),
    'is the one given': { file: fileOf('cat', 'dog'), readOptions: { positive: 'CAT' }, positive: 'cat', counts },
    'is otherwise the one that scores higher, with a warning': { ...is('2', '1'), warnings: ['guessed-positive'] },
    'is the rarer one where there are only labels, with a warning': {
      file: fileOf('cat', 'dog', 'pred', ({ h }) => (h ? 'cat' : 'dog')),
      counts,
      warnings: ['guessed-positive'],
    },
    'is a question where it is only guessed from a negation, and the scores rise with the other class': {
      ...is('unsafe', 'safe'),
      asks: 'guessed-positive',
    },
    'is still guessed from a negation where the scores rise with it': {
      ...is('safe', 'unsafe'),
      warnings: ['guessed-positive'],
    },
    'is matched across spellings': {
      file: table({
        label: ({ i, y }) => (y ? ['1', '1.0', '+1'][i % 3] : '0'),
        pred: ({ h }) => (h ? 'True' : 'False'),
      }),
      counts,
    },
    'is matched with or without a full stop': {
      file: fileOf('yes', 'no', 'pred', ({ h }) => (h ? 'Yes.' : ' no')),
      counts,
    },
    'is never flipped for scores worse than chance': {
      file: fileOf('1', '0', 'score', inverted),
      positive: '1',
      warnings: ['inverted-scores'],
    },
    'has the lower scores when told so': {
      file: fileOf('1', '0', 'score', inverted),
      readOptions: { lowerIsPositive: true },
      counts,
    },
    'is refused if there is no such class': {
      file: fileOf('cat', 'dog'),
      readOptions: { positive: 'fox' },
      refused: 'unknown-label',
    },
  });
});
