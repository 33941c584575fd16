import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sumOf } from '../../src/core/counts';
import { parseFilter } from '../../src/shared/filter';
import { fileWith } from '../support/files';
import { holds } from '../support/random';
import { assertNear, resultOf } from '../support/results';

const WORDS = ['plain', '#tag', '# Heading', '"', '"open', 'close"', '5"', 'a', 'label', "it's", '%'];

/** Each format: the lines above the rows, a row's line, its comment mark, and whether its texts may have spaces. */
const FORMATS = {
  CSV: { head: ['text,y_true,y_pred'], line: (text, y, h) => `${text},${y},${h}`, comment: '#' },
  'CSV with the text last': { head: ['y_true;y_pred;text'], line: (text, y, h) => `${y};${h};${text}`, comment: '#' },
  TSV: { head: ['text\ty_true\ty_pred'], line: (text, y, h) => `${text}\t${y}\t${h}`, comment: '#' },
  'space-separated text': {
    head: ['token y_true y_pred'],
    line: (text, y, h) => `${text.replace(' ', '')} ${y} ${h}`,
    comment: '#',
  },
  'JSON Lines': { head: [], line: (text, y, h) => JSON.stringify({ text, y_true: y, y_pred: h }), comment: '//' },
  ARFF: {
    head: [
      '@relation r',
      '@attribute text string',
      '@attribute y_true {cat,dog,fox}',
      '@attribute y_pred {cat,dog,fox}',
      '@data',
    ],
    line: (text, y, h) => `'${text.replace("'", "\\'")}',${y},${h}`,
    comment: '%',
  },
  "Weka's CSV": {
    head: ['=== Predictions ===', 'inst#,actual,predicted,error,prediction'],
    line: (_text, y, h) => `1,1:${y},1:${h},,0.9`,
  },
};

/** Files of predictions alone, for a labels file. */
const LISTS = {
  'a list of words': (label) => label,
  fastText: (label) => `__label__${label}`,
  'libsvm data': (label, row) =>
    `${['cat', 'dog', 'fox'].indexOf(label)}${' 3:0.5 7:1'.slice(0, [10, 6, 10, 0][row % 4])}`,
};

const label = fc.constantFrom('cat', 'dog', 'fox');
const rowsOf = fc.array(
  fc.record({
    text: fc.constantFrom(...WORDS, ...Array(20).fill('word')),
    y: label,
    h: label,
    after: fc.constantFrom('blank', 'comment', ...Array(12).fill('')),
  }),
  { minLength: 40, maxLength: 80 },
);
const lineEnds = fc.constantFrom('\n', '\r\n');

describe('each line is evaluated, or counted and named', () => {
  for (const [name, { head, line, comment }] of Object.entries(FORMATS)) {
    it(`in ${name}`, () => {
      const property = fc.asyncProperty(rowsOf, lineEnds, async (rows, lineEnd) => {
        const extra = { blank: [''], comment: comment ? [`${comment} one more epoch has just ended`] : [] };
        const lines = [
          ...head,
          ...rows.flatMap(({ text, y, h, after }) => [line(text, y, h), ...(extra[after] ?? [])]),
        ];
        const result = await resultOf(fileWith(lines.join(lineEnd) + lineEnd, 'predictions.txt'));
        assert.equal(sumOf(Object.values(result.reading.lines)), lines.length);
        assert.deepEqual([result.reading.lines.evaluated, result.rows], [rows.length, rows.length]);
        assertNear(result.models[0].accuracy, rows.filter(({ y, h }) => y === h).length / rows.length);
      });
      return holds(property, 40);
    });
  }

  for (const [name, line] of Object.entries(LISTS)) {
    it(`in ${name}`, () => {
      const property = fc.asyncProperty(rowsOf, lineEnds, async (rows, lineEnd) => {
        const [labels, answers] = ['y', 'h'].map((key) =>
          rows.map((row, index) => line(row[key], index) + lineEnd).join(''),
        );
        const { reading } = await resultOf(fileWith(answers, 'predictions.txt'), {
          labels: fileWith(labels, 'labels.txt'),
        });
        assert.deepEqual(
          [reading.lines.evaluated, sumOf(Object.values(reading.lines)), reading.labelsLines.rows],
          Array(3).fill(rows.length),
        );
      });
      return holds(property, 25);
    });
  }

  it('by its kind', async () => {
    const text =
      'Results of run 3\n# seed 1\n\nnote,y_true,score\n"two\nlines",1,0.9\nb,0,\nnote,y_true,score\nc,0,0.2\nd,1,0.4\ne,0,0.1\n';
    const { reading } = await resultOf(fileWith(text), { where: [parseFilter('note!=e')] });
    assert.deepEqual(reading.lines, {
      evaluated: 3,
      skipped: 1,
      excluded: 1,
      header: 2,
      title: 1,
      comment: 1,
      continued: 1,
      blank: 1,
    });
  });
});
