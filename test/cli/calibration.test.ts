import assert from 'node:assert/strict';
import { cutoffIn } from '../support/cli';
import { csv, example, folderWith } from '../support/files';
import { monthRows } from '../support/months';

const rows = monthRows(1);
const run = (command, text, ...flags) => cutoffIn(folderWith({ 'a.csv': text })(), command, 'a.csv', ...flags).stdout;
const scored = (change, name = 'score') =>
  csv(
    `label,${name}`,
    rows.map(([, label, score]) => [label, change(score)]),
  );

function evaluate(text, ...flags) {
  const { models, problems } = JSON.parse(run('evaluate', text, '--json', ...flags));
  return { ...models[0], note: problems.find(({ code }) => code === 'miscalibrated')?.message };
}

describe('calibration', () => {
  it('gives the weighted mean score, and none for predicted labels', () => {
    assert.equal(evaluate('label,score,w\n1,0.75,3\n0,0.25,1\n', '--weight', 'w').meanScore, 0.625);
    assert.equal(evaluate('label,prediction\n1,1\n0,1\n0,0\n').meanScore, null);
  });

  it('says that probabilities are too high or too low', () => {
    assert.match(evaluate(scored(Math.sqrt)).note, /too high: they average \d/);
    assert.match(evaluate(scored((score) => score ** 2)).note, /too low/);
  });

  it('takes scores from 1 where lower ones mean positive', () => {
    assert.equal(
      evaluate(
        scored((score) => 1 - score),
        '--lower-is-positive',
      ).note,
      undefined,
    );
    assert.equal(
      evaluate(
        scored((score) => 1 - Math.sqrt(score)),
        '--lower-is-positive',
      ).miscalibrated,
      'high',
    );
  });

  for (const [name, text] of [
    ['calibrated scores', scored((score) => score)],
    ['scores from 0 to 100', scored((score) => 100 * score)],
    ['log odds', scored((score) => Math.log(score / (1 - score)))],
    ['similarities', scored(Math.sqrt, 'similarity_score')],
    ['the spam example', example('spam.csv')],
  ])
    it(`has no note for ${name}`, () => assert.equal(evaluate(text).note, undefined));

  it('allows for groups', () => {
    // The gap of 0.09 is 2.8 standard errors over 100 groups, and 12 over their 2,000 rows.
    const groups = Array.from({ length: 100 }, (_, group) => [`g${group}`, ...(group < 40 ? [1, 0.7] : [0, 0.35])]);
    const copies = groups.flatMap((row) => Array(20).fill(row));
    const text = csv('source,label,score', copies);
    assert.equal(evaluate(text.replaceAll(/^[^,\n]*,/gm, '')).miscalibrated, 'high');
    assert.equal(evaluate(text, '--group', 'source').miscalibrated, undefined);
  });

  it('names the better calibrated of two models that rank alike', () => {
    const text = csv(
      'label,score_a,score_b',
      rows.map(([, label, score]) => [label, Math.sqrt(score), score]),
    );
    const [{ calibration }] = JSON.parse(run('compare', text, '--json')).comparisons;
    const brier = rows.reduce((sum, [, label, score]) => sum + (label - score) ** 2, 0) / rows.length;
    assert.equal(calibration.better, 'candidate');
    assert.equal(calibration.brier.candidate.toFixed(10), brier.toFixed(10));
    for (const format of [[], ['--format', 'markdown']])
      assert.match(run('compare', text, ...format), /rank alike, but score\\?_b is better calibrated/);
  });

  it('names neither where their probabilities hardly differ', () => {
    const text = csv(
      'label,score_a,score_b',
      rows.map(([, label, score]) => [label, score ** 0.97, score]),
    );
    assert.equal(JSON.parse(run('compare', text, '--json')).comparisons[0].calibration, undefined);
  });
});
