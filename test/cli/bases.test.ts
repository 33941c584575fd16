import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseReport } from '../../src/shared/report';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';
import { commit } from '../support/git';
import { assertNear } from '../support/results';
import { run, runRows, tags } from '../support/runs';

const json = (folder, ...args) => JSON.parse(cutoffIn(folder, ...args, '--json').stdout);

describe('a base', () => {
  describe('under a goal that is pinned for the candidate alone', () => {
    // The old scores rank far better, but all lie below a half.
    const at = folderWith({
      'old.csv': tags(3, 0.5),
      'new.csv': tags(1, 1),
      'cutoff.json': '{ "files": { "new.csv": { "goal": "f1" } } }',
    });
    const tuned = (name) => json(at(), 'evaluate', name, '--goal', 'f1').models[0].macro.f1;

    it('meets that goal too, in check, compare and the report alike', () => {
      const delta = tuned('new.csv') - tuned('old.csv');
      assert.ok(delta < -0.1);
      assert.equal(cutoffIn(at(), 'report', 'new.csv', 'old.csv', '-o', 'report.html').status, 0);
      const page = /id="report">(.*?)<\/script>/s.exec(readFileSync(at('report.html'), 'utf8'))[1];
      const comparisons = [
        json(at(), 'check', 'new.csv', '--base', 'old.csv').comparisons[0],
        json(at(), 'compare', 'old.csv', 'new.csv').comparisons[0],
        parseReport(page).views[0].compared.verdicts[0].answer.comparison,
      ];
      for (const comparison of comparisons) {
        assert.equal(comparison.verdict, 'worse');
        assertNear(comparison.delta.f1, delta);
      }
      assertNear(json(at(), 'compare', 'new.csv', 'old.csv').comparisons[0].delta.f1, -delta);
    });
  });

  describe('from git', () => {
    const macroF1 = (at) => json(at(), 'evaluate', 'test.csv').models[0].macro.f1;
    const tunedOnValidation = '{ "files": { "test.csv": { "goal": "f1", "tuneOn": "val.csv" } } }';

    /** Commits the old files, writes the new ones, and expects the gate to find the true fall in macro F1. */
    function assertFalls(committed, rewritten) {
      const at = folderWith(committed);
      commit(at(), ...Object.keys(committed));
      const before = macroF1(at);
      for (const [name, content] of Object.entries(rewritten)) writeFileSync(at(name), content);
      const { passed, comparisons } = json(at(), 'check', 'test.csv', '--base-ref', 'HEAD');
      assertNear(comparisons[0].delta.f1, macroF1(at) - before);
      assert.deepEqual([passed, comparisons[0].verdict], [false, 'worse']);
    }

    it('is tuned on the validation file of its own commit', () => {
      assertFalls(
        { 'test.csv': tags(3, 0.3), 'val.csv': tags(3, 0.3, 2), 'cutoff.json': tunedOnValidation },
        { 'test.csv': tags(1, 1), 'val.csv': tags(1, 1, 2) },
      );
    });

    it('finds that file under the name that it had then', () => {
      assertFalls(
        { 'test.csv': tags(3, 0.3), 'val.csv': tags(3, 0.3, 2), 'cutoff.json': tunedOnValidation },
        { 'test.csv': tags(1, 1), 'dev.csv': tags(1, 1, 2), 'cutoff.json': tunedOnValidation.replace('val', 'dev') },
      );
    });

    it('uses the thresholds that its own commit pinned', () => {
      const pinned = (threshold) => JSON.stringify({ files: { 'test.csv': { threshold } } });
      assertFalls(
        { 'test.csv': tags(3, 0.3), 'cutoff.json': pinned(0.15) },
        { 'test.csv': tags(1, 1), 'cutoff.json': pinned(0.5) },
      );
    });

    it("is never tuned on today's validation file, and says so where the commit has none", () => {
      const at = folderWith({ 'test.csv': tags(3, 0.3), 'val.csv': tags(1, 1, 2), 'cutoff.json': tunedOnValidation });
      commit(at(), 'test.csv', 'cutoff.json');
      writeFileSync(at('test.csv'), tags(1, 1));
      const { comparisons, problems } = json(at(), 'check', 'test.csv', '--base-ref', 'HEAD');
      assert.equal(comparisons[0].verdict, 'worse');
      assert.ok(problems.some(({ code }) => code === 'missing-validation'));
    });
  });

  describe('has the same numbers in compare as in check', () => {
    const config = (files) => JSON.stringify({ files });
    const recallOf = (at, ...args) => json(at(), 'evaluate', ...args).models[0].recall;

    /** Returns the base's recall, once both commands are seen to agree. */
    function baseRecall(at, compareArgs, checkArgs) {
      const [compared, checked] = [json(at(), 'compare', ...compareArgs), json(at(), 'check', ...checkArgs)];
      assert.deepEqual(checked.comparisons, compared.comparisons);
      for (const { metric, base } of checked.differences[0].metrics) assert.equal(base, compared.models[0][metric]);
      return compared.models[0].recall;
    }

    for (const [name, shipped, now] of [
      ['a threshold that was pinned since', undefined, { threshold: 0.8 }],
      ['a goal that was pinned since', { min: { f1: 0.1 } }, { goal: 'recall=0.99' }],
      ["a model's goal that was pinned since", { threshold: 0.7 }, { goals: { score: 'recall=0.99' } }],
      ['a link that was made since', undefined, { thresholdFrom: { file: 'serve.py', name: 'CUT' } }],
      ['a goal that gave way to a threshold', { goal: 'precision=0.9' }, { threshold: 0.2 }],
      ['a prevalence that was pinned since', { goal: 'precision=0.8' }, { goal: 'precision=0.8', prevalence: 0.05 }],
    ])
      it(`as it shipped, under ${name}`, () => {
        const committed = { 'p.csv': run(3), ...(shipped && { 'cutoff.json': config({ 'p.csv': shipped }) }) };
        const at = folderWith({ ...committed, 'serve.py': 'CUT = 0.9\n' });
        commit(at(), ...Object.keys(committed));
        const asShipped = recallOf(at, 'p.csv');
        writeFileSync(at('p.csv'), run(2));
        writeFileSync(at('cutoff.json'), config({ 'p.csv': now }));
        const args = ['p.csv', '--base-ref', 'HEAD'];
        assert.equal(baseRecall(at, args, args), asShipped);
      });

    for (const [name, files, flags] of [
      ["the candidate's threshold", { 'new.csv': { threshold: 0.8 } }, ['--threshold', '0.8']],
      ['its own threshold', { 'old.csv': { threshold: 0.3 }, 'new.csv': { threshold: 0.8 } }, []],
      ['its own goal', { 'old.csv': { goal: 'f1' }, 'new.csv': { threshold: 0.8 } }, []],
      ["the candidate's goal", { 'old.csv': { threshold: 0.3 }, 'new.csv': { goal: 'f1' } }, ['--goal', 'f1']],
      ["the candidate's filter", { 'new.csv': { where: { id: { not: 'r1' } } } }, ['--where', 'id!=r1']],
    ])
      it(`as another file, under ${name}`, () => {
        const at = folderWith({ 'old.csv': run(3), 'new.csv': run(2), 'cutoff.json': config(files) });
        const recall = baseRecall(at, ['old.csv', 'new.csv'], ['new.csv', '--base', 'old.csv']);
        assert.equal(recall, recallOf(at, 'old.csv', ...flags));
      });
  });

  it("is read with the candidate's columns where its own are in doubt", () => {
    const rows = runRows(3);
    const at = folderWith({
      'old.csv': csv(
        'id,label,target,score',
        rows.map(([id, truth, score], row) => [id, truth, row % 2, score]),
      ),
      'new.csv': csv('id,label,score', rows),
    });
    assert.equal(json(at(), 'evaluate', 'old.csv').problems[0].code, 'ambiguous-columns');
    assert.equal(json(at(), 'check', 'new.csv', '--base', 'old.csv').comparisons[0].identical, true);
  });

  it('is compared by its model of the same name, in compare as in check', () => {
    const rows = runRows(3).map(([id, truth, good], row) => [id, truth, good, runRows(1)[row][2]]);
    const at = folderWith({
      'a.csv': csv('id,label,score_good,score_weak', rows),
      'b.csv': csv(
        'id,label,score_weak,score_good',
        rows.map(([id, truth, good, weak]) => [id, truth, weak, good]),
      ),
    });
    assert.equal(json(at(), 'compare', 'a.csv', 'b.csv').comparisons[0].delta.averagePrecision, 0);
    assert.equal(json(at(), 'check', 'a.csv', '--base', 'b.csv').comparisons[0].delta.averagePrecision, 0);
  });
});
