import assert from 'node:assert/strict';
import { isWorseThanBest } from '../../src/shared/leaderboard';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';
import { run, tags } from '../support/runs';

const compareIn = (path, ...args) => JSON.parse(cutoffIn(path(), 'compare', ...args, '--json').stdout);
const placesOf = ({ leaderboard }) => leaderboard.map(({ model, againstBest }) => [model, againstBest]);

/** The first 100 of 400 rows are positive. A miss costs 1 in the even rows, and 3 in the others. */
const runOf = (scoreOf, keeps = () => true) =>
  csv(
    'id,y_true,y_score,amount',
    Array.from({ length: 400 }, (_, row) => [`r${row}`, Number(row < 100), scoreOf(row), 1 + 2 * (row % 2)]).filter(
      (_, row) => keeps(row),
    ),
  );
/** It finds 50 positives without an error, and nothing more. */
const sharp = (row) => (row < 50 ? 0.9 : 0.1);
/** It finds 20 without an error, and the other 80 among 30 negatives. */
const smooth = (row) => (row < 20 ? 0.9 : row < 130 ? 0.6 : 0.1);
/** Its best precision is 100 / 120. */
const blunt = (row) => (row < 120 ? 0.9 : 0.1);

describe('the leaderboard at a goal', () => {
  const path = folderWith({ 'sharp.csv': runOf(sharp), 'smooth.csv': runOf(smooth), 'blunt.csv': runOf(blunt) });

  for (const [goal, rankedBy, best, values] of [
    ['precision=0.9', 'recall', 'sharp.csv', [0.5, 0.2]],
    ['fpr=0.05', 'recall', 'sharp.csv', [0.5, 0.2]],
    ['specificity=0.95', 'recall', 'sharp.csv', [0.5, 0.2]],
    ['top=70', 'recall', 'sharp.csv', [0.5, 0.2]],
    ['recall=0.9', 'precision', 'smooth.csv', [100 / 130, 0.25]],
    ['f1', 'f1', 'smooth.csv', [200 / 230, 2 / 3]],
    ['f2', 'fBeta', 'smooth.csv', [500 / 530, 0.625]],
    ['youden', 'youden', 'smooth.csv', [0.9, 0.5]],
    ['cost=10:1', 'cost', 'sharp.csv', [50, 80]],
    ['cost=20:amount', 'cost', 'sharp.csv', [100, 160]],
  ])
    it(`ranks and tests by ${rankedBy} at ${goal}`, () => {
      const result = compareIn(path, 'smooth.csv', 'sharp.csv', '--goal', goal);
      const [first, second] = result.leaderboard;
      assert.deepEqual([result.rankedBy, first.model, second.againstBest], [rankedBy, best, 'worse']);
      assert.deepEqual(
        [first.value, second.value].map((value) => value.toFixed(9)),
        values.map((value) => value.toFixed(9)),
      );
    });

  it('puts a run that misses the goal last, and marks it', () => {
    const args = ['compare', 'blunt.csv', 'smooth.csv', 'sharp.csv', '--goal', 'precision=0.9'];
    const { model, value, missesGoal } = compareIn(path, ...args.slice(1)).leaderboard[2];
    assert.deepEqual([model, value, missesGoal], ['blunt.csv', null, true]);
    assert.match(
      cutoffIn(path(), ...args).stdout,
      /^At the goal, sharp.csv has the best recall[^]*blunt.csv.*goal not reached/,
    );
    assert.match(cutoffIn(path(), ...args, '--format', 'markdown').stdout, /\| blunt.csv .*goal not reached/);
  });

  it('uses the usual metric where no run reaches the goal', () => {
    const { stdout } = cutoffIn(path(), 'compare', 'smooth.csv', 'sharp.csv', 'blunt.csv', '--goal', 'top=5');
    assert.match(stdout, /^No ranked run reaches the goal. blunt.csv has the best average precision/);
  });

  it('follows a pinned goal', () => {
    const config = JSON.stringify({ files: { 'b.csv': { goal: 'precision=0.9' } } });
    const pinned = folderWith({ 'a.csv': runOf(smooth), 'b.csv': runOf(sharp), 'cutoff.json': config });
    assert.deepEqual(placesOf(compareIn(pinned, 'a.csv', 'b.csv')), [
      ['b.csv', null],
      ['a.csv', 'worse'],
    ]);
  });

  it('keeps the thresholds that a validation file gave', () => {
    const entry = { goal: 'precision=0.9', tuneOn: 'val.csv' };
    const config = JSON.stringify({ files: { 'a.csv': entry, 'b.csv': entry } });
    const validated = folderWith({
      'a.csv': runOf(sharp),
      'b.csv': runOf(blunt),
      'val.csv': runOf(smooth),
      'cutoff.json': config,
    });
    const { leaderboard } = compareIn(validated, 'a.csv', 'b.csv');
    assert.deepEqual(
      leaderboard.map(({ value, againstBest }) => [value, againstBest]),
      [
        [1, null],
        [0.5, 'worse'],
      ],
    );
  });

  it('needs more than three positives for a verdict', () => {
    const few = (row) => row < 3 || row >= 100;
    const small = folderWith({ 'a.csv': runOf(sharp, few), 'b.csv': runOf((row) => (row === 100 ? 0.9 : 0.1), few) });
    assert.deepEqual(placesOf(compareIn(small, 'a.csv', 'b.csv', '--goal', 'fpr=0.01')), [
      ['a.csv', null],
      ['b.csv', 'unclear'],
    ]);
  });

  it('takes the mean over several labels', () => {
    const labelled = folderWith({ 'a.csv': tags(1.5, 1), 'b.csv': tags(3, 1) });
    const result = compareIn(labelled, 'a.csv', 'b.csv', '--goal', 'recall=0.9');
    assert.deepEqual(
      [result.rankedBy, placesOf(result)],
      [
        'macro.precision',
        [
          ['b.csv', null],
          ['a.csv', 'worse'],
        ],
      ],
    );
    assert.ok(Math.abs(result.leaderboard[0].value - result.models[1].macro.precision) < 1e-12);
  });
});

