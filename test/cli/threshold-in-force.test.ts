import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { saveChoices } from '../../src/engine/pin';
import { headlineOf } from '../../src/shared/summary';
import { cutoffIn } from '../support/cli';
import { csv, example, folderWith } from '../support/files';
import { commit } from '../support/git';
import { evaluationOf, resultOf } from '../support/results';
import { run, runRows } from '../support/runs';

const jsonIn = (path, ...args) => JSON.parse(cutoffIn(path(), ...args, '--json').stdout);
const shrunk = (rows) => rows.map(([id, label, score]) => [id, label, score * 0.55]);
const config = (entry) => JSON.stringify({ files: { 'p.csv': entry } });

describe('the gate at the threshold in force', () => {
  it("judges a change of the code's threshold against the commit's own", () => {
    const path = folderWith({
      'p.csv': run(3),
      'serve.py': 'T = 0.5\n',
      'cutoff.json': config({ thresholdFrom: { file: 'serve.py', name: 'T' }, maxDrop: { recall: 0.02 } }),
    });
    commit(path(), '.');
    assert.equal(jsonIn(path, 'check', '--base-ref', 'HEAD').passed, true);
    writeFileSync(path('serve.py'), 'T = 0.9\n');
    assert.deepEqual(
      jsonIn(path, 'check', '--base-ref', 'HEAD').checks.map(({ kind, passed }) => [kind, passed]),
      [
        ['base', true],
        ['base', false],
        ['base', false],
        ['drop', false],
      ],
    );
    const { models } = jsonIn(path, 'compare', 'p.csv', '--base-ref', 'HEAD');
    assert.deepEqual(
      models.map(({ threshold, thresholdSource }) => [threshold, thresholdSource]),
      [
        [0.5, 'code'],
        [0.9, 'code'],
      ],
    );
    assert.match(cutoffIn(path(), 'report', 'p.csv', '--base-ref', 'HEAD', '-o', '-').stdout, /"name":"git HEAD"/);
  });

  it('cuts a base without a threshold where the candidate is pinned', () => {
    const path = folderWith({ 'p.csv': run(3), 'old.csv': run(3), 'cutoff.json': config({ threshold: 0.8 }) });
    assert.equal(jsonIn(path, 'check', 'p.csv', '--base', 'old.csv', '--max-drop', 'recall=0').passed, true);
  });

  it('fails on errors that are clearly worse, and counts a rise of a loss as a drop', () => {
    const path = folderWith({ 'p.csv': run(3, shrunk), 'old.csv': run(3) });
    const { passed, problems } = jsonIn(path, 'check', 'p.csv', '--base', 'old.csv');
    assert.deepEqual([passed, problems[0].code], [false, 'worse-at-threshold']);
    const allowed = ['check', 'p.csv', '--base', 'old.csv', '--max-drop', 'f1=0.99', '--max-drop', 'accuracy=0.9'];
    assert.equal(jsonIn(path, ...allowed).passed, true);
    assert.equal(jsonIn(path, ...allowed, '--max-drop', 'logLoss=0.01').passed, false);
  });

  it('lets a test set grow, but not hide a drop among easy new rows', () => {
    const easy = Array.from({ length: 4000 }, (_, row) => [`new${row}`, row % 2, row % 2]);
    const path = folderWith({
      'old.csv': run(3),
      'grown.csv': run(3, (rows) => [...easy, ...rows]),
      'hiding.csv': run(3, (rows) => [...shrunk(rows), ...easy]),
    });
    const passes = (name) =>
      jsonIn(path, 'check', name, '--base', 'old.csv', '--allow-new-rows', '--max-drop', 'recall=0.1').passed;
    assert.deepEqual([passes('grown.csv'), passes('hiding.csv')], [true, false]);
  });

  it('names the slices that fail and those that are too small', () => {
    const rows = runRows(4).map(([, label, score], row) =>
      row < 5 ? ['tiny', label, 0] : row < 100 ? ['east', label, score / 2] : ['west', label, score],
    );
    const path = folderWith({
      'p.csv': csv('site,label,score', rows),
      'cutoff.json': config({ min: { recall: 0.6, mcc: 0.5 }, each: 'site' }),
    });
    const { checks } = jsonIn(path, 'check');
    assert.deepEqual(
      checks.filter(({ slice }) => slice).map(({ metric, slice }) => [metric, slice]),
      [
        ['recall', 'east'],
        ['mcc', 'east'],
      ],
    );
    assert.deepEqual(checks.at(-1).tooSmall, ['tiny']);
  });

  it('judges the model that was pinned', async () => {
    const path = folderWith({ 'p.csv': example('eights.csv') });
    const file = await evaluationOf(path('p.csv'));
    const { name } = file.predictions.models[2];
    const preferences = { readOptions: {}, options: { goal: 'recall=0.9' }, model: name };
    await saveChoices(file, {
      folder: path(),
      preferences,
      action: { type: 'pin-number', shown: [{ model: 2, value: 0.25 }] },
    });
    const [{ model, threshold }, ...others] = jsonIn(path, 'check', 'p.csv', '--min', 'f1=0.1').checks;
    assert.deepEqual([model, threshold, others], [name, 0.25, []]);
    assert.equal(headlineOf(await resultOf(path('p.csv')), undefined).name, name);
  });
});
