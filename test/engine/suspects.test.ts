import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FileSession } from '../../src/engine/file-session';
import { cutoffIn } from '../support/cli';
import { csv, fileWith } from '../support/files';
import { evaluationOf } from '../support/results';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';

const [SUSPECT, SAMPLE, ERRORS] = [{ of: 'suspect' }, { of: 'sample' }, { of: 'errors' }];

// The suspects of these rows were recorded from cleanlab 2.9's `confident_learning` filter.
const TWO = [
  [1, 0.9],
  [1, 0.8],
  [1, 0.05],
  [1, 0.4],
  [1, 0.95],
  [0, 0.1],
  [0, 0.2],
  [0, 0.85],
  [0, 0.55],
  [0, 0.05],
];
const TWO_SUSPECTS = ['2:0', '7:1'];
/** Row 3 has a tie, and no row is a fox. */
const THREE = [
  ['cat', 0.8, 0.1, 0.1],
  ['cat', 0.7, 0.2, 0.1],
  ['cat', 0.1, 0.8, 0.1],
  ['cat', 0.4, 0.4, 0.2],
  ['dog', 0.1, 0.9, 0],
  ['dog', 0.2, 0.7, 0.1],
  ['dog', 0.9, 0.05, 0.05],
  ['dog', 0.1, 0.22, 0.68],
  ['dog', 0.45, 0.3, 0.25],
  ['cat', 0.15, 0.45, 0.4],
];
const THREE_SUSPECTS = ['6:cat', '2:dog', '9:dog', '8:cat'];
const DOG_SUSPECTS = ['6:not dog', '2:dog', '7:not dog', '8:not dog'];

const twoFile = (rows = TWO, more = '') => fileWith(csv(`y_true,y_score${more}`, rows));
const threeFile = (rows = THREE, prefix = 'prob', more = '') =>
  fileWith(csv(`y_true,${prefix}_cat,${prefix}_dog,${prefix}_fox${more}`, rows));
const scaled = (scale) => THREE.map(([label, ...scores], row) => [label, ...scores.map((p) => scale(p, row))]);
const sessionOf = async (path, readOptions = {}) => new FileSession(await evaluationOf(path, readOptions));
const pageOf = (session, cell, options = {}, find = {}) => session.rows({ model: 0, cell, page: 0, find }, options);

/** Each suspect as "index:suggested label". */
async function suspects(path, readOptions = {}, options = {}) {
  const { rows } = await pageOf(await sessionOf(path, readOptions), SUSPECT, options);
  return rows.map(({ index, suggested }) => `${index}:${suggested}`);
}