describe('the leaderboard of detectors', () => {
  const ids = Array.from({ length: 100 }, (_, image) => image + 1);
  const boxIn = (id, score, bbox = [100, 90, 80, 60]) => ({ image_id: id, category_id: 1 + (id % 2), bbox, score });
  const strayIn = (id, score) => boxIn(id, score, [0, 0, 20, 20]);
  const path = folderWith({
    'truth.json': JSON.stringify({
      images: ids.map((id) => ({ id, width: 640, height: 480 })),
      annotations: ids.map((id) => ({ ...boxIn(id), id, area: 4800, iscrowd: 0 })),
      categories: [
        { id: 1, name: 'car' },
        { id: 2, name: 'bus' },
      ],
    }),
    'sharp.json': JSON.stringify(ids.slice(0, 50).map((id) => boxIn(id, 0.9))),
    'smooth.json': JSON.stringify(
      ids.flatMap((id) => (id <= 20 ? boxIn(id, 0.9) : id <= 70 ? boxIn(id, 0.6) : [boxIn(id, 0.6), strayIn(id, 0.6)])),
    ),
    'exact.json': JSON.stringify(ids.map((id) => boxIn(id))),
    'tied.json': JSON.stringify(ids.flatMap((id) => [boxIn(id), strayIn(id), strayIn(id)])),
  });

  for (const flags of [[], ['--per-class']])
    it(`ranks by recall at a precision goal ${flags.join()}`.trim(), () => {
      const result = compareIn(
        path,
        'smooth.json',
        'sharp.json',
        '--labels',
        'truth.json',
        '--goal',
        'precision=0.9',
        ...flags,
      );
      assert.deepEqual(
        [result.rankedBy, result.leaderboard.map(({ value, againstBest }) => [value, againstBest])],
        [
          'recall',
          [
            [0.5, null],
            [0.2, 'worse'],
          ],
        ],
      );
    });

  it('has the difference in mAP in a narrow interval where all images have the same tied boxes', () => {
    const [{ delta, intervals }] = compareIn(path, 'exact.json', 'tied.json', '--labels', 'truth.json').comparisons;
    const [low, high] = intervals.cocoAp;
    assert.ok(low <= delta.cocoAp && delta.cocoAp <= high && high - low < 0.01, `${low} to ${high}`);
  });
});

