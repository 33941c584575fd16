import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';
import { csv, fileWith } from '../support/files';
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
