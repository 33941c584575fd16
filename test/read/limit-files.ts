// A file just under and one just over each limit, in each format that it applies to.
import assert from 'node:assert/strict';
import { jsonLines } from '../support/files';
import { doubles, npy, npz, parquet, workbookParts, zip } from './writers';

export interface LimitCase {
  readonly name: string;
  /** Too slow or too large for the tests, and so left to the benchmark. */
  readonly isHeavy: boolean;
  readonly flags: readonly string[];
  /** The file, and a check of what the command line prints for it. */
  make(side: 'under' | 'over'): { content: string | Uint8Array; check(output: string): void };
}

/** The heap that every case must fit in. */
export const HEAP_FLAG = '--max-old-space-size=1024';

const MB = 2 ** 20;
const times = (length, itemOf) => Array.from({ length }, (_, index) => itemOf(index));

/** Every fourth row is wrong, in any file. */
const labelAt = (row) => row % 2;
const scoreAt = (row) => [0.125, 0.875, 0.25, 0.375][row % 4];
const binary = (rows) => ({ label: times(rows, labelAt), score: times(rows, scoreAt) });

const rowsOf = (columns) => {
  const values = Object.values(columns);
  return times(values[0].length, (row) => values.map((column) => column[row]));
};
const recordsOf = (columns) => {
  const names = Object.keys(columns);
  return rowsOf(columns).map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
};

/** Each writes an object of columns. */
const FORMATS = {
  CSV: (columns) => [Object.keys(columns), ...rowsOf(columns)].map((cells) => `${cells.join()}\n`).join(''),
  'JSON Lines': (columns) => jsonLines(recordsOf(columns)),
  JSON: (columns) => JSON.stringify(columns),
  Parquet: (columns) => parquet(columns, { statistics: false, rowGroupSize: 10_000 }),
  '.npz': (columns) => npz(Object.fromEntries(Object.entries(columns).map(([name, own]) => [name, doubles(own)])), 0),
  '.xlsx': (columns) => zip(workbookParts({ sheet: [Object.keys(columns), ...rowsOf(columns)] }), 1),
};

/** `writers` each turn a size into a file's content and its number of rows. Those not named in `quick` are heavy. */
function limit({ what, sizes: [under, over], says, quick, flags = [], writers }): LimitCase[] {
  return Object.entries(writers).map(([format, write]) => ({
    name: `${what}, ${format}`,
    isHeavy: !quick.includes(format),
    flags,
    make(side) {
      const [content, rows] = write(side === 'under' ? under : over);
      const check = (output) => {
        const { problems, models, ...result } = JSON.parse(output);
        const error = problems.find(({ severity }) => severity === 'error');
        if (side === 'under')
          return assert.deepEqual([error, result.rows, models?.[0].accuracy], [undefined, rows, 0.75]);
        assert.equal(error?.code, 'over-limit');
        assert.match(error.message, says);
      };
      return { content, check };
    },
  }));
}

function inFormats(formats, columnsOf) {
  const writerOf = (format) => (size) => {
    const columns = columnsOf(size);
    return [FORMATS[format](columns), Object.values(columns)[0].length];
  };
  return Object.fromEntries(formats.map((format) => [format, writerOf(format)]));
}

const ALL = Object.keys(FORMATS);
const withColumns = (count, nameOf, cellOf) =>
  Object.fromEntries(times(count, (k) => [nameOf(k), times(4, (row) => cellOf(row, k))]));

const MEMORY = limit({
  what: '1 MB for columns',
  // A label and a score take 12 bytes. A text file's rows are estimated, a little high.
  sizes: [76_000, 88_000],
  says: /limit of 1 MB.*--memory-limit/,
  flags: ['--memory-limit', '1'],
  quick: ['CSV', 'JSON Lines', 'JSON', 'Parquet', '.npz'],
  writers: inFormats(ALL, binary),
});

const COLUMNS = limit({
  what: '50,000 columns',
  sizes: [50_000, 50_001],
  says: /50,000 columns; save only/,
  quick: ['CSV', 'JSON', 'a matrix in .npz'],
  writers: {
    ...inFormats(ALL, (count) => ({
      ...binary(4),
      ...withColumns(
        count - 2,
        (k) => `f${k}`,
        (row, k) => (k >> row) & 1,
      ),
    })),
    'a matrix in .npz': (count) => {
      const { label, score } = binary(4);
      const features = npy('|u1', [4, count - 2], new Uint8Array(4 * (count - 2)));
      return [npz({ label: doubles(label), score: doubles(score), features }), 4];
    },
    'a list in JSON Lines': (count) => [
      FORMATS['JSON Lines']({ ...binary(4), embedding: times(4, () => times(count - 2, () => 0.5)) }),
      4,
    ],
  },
});

const predictedAt = (row) => (row % 4 === 3 ? row - 1 : row);
const classScoreAt = (row, k) => (k === predictedAt(row) ? 0.75 : k === 4 ? 0.25 : 0);

const CLASSES = limit({
  what: '25,000 classes',
  sizes: [25_000, 25_001],
  says: /25,000 classes; choose/,
  quick: ['CSV'],
  writers: {
    ...inFormats(ALL, (count) => ({ label: times(count, (row) => row), pred: times(count, predictedAt) })),
    'a score for each in CSV': (count) => [
      FORMATS.CSV({ label: [0, 1, 2, 3], ...withColumns(count, (k) => `p${k}`, classScoreAt) }),
      4,
    ],
    'a score for each in .npz': (count) => [
      FORMATS['.npz']({ label: [0, 1, 2, 3], probs: times(4, (row) => times(count, (k) => classScoreAt(row, k))) }),
      4,
    ],
    'lists of labels in JSON Lines': (count) => {
      const labels = times(100, (row) => times(row === 0 ? count - 99 * 250 : 250, (k) => `t${row}_${k}`));
      return [FORMATS['JSON Lines']({ labels, pred: labels.map((own, row) => (row % 4 === 3 ? [] : own)) }), 100];
    },
  },
});

