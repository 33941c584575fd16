import { jsonLines } from '../support/files';
import { binaryRows, countsOf, reads, ROWS } from '../support/reading';

/** JSON Lines with `size` rows a line, and a list for each function of a row. */
function batches(size, columns, rows = ROWS) {
  const lines = Array.from({ length: Math.ceil(rows.length / size) }, (_, line) =>
    rows.slice(line * size, (line + 1) * size),
  );
  const recordOf = (batch) => Object.entries(columns).map(([name, cellOf]) => [name, batch.map(cellOf)]);
  return jsonLines(lines.map((batch) => Object.fromEntries(recordOf(batch))));
}

const binary = { labels: ({ y }) => y, probs: ({ s }) => s };
const classOf = ({ noise }) => Math.floor(noise * 3);
const refused = (file) => ({ file, refused: 'unreadable', says: /batch.*one example per row/ });

describe('a batch in each row', () => {
  reads({
    'is refused where the last is shorter': refused(batches(16, binary)),
    'is refused where the last has one example': refused(batches(17, binary)),
    'is refused where the last lies beyond the sample': refused(() => batches(512, binary, binaryRows(60_000))),
    'is refused with two scores an example': refused(batches(16, { ...binary, probs: ({ s }) => [1 - s, s] })),
    'is refused where classes repeat within it': refused(batches(8, { labels: classOf, preds: ({ i }) => i % 3 })),
    'is refused with a score for each class': refused(batches(8, { labels: classOf, probs: () => [0.2, 0.3, 0.5] })),
    'is refused where it is a tagged sentence': refused(
      jsonLines(ROWS.map(({ i }) => ({ labels: [...'OOPO'.slice(i % 3)], predictions: [...'OPPO'.slice(i % 3)] }))),
    ),
    'is warned of where all have one size': {
      file: batches(8, binary),
      warnings: ['guessed-columns'],
      says: /batch of 8/,
    },
    'is warned of where its classes are too many to repeat': {
      file: batches(8, { labels: ({ i }) => i, preds: ({ i }) => i }),
      warnings: ['guessed-columns'],
    },
    'is warned of where the truth is in a file of its own': {
      file: batches(8, { probs: binary.probs }),
      labels: batches(8, { labels: binary.labels }),
      warnings: ['guessed-columns'],
      says: /batch of 8/,
    },
    'is not suspected in token lists next to a truth column': {
      file: jsonLines(
        ROWS.map(({ i, y, s }) => ({
          gold: y,
          score: s,
          labels: new Array(2 + (i % 5)).fill(7),
          logprobs: new Array(2 + (i % 5)).fill(-0.5),
        })),
      ),
      readOptions: { score: ['score'] },
      counts: countsOf(ROWS),
    },
    'is not suspected once the truth is chosen': {
      file: batches(8, binary),
      readOptions: { truth: 'labels' },
      rows: 15,
    },
  });
});

describe('a list with an entry for each label', () => {
  // The first label is common and the others are rare.
  const rows = binaryRows(800).map((row) => (row.i % 4 > 0 && row.noise < 0.7 ? { ...row, y: 0 } : row));
  const file = batches(4, binary, rows);
  const countsAt = (place) => {
    const { tp, fp, fn } = countsOf(rows.filter(({ i }) => i % 4 === place));
    return [place, { tp, fp, fn }];
  };
  const classes = Object.fromEntries([0, 1, 2, 3].map(countsAt));
  reads({
    'is not taken for a batch where some labels are commoner': { file, classes },
    'is not taken for a batch because a label is unknown': {
      file: `${file}{"labels":[0,null,0,1],"probs":[0.1,0.2,0.3,0.4]}\n`,
      classes,
      warnings: ['skipped-rows'],
    },
    'is not taken for a batch because a row that is not the last is short': {
      file: file.replace('\n', '\n{"labels":[0,1,0],"probs":[0.1,0.2,0.3]}\n'),
      classes,
      warnings: ['skipped-rows'],
    },
    'is not taken for a batch because one list is cut': {
      file: `${file}{"labels":[0,1,0,0],"probs":[0.1,0.2]}\n`,
      classes,
      warnings: ['skipped-rows'],
    },
  });
});