describe('suspect labels', () => {
  it("are cleanlab's, with the least likely label first", async () => {
    assert.deepEqual(await suspects(twoFile()), TWO_SUSPECTS);
    assert.deepEqual(await suspects(threeFile()), THREE_SUSPECTS);
  });

  it('do not depend on the threshold, and suggest the other label even where it is not predicted', async () => {
    const { rows } = await pageOf(await sessionOf(twoFile()), SUSPECT, { threshold: 0.01 });
    assert.deepEqual(
      rows.map(({ index, truth, predicted, suggested }) => [index, truth, predicted, suggested]),
      [
        [2, '1', '1', '0'],
        [7, '0', '1', '1'],
      ],
    );
  });

  it('are the same where lower scores are positive', async () => {
    const path = twoFile(TWO.map(([label, score]) => [label, 1 - score]));
    assert.deepEqual(await suspects(path, { lowerIsPositive: true }), TWO_SUSPECTS);
  });

  for (const [name, file] of Object.entries({
    probabilities: () => threeFile(),
    percentages: () => threeFile(scaled((p, row) => 100 * p + row / 1000)),
    logits: () =>
      threeFile(
        scaled((p, row) => Math.log(p || 1e-12) + row),
        'logit',
      ),
  }))
    it(`are found in ${name}, also for one class against the rest`, async () => {
      assert.deepEqual(await suspects(file()), THREE_SUSPECTS);
      assert.deepEqual(await suspects(file(), {}, { focus: 'dog' }), DOG_SUSPECTS);
      assert.deepEqual(await suspects(file(), { positive: 'dog' }), DOG_SUSPECTS);
    });

  it('spare a row whose label is the likeliest of the classes whose thresholds it reaches', async () => {
    // The thresholds are 0.9 for cat and 0.3 for the others. cleanlab lists the second row, as a cat.
    const rows = [
      ['cat', 0.9, 0.05, 0.05],
      ['dog', 0.38, 0.32, 0.3],
      ['dog', 0.72, 0.28, 0],
      ['fox', 0.6, 0.1, 0.3],
    ];
    assert.deepEqual(await suspects(threeFile(rows)), []);
  });

  it('take a count as that many rows', async () => {
    // Twenty positives at 0.4 bring their class's threshold under the 0.55 of row 8.
    const path = twoFile(
      TWO.map((cells, row) => [...cells, row === 3 ? 20 : 1]),
      ',n',
    );
    assert.deepEqual(await suspects(path, { count: 'n' }), [...TWO_SUSPECTS, '8:1']);
  });

  it('ignore rows without a truth, and missing scores that count as errors', async () => {
    const rows = [...TWO, [1, ''], [0, ''], ['', 0.99]];
    assert.deepEqual(await suspects(twoFile(rows), { missing: 'wrong' }), TWO_SUSPECTS);
    assert.deepEqual(await suspects(threeFile([...THREE, ['cat', '', '', '']]), { missing: 'wrong' }), THREE_SUSPECTS);
  });

  it('judge groups by their mean', async () => {
    const rows = [...THREE, ...THREE].map((cells, row) => [...cells, `p${row % THREE.length}`]);
    const path = threeFile(rows, 'prob', ',patient');
    assert.deepEqual(await suspects(path, { group: 'patient', aggregate: 'mean' }), THREE_SUSPECTS);
  });

  it("keep the whole file's class thresholds in a narrowed panel", async () => {
    const withSite = (rows, north) => rows.map((cells, row) => [...cells, north.includes(row) ? 'north' : 'south']);
    const narrow = { column: 'site', value: 'north' };
    assert.deepEqual(await suspects(twoFile(withSite(TWO, [2, 3, 8]), ',site'), {}, { narrow }), ['2:0']);
    const path = threeFile(withSite(THREE, [0, 4, 8, 9]), 'prob', ',site');
    assert.deepEqual(await suspects(path, {}, { narrow }), ['9:dog', '8:cat']);
    assert.deepEqual(await suspects(path, {}, { narrow, focus: 'dog' }), ['8:not dog']);
  });

  it('suggest all labels of a multilabel row, with the suspect ones changed', async () => {
    const rows = TWO.map(([label, score], row) => [label, score, ...TWO[(row + 1) % TWO.length]]);
    const path = fileWith(csv('true_bug,prob_bug,true_docs,prob_docs', rows));
    assert.deepEqual(await suspects(path), ['1:bug', '2:docs', '6:docs', '7:bug']);
    assert.deepEqual(await suspects(path, {}, { focus: 'bug' }), ['2:not bug', '7:bug']);
  });

  it('are searched, and exported with the suggested label', async () => {
    const path = twoFile(
      TWO.map((cells, row) => [...cells, row === 7 ? 'refund' : 'other']),
      ',text',
    );
    const target = join(dirname(path), 'suspect-rows.csv');
    await (await sessionOf(path)).exportRows({ model: 0, cell: SUSPECT, find: { search: 'refund' } }, target, {});
    assert.deepEqual(readFileSync(target, 'utf8').trim().split(/\r?\n/), [
      'line,suggested,y_true,y_score,text',
      '9,1,0,0.85,refund',
    ]);
  });

  for (const [name, text] of Object.entries({
    'predicted labels': csv(
      'y_true,y_pred',
      TWO.map(([label, score]) => [label, Math.round(score)]),
    ),
    margins: csv(
      'y_true,y_score',
      TWO.map(([label, score]) => [label, 8 * score - 4]),
    ),
    rankings: predictionsText(TASK_RUNS.ranking, examplesOf(TASK_RUNS.ranking, { skill: 2, size: 10 })),
  }))
    it(`are an empty list in the panel and an error in a terminal, for ${name}`, async () => {
      const path = fileWith(text, name === 'rankings' ? 'run.jsonl' : undefined);
      assert.deepEqual(await suspects(path), []);
      const { status, stderr } = cutoffIn(dirname(path), 'errors', path, '--cell', 'suspect');
      assert.equal(status, 2);
      assert.match(stderr, /has none; save its probabilities/);
    });

  it('leave a class named "suspect" within reach', () => {
    const rows = THREE.map(([label, ...scores]) => [label === 'cat' ? 'suspect' : label, ...scores]);
    const path = fileWith(csv('y_true,prob_suspect,prob_dog,prob_fox', rows));
    const listed = (cell) => JSON.parse(cutoffIn(dirname(path), 'errors', path, '--cell', cell, '--json').stdout).rows;
    assert.deepEqual(
      ['suspect:dog', 'suspect'].map((cell) => listed(cell).map(({ row }) => row - 1)),
      [
        [2, 9],
        [6, 2, 9, 8],
      ],
    );
  });
});

