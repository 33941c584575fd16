import assert from 'node:assert/strict';
import { cutoff, cutoffIn } from '../support/cli';
import { csv, fileWith, folderWith } from '../support/files';
import { weeklyRows } from '../support/grouped';
import { seeded } from '../support/random';

const weekly = (recallIn, dateOf = (date) => date) =>
  csv(
    'created_at,label,score',
    weeklyRows(seeded(1), recallIn).map(({ date, truth, score }) => [dateOf(date), truth, score]),
  );
const falling = (week) => (week < 18 ? 0.8 : 0.4);

describe('slices by time', () => {
  const modelOf = (content, ...flags) =>
    JSON.parse(cutoff('evaluate', fileWith(content), '--slice', 'created_at', '--json', ...flags).stdout).models[0];

  it('come in order, in periods that suit their range, and say since when they are worse', () => {
    const { slices, drift } = modelOf(weekly(falling));
    assert.deepEqual(
      [slices.length, slices[0].value, slices[19].value, slices[0].rows],
      [20, '2026-01-05', '2026-05-18', 150],
    );
    assert.deepEqual([drift.created_at.metric, drift.created_at.since], ['recall', '2026-05-11']);
    assert.equal(modelOf(weekly(() => 0.8)).drift.created_at, null);
  });

  it('are the same however the dates are written', () => {
    const { slices } = modelOf(weekly(falling));
    const spellings = [
      (date) => date.replace(/(....)-(..)-(..)T/, '$3/$2/$1 '),
      (date) => date.replace(/(....)-(..)-(..)T.*/, '$2/$3/$1'),
      (date) => date.replace('Z', '-11:00'),
      (date) => Date.parse(date) / 1000,
    ];
    for (const dateOf of spellings) assert.deepEqual(modelOf(weekly(falling, dateOf)).slices, slices);
  });

  it('ask which comes first where the dates do not say', () => {
    const content = 'created_at,label,score\n03/04/2026,1,0.9\n03/05/2026,0,0.2\n';
    const { status, stderr } = cutoff('evaluate', fileWith(content), '--slice', 'created_at');
    assert.equal(status, 2);
    assert.match(stderr, /--date-order day-first/);
    assert.deepEqual(
      modelOf(content, '--date-order', 'month-first').slices.map(({ value }) => value),
      ['2026-03-04', '2026-03-05'],
    );
  });
});

describe('folds', () => {
  // Each fold ranks perfectly, on a scale of its own.
  const path = folderWith({
    'a.csv': 'label,score\n1,0.4\n0,0.3\n',
    'b.csv': 'label,score\n1,0.8\n0,0.7\n',
    'c.csv': 'y,score\n1,0.8\n0,0.7\n',
  });

  it('are pooled from files, with a remark where the pooled value and the mean disagree', () => {
    const args = ['evaluate', 'a.csv', 'b.csv', '--pool', '--slice', 'file'];
    const { rows, models } = JSON.parse(cutoffIn(path(), ...args, '--json').stdout);
    assert.deepEqual([rows, models[0].rocAuc, models[0].acrossSlices.file.rocAuc], [4, 0.75, { mean: 1, sd: 0 }]);
    assert.match(cutoffIn(path(), ...args).stdout, /Pooled, ROC AUC is 0.750, but its mean over the folds is 1.000/);
  });

  it('are not pooled from files with other columns, or from one file twice', () => {
    assert.match(cutoffIn(path(), 'evaluate', 'a.csv', 'c.csv', '--pool').stderr, /"c.csv" has other columns/);
    assert.match(cutoffIn(path(), 'evaluate', 'a.csv', './a.csv', '--pool').stderr, /named twice/);
  });
});

describe('the clinical table', () => {
  const path = fileWith('site,label,score\n\\input{x}&|,1,0.9\n\\input{x}&|,0,0.6\n=B,1,0.2\n=B,0,0.1\n');
  const table = (format) => cutoff('evaluate', path, '--clinical', '--slice', 'site', '--format', format).stdout;

  it("has counts and intervals, and keeps the file's text as text", () => {
    assert.ok(table('markdown').includes('| Overall | 0.500 (0.095–0.905) [1/2] |'));
    assert.ok(table('markdown').includes(String.raw`\\input{x}\&\|`));
    assert.ok(
      table('latex').includes(String.raw`site: \textbackslash{}input\{x\}\&\textbar{} & 1.000 (0.207--1.000) [1/1]`),
    );
    assert.equal(table('csv').trimEnd().split('\n').length, 4);
  });
});
