import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { csv, example, fileWith, folderWith } from '../support/files';
import { failureOf, pinWith, resultOf } from '../support/results';

const thresholdOf = async (...args) => (await resultOf(...args)).models[0].threshold;

describe('a goal', () => {
  it('applies to each label, and names the one for which it is out of reach', async () => {
    const rows = [
      [1, 0, 0.9, 0.8],
      [1, 1, 0.3, 0.6],
      [0, 0, 0.1, 0.2],
    ];
    const { models, problems } = await resultOf(
      fileWith(csv('true_a,true_b,prob_a,prob_b', rows)),
      {},
      { goal: 'precision=1' },
    );
    assert.deepEqual(
      models[0].classes.map(({ threshold, goal }) => [threshold, goal.reached]),
      [
        [0.3, true],
        [0.5, false],
      ],
    );
    assert.match(problems.find(({ code }) => code === 'goal-unreachable').message, /^"b": .* best reachable is 0\.5\./);
  });

  it('of at most so many rows counts rows, not their weights', async () => {
    const path = fileWith(
      csv(
        'label,score,sample_weight',
        [0.9, 0.8, 0.7, 0.6].map((score, row) => [row % 2, score, 0.01]),
      ),
    );
    assert.equal(await thresholdOf(path, {}, { goal: 'top=2' }), 0.8);
  });

  it('is met on a validation file without its split filter, and gives no second estimate', async () => {
    const at = folderWith({
      'test.csv': csv('split,label,score', [
        ['test', 1, 0.9],
        ['test', 1, 0.3],
        ['test', 0, 0.1],
        ['train', 0, 0.9],
      ]),
      'val.csv': csv('label,p', [
        [1, 0.75],
        [0, 0.62],
      ]),
    });
    const readOptions = { tuneOn: at('val.csv'), where: [{ column: 'split', test: 'is', value: 'test' }] };
    const [{ threshold, tp, fp, goal }] = (await resultOf(at('test.csv'), readOptions, { goal: 'f1' })).models;
    assert.deepEqual([threshold, tp, fp, goal.expected], [0.7, 1, 0, undefined]);
  });

  it('is not tuned on a file that has no scores, or none at all', async () => {
    const at = folderWith({ 'test.csv': example('spam.csv'), 'val.csv': 'label,predicted\nspam,spam\nham,ham\n' });
    assert.match(
      (await failureOf(at('test.csv'), { tuneOn: at('val.csv') })).message,
      /"val.csv" has no scores "score"/,
    );
    assert.match(
      (await failureOf(at('test.csv'), { tuneOn: at('gone.csv') })).message,
      /validation file "gone.csv".*does not exist/,
    );
  });

  it('takes the place of a pinned threshold and back, keeping the comments between them', async () => {
    const config =
      '{ "files": {\n  "*.csv": { "threshold": 0.8 },\n  "spam.csv": {\n    // Why.\n    "threshold": 0.9, // So.\n    "top": 3\n  }\n} }';
    const at = folderWith({ 'spam.csv': example('spam.csv'), 'cutoff.json': config });
    const pin = (options) => pinWith(at('spam.csv'), options, { model: 0 });
    await pin({ goal: 'recall=1' });
    assert.equal(await thresholdOf(at('spam.csv')), 0.3);
    assert.equal(await thresholdOf(at('spam.csv'), {}, { threshold: 0.6 }), 0.6);
    await pin({ threshold: 0.7 });
    assert.equal(await thresholdOf(at('spam.csv')), 0.7);
    assert.match(readFileSync(at('cutoff.json'), 'utf8'), /^(?![^]*goal)[^]*\/\/ Why\.[^]*\/\/ So\./);
  });

  const pinTree = (at) => pinWith(at('eights.csv'), { thresholds: [['score_tree', 0.2]] }, { model: 1 });

  it('stays in force for the other models when one is pinned, and revives no earlier threshold', async () => {
    const files = { '*.csv': { threshold: 0.3 }, 'eights.csv': { goal: 'f1' } };
    const at = folderWith({ 'eights.csv': example('eights.csv'), 'cutoff.json': JSON.stringify({ files }) });
    await pinTree(at);
    assert.deepEqual(
      (await resultOf(at('eights.csv'))).models.map(({ thresholdSource }) => thresholdSource),
      ['goal', 'pinned', 'goal'],
    );
  });

  it("leaves the other models their pinned threshold when one model's is pinned", async () => {
    const at = folderWith({
      'eights.csv': example('eights.csv'),
      'cutoff.json': '{ "files": { "eights.csv": { "threshold": 0.4 } } }',
    });
    await pinTree(at);
    assert.deepEqual(
      (await resultOf(at('eights.csv'))).models.map(({ threshold }) => threshold),
      [0.4, 0.2, 0.4],
    );
  });
});