describe('the sample of right rows', () => {
  const indicesOf = async (session, cell, options = {}) => {
    const { found } = await session.find({ model: 0, cell }, options);
    return found.slice(0, found.total);
  };

  for (const [name, task] of Object.entries(TASK_RUNS))
    it(`has 50 rows without an error, the same each time, in a ${name} file`, async () => {
      const examples = examplesOf(task, { skill: name === 'ranking' ? 8 : 3, size: 300 });
      const path = fileWith(predictionsText(task, examples), `predictions.${task.labels ? 'json' : 'jsonl'}`);
      const labels = task.labels && fileWith(task.labels(examples), 'labels.json');
      const session = await sessionOf(path, { labels });
      const [sample, errors] = [await indicesOf(session, SAMPLE), await indicesOf(session, ERRORS)];
      assert.ok(errors.length > 0);
      assert.equal(new Set(sample.filter((row) => !errors.includes(row))).size, 50);
      assert.notDeepEqual(
        sample,
        sample.toSorted((a, b) => a - b),
      );
      const { rows } = await pageOf(await sessionOf(path, { labels }), SAMPLE);
      assert.equal(rows.length, 50);
      assert.deepEqual(await indicesOf(session, SAMPLE), sample);
    });

  it('has only labelled rows of the slice on show', async () => {
    const rows = [...TWO, ['', 0.9]].map((cells, row) => [...cells, row < 5 ? 'south' : 'north']);
    const session = await sessionOf(twoFile(rows, ',site'));
    assert.deepEqual((await indicesOf(session, SAMPLE)).sort(), [0, 1, 4, 5, 6, 9]);
    const narrow = { column: 'site', value: 'north' };
    assert.deepEqual((await indicesOf(session, SAMPLE, { narrow })).sort(), [5, 6, 9]);
  });

  it('is searched without drawing other rows', async () => {
    const rows = Array.from({ length: 400 }, (_, row) => [...TWO[row % 10], row < 200 ? 'early' : 'late']);
    const session = await sessionOf(twoFile(rows, ',text'));
    const late = (await indicesOf(session, SAMPLE)).filter((row) => row >= 200);
    assert.ok(late.length > 10 && late.length < 40);
    const found = await pageOf(session, SAMPLE, {}, { search: 'late' });
    assert.deepEqual(
      found.rows.map(({ index }) => index),
      late,
    );
  });
});