describe('the leaderboard of runs with fewer rows', () => {
  // Three negatives have the highest score of all.
  const fooled = (row) => (row >= 397 ? 0.99 : smooth(row));
  const path = folderWith({
    'sharp.csv': runOf(sharp),
    'smooth.csv': runOf(smooth),
    'crashed.csv': runOf(sharp, (row) => row < 20 || row >= 380),
    'fooled.csv': runOf(fooled),
    'skipping.csv': runOf(
      (row) => (row === 130 ? 0.6 : fooled(row)),
      (row) => row < 397,
    ),
  });

  it('sets aside a run that stopped early, even the first', () => {
    const args = ['crashed.csv', 'sharp.csv', 'smooth.csv'];
    const { leaderboard } = compareIn(path, ...args);
    assert.deepEqual(
      leaderboard.map(({ model, rows, againstBest, setAside }) => [model, rows, againstBest, setAside]),
      [
        ['smooth.csv', 400, null, undefined],
        ['sharp.csv', 400, 'worse', undefined],
        ['crashed.csv', 40, null, true],
      ],
    );
    assert.match(cutoffIn(path(), 'compare', ...args).stdout, /crashed.csv.* set aside +40 of 400 rows/);
    assert.match(cutoffIn(path(), 'compare', ...args.slice(0, 2)).stdout, /^Only sharp.csv has all 400 rows/);
  });

  it('places a run that skips a few hard rows by the rows that it shares', () => {
    const [first, second] = compareIn(path, 'skipping.csv', 'fooled.csv').leaderboard;
    assert.deepEqual([first.model, second.rows, second.setAside], ['fooled.csv', 397, undefined]);
    assert.ok(second.value > first.value);
  });
});

describe('the leaderboard', () => {
  const path = folderWith({
    'weak.csv': run(0.5),
    'best.csv': run(3),
    'copy.csv': run(3),
    'near.csv': run(3, (rows) => rows.with(0, ['r0', rows[0][1], 1 - rows[0][2]])),
    'other.csv': run(1, (rows) => rows.slice(0, 50)),
  });

  it('puts the best first, and judges each other run against it', () => {
    const { leaderboard, comparisons } = compareIn(path, 'weak.csv', 'best.csv', 'copy.csv', 'near.csv', 'other.csv');
    assert.deepEqual(
      leaderboard.map(({ model, againstBest, identicalTo }) => [model, againstBest, identicalTo]).sort(),
      [
        ['best.csv', null, undefined],
        ['copy.csv', 'unclear', 'best.csv'],
        ['near.csv', 'unclear', undefined],
        ['other.csv', null, undefined],
        ['weak.csv', 'worse', undefined],
      ],
    );
    assert.deepEqual([leaderboard[0].model, comparisons[0].base], ['best.csv', 'weak.csv']);
    assert.match(cutoffIn(path(), 'compare', 'best.csv', 'copy.csv').stdout, /copy.csv against best.csv: identical/);
  });

  it('asks more evidence of more runs', () => {
    const evidence = { delta: -0.025, interval: [-0.045, -0.005] };
    assert.deepEqual(
      [2, 20].map((runs) => isWorseThanBest(evidence, runs)),
      [true, false],
    );
  });
});
