import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { linkedNumbers } from '../../src/engine/linked-numbers';
import { repairLink, saveChoices } from '../../src/engine/pin';
import { parseFilter } from '../../src/shared/filter';
import { NO_PREFERENCES } from '../../src/shared/state';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';
import { evaluationOf, failureOf, resultOf } from '../support/results';
import { run, scansCsv, tags } from '../support/runs';

const CODE = 'THRESHOLD = 0.5\n';
const LINK = { file: 'serve.py', name: 'THRESHOLD' };

function project(predictions, entry) {
  const config = JSON.stringify({ files: { 'p.csv': entry } });
  const at = folderWith({ 'p.csv': predictions, 'serve.py': CODE, 'cutoff.json': config });
  return {
    at,
    link: { type: 'link', link: { path: at('serve.py'), name: 'THRESHOLD' } },
    stored: () => JSON.parse(readFileSync(at('cutoff.json'), 'utf8')).files['p.csv'],
    thresholds: async (options) => (await resultOf(at('p.csv'), {}, options)).models.map((model) => model.threshold),
    save: async (action, preferences) =>
      saveChoices(await evaluationOf(at('p.csv')), {
        folder: at(),
        preferences: { ...NO_PREFERENCES, ...preferences },
        action,
      }),
  };
}

describe('a link to the code', () => {
  const pinned = { score_a: 0.3, score_b: 0.6589, score_c: 0.7 };

  it('takes over one model, offers its pinned number, and gives it back on Unlink', async () => {
    const { at, link, stored, thresholds, save } = project(scansCsv(), { threshold: pinned });
    const { options } = await save(link, { model: 'score_b' });
    assert.deepEqual(stored(), { threshold: pinned, model: 'score_b', thresholdFrom: { ...LINK, model: 'score_b' } });
    assert.deepEqual(await thresholds({}), [0.3, 0.5, 0.7]);
    assert.deepEqual(await thresholds(options), [0.3, 0.6589, 0.7]);
    const { other } = await linkedNumbers(await evaluationOf(at('p.csv')), CODE, options);
    assert.deepEqual(other, { value: 0.6589, isGoal: false });

    await save({ type: 'unlink' }, { model: 'score_b', options });
    assert.deepEqual(await thresholds({}), [0.3, 0.6589, 0.7]);
  });

  it("leaves the code's number with the user on Unlink", async () => {
    const { thresholds, save } = project(run(2), { threshold: 0.3, thresholdFrom: LINK });
    const { options } = await save({ type: 'unlink' });
    assert.deepEqual([await thresholds(options), await thresholds({})], [[0.5], [0.3]]);
  });

  it('applies to every model if it names none', async () => {
    const { thresholds } = project(scansCsv(), { threshold: pinned, thresholdFrom: LINK });
    assert.deepEqual(await thresholds({}), [0.5, 0.5, 0.5]);
  });

  it('fails the check if it names a model that the file lacks', () => {
    const { at } = project(scansCsv(), { thresholdFrom: { ...LINK, model: 'old' }, min: { f1: 0.1 } });
    const { status, stdout, stderr } = cutoffIn(at(), 'check');
    assert.equal(status, 1);
    assert.match(stdout + stderr, /"old", which is no model/);
  });

  it('can be mended or removed after the code was renamed', async () => {
    const { at, stored, thresholds } = project(scansCsv(), { thresholdFrom: { ...LINK, model: 'score_c' } });
    renameSync(at('serve.py'), at('app.py'));
    const { code, message, fix } = await failureOf(at('p.csv'));
    assert.deepEqual([code, fix], ['unreadable', { kind: 'link', key: 'thresholdFrom' }]);
    assert.match(message, /"THRESHOLD" in "serve.py", but that file does not exist/);
    const repair = (action) => repairLink(at('p.csv'), { folder: at(), preferences: NO_PREFERENCES, action });
    await repair({ type: 'link', link: { path: at('app.py'), name: 'THRESHOLD' } });
    assert.deepEqual(stored().thresholdFrom, { file: 'app.py', name: 'THRESHOLD', model: 'score_c' });
    assert.equal((await thresholds({}))[2], 0.5);
    await repair({ type: 'unlink' });
    assert.deepEqual(stored(), {});
  });
});

describe('the lens', () => {
  // 112 of the 125 flagged rows are right, which is 0.896, and all of those at site "a".
  const rows = Array.from({ length: 200 }, (_, row) => [
    row < 100 ? 'a' : 'b',
    Number(row < 112),
    row < 125 ? 0.8 : 0.1,
  ]);
  const lensOf = async (entry, readOptions) => {
    const { at } = project(csv('site,label,score', rows), { thresholdFrom: LINK, ...entry });
    return linkedNumbers(await evaluationOf(at('p.csv'), readOptions), CODE, {});
  };

  it('never rounds across a limit', async () => {
    assert.equal((await lensOf({})).ratesText, 'precision 0.90 · recall 1.00');
    const { ratesText, brokenLimits } = await lensOf({ min: { precision: 0.9 } });
    assert.deepEqual([ratesText, brokenLimits.length], ['precision 0.896 · recall 1.00', 1]);
  });

  it('shows what the check finds, whatever the user filters', async () => {
    const { ratesText } = await lensOf({ min: { precision: 0.9 } }, { where: [parseFilter('site=a')] });
    assert.equal(ratesText, 'precision 0.896 · recall 1.00');
  });
});

describe('a goal that is saved as a limit', () => {
  for (const [goal, more, min] of [
    ['precision=0.9', {}, { precision: 0.9 }],
    ['recall=0.95@0.9', {}, { recall: 0.95 }],
    ['fpr=0.07', {}, { specificity: 0.93 }],
    ['precision=0.5', { prevalence: 0.05 }, { 'atPrevalence.precision': 0.5 }],
  ])
    it(`fails the check of a linked number that misses ${goal}`, async () => {
      const { at, stored, save } = project(run(2), { thresholdFrom: LINK, min: { f1: 0.1 } });
      await save({ type: 'save-limit', shown: [{ model: 0, value: 0 }] }, { options: { goal, ...more } });
      assert.deepEqual(stored().min, { f1: 0.1, ...min });
      const { checks } = JSON.parse(cutoffIn(at(), 'check', '--json').stdout);
      assert.deepEqual(
        checks.filter(({ passed }) => !passed).map(({ metric }) => metric),
        Object.keys(min),
      );
    });

  it('is one for each label', async () => {
    const { at, stored, save } = project(tags(3, 1), { goal: 'recall=0.8' });
    await save({ type: 'save-limit', shown: ['bug', 'docs'].map((label) => ({ model: 0, label, value: 0 })) });
    assert.deepEqual(stored().min, { 'classes.bug.recall': 0.8, 'classes.docs.recall': 0.8 });
    assert.equal(cutoffIn(at(), 'check').status, 0);
  });
});