const withText = (text) => ({ ...binary(4), text: ['a', 'b', text, 'c'] });
const filled = (text, bytes) => text.repeat(bytes / text.length);

const CELLS = limit({
  what: 'a cell of 64 MB',
  sizes: [64 * MB - 1024, 64 * MB + 1024],
  says: /limit of 64 MB.*; (write|save)/,
  quick: ['Parquet', 'JSON', 'in the first of 4 JSON Lines'],
  writers: {
    ...inFormats(
      ALL.filter((format) => format !== '.npz'),
      (bytes) => withText(filled('two words ', bytes)),
    ),
    'in the first of 4 JSON Lines': (bytes) => {
      const textAt = (row) => (row === 0 ? filled('two words ', bytes) : '');
      const lineAt = (row) => `{"label":${labelAt(row)},"score":${scoreAt(row)},"text":"${textAt(row)}"}\n`;
      return [Buffer.from(times(4, lineAt).join('')), 4];
    },
    'in each of 20 JSON Lines': (bytes) => {
      const rest = Buffer.from(`"text":"${filled('two words ', bytes)}"}\n`);
      const startAt = (row) => Buffer.from(`{"label":${labelAt(row)},"score":${scoreAt(row)},`);
      return [Buffer.concat(times(20, (row) => [startAt(row), rest]).flat()), 20];
    },
    'quotes and line ends in CSV': (bytes) => [FORMATS.CSV(withText(`"${filled('a,""b""\n', bytes)}"`)), 4],
    '.npz': (bytes) => {
      const { label, score } = binary(4);
      const text = npy(`|S${bytes}`, [4], Buffer.alloc(4 * bytes).fill('two words ', 0, bytes));
      return [npz({ label: doubles(label), score: doubles(score), text }, 0), 4];
    },
  },
});

const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
const withNested = (depth) => ({ ...binary(4), extra: times(4, () => JSON.parse(nested(depth))) });

const NESTING = limit({
  what: '100 levels',
  sizes: [100, 101],
  says: /100 levels; save flat/,
  quick: ['JSON', 'JSON Lines', 'a cell of CSV'],
  writers: {
    ...inFormats(['JSON'], (depth) => withNested(depth - 2)),
    ...inFormats(['JSON Lines'], (depth) => withNested(depth - 1)),
    'a cell of CSV': (depth) => [FORMATS.CSV(withText(`${'['.repeat(depth)}${']'.repeat(depth)}`)), 4],
  },
});

/**
 * Returns a text of exactly `bytes`, and its number of rows. Each `@` in `frame` is replaced by the output of the
 * matching function in `runs` for every row. That output must have a constant length.
 */
function filledWith(bytes, frame, runs, between = ',') {
  const perRow = runs.reduce((sum, run) => sum + run(0).length + between.length, 0);
  const rows = 4 * Math.floor((bytes - frame.length) / perRow / 4);
  const content = Buffer.alloc(bytes, ' ');
  let at = 0;
  frame.split('@').forEach((part, index) => {
    at += content.write(part, at);
    for (let row = 0; index < runs.length && row < rows; row++)
      at += content.write((row > 0 ? between : '') + runs[index](row), at);
  });
  return [content, rows];
}

const scoreText = (row) => scoreAt(row).toFixed(3);
const keyAt = (row) => 10_000_000 + row;
const recordAt = (row) => `{"label":${labelAt(row)},"score":${scoreText(row)}}`;

/** Excel's sheets end at about a million rows, so the rest of its size is in features. */
function largeWorkbook(bytes) {
  const { 'xl/worksheets/sheet1.xml': sheet, ...others } = workbookParts({ sheet: [['label', 'score', ...'cdefgh']] });
  const frame = Buffer.from(sheet).toString().replace('</sheetData>', '@$&');
  const cellsAt = (row) => [labelAt(row), scoreText(row), ...times(6, (k) => 1000 + ((row * (k + 3)) % 9000))];
  const rowAt = (row) =>
    `<row>${cellsAt(row)
      .map((value, at) => `<c r="${'ABCDEFGH'[at]}${row + 2}"><v>${value}</v></c>`)
      .join('')}</row>`.padEnd(270);
  const size = Object.values(others).reduce((left, { length }) => left - length, bytes);
  const [content, rows] = filledWith(size, frame, [rowAt], '');
  return [zip({ ...others, 'xl/worksheets/sheet1.xml': content }, 1), rows];
}

const DOCUMENTS = limit({
  what: '256 MB unpacked',
  sizes: [256 * MB, 256 * MB + 1],
  says: /256 MB unpacked; save it as JSON Lines/,
  quick: [],
  writers: {
    'JSON records': (bytes) => filledWith(bytes, '[@]', [recordAt]),
    'JSON lists': (bytes) => filledWith(bytes, '{"label":[@],"score":[@]}', [(row) => `${labelAt(row)}`, scoreText]),
    "pandas' JSON": (bytes) =>
      filledWith(
        bytes,
        '{"label":{@},"score":{@}}',
        [labelAt, scoreText].map((cellAt) => (row) => `"${keyAt(row)}":${cellAt(row)}`),
      ),
    'JSON by id': (bytes) => filledWith(bytes, '{@}', [(row) => `"img${keyAt(row)}":${recordAt(row)}`]),
    '.xlsx': largeWorkbook,
  },
});

export const LIMIT_CASES = [...MEMORY, ...COLUMNS, ...CLASSES, ...CELLS, ...NESTING, ...DOCUMENTS];
