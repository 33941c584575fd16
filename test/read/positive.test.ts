import { COUNTS as counts, reads, table } from './check';

const fileOf = (yes, no, name = 'score', scoreOf = ({ s }) => s) =>
  table({ label: ({ y }) => (y ? yes : no), [name]: scoreOf });
const is = (positive, no, name) => ({ file: fileOf(positive, no, name), positive, counts });
const turned = ({ s }) => 1 - s;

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
    'is the one given': { file: fileOf('cat', 'dog'), choices: { positive: 'CAT' }, positive: 'cat', counts },
    'is otherwise the one that scores higher, with a warning': { ...is('2', '1'), warnings: ['guessed-positive'] },
    'is the rarer one where there are only labels, with a warning': {
      file: fileOf('cat', 'dog', 'pred', ({ h }) => (h ? 'cat' : 'dog')),
      counts,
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
      file: fileOf('1', '0', 'score', turned),
      positive: '1',
      warnings: ['inverted-scores'],
    },
    'has the lower scores when told so': {
      file: fileOf('1', '0', 'score', turned),
      choices: { lowerIsPositive: true },
      counts,
    },
    'is refused if there is no such class': {
      file: fileOf('cat', 'dog'),
      choices: { positive: 'fox' },
      refused: 'unknown-label',
    },
  });
});
