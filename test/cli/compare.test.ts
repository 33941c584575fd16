import assert from 'node:assert/strict';
import { cutoff, cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';
import { assertNear } from '../support/results';
import { run, runRows } from '../support/runs';

function compare(base, candidate, ...flags) {
  const at = folderWith({ 'a.csv': base, 'b.csv': candidate });
  const { comparisons, problems, models } = JSON.parse(
    cutoffIn(at(), 'compare', 'a.csv', 'b.csv', '--json', ...flags).stdout,
  );
  return { ...comparisons?.[0], models, codes: problems.map(({ code }) => code) };
}

const KINDS = ['other', 'bug', 'docs'];
const withoutIds = (rows) =>
  csv(
    'label,score',
    rows.map(([, ...rest]) => rest),
  );

describe('cutoff compare', () => {
  it("gives a verdict in a sentence on each of a file's other models", () => {
    const { stdout } = cutoff('compare', 'eights.csv');
    assert.match(
      stdout,
      /score_tree against score_logistic: worse\.\n.*−0\.116[^]*score_boosting against score_logistic: too close to call\.[^]*The curves cross/,
    );
  });

  it('pairs by id in any order, and by position where there is none', () => {
    const byId = compare(
      run(1),
      run(3, (rows) => rows.reverse()),
    );
    assert.deepEqual([byId.verdict, byId.dominance, byId.sharedRows, byId.broken], ['better', 'candidate', 400, 0]);
    assert.deepEqual(compare(withoutIds(runRows(1)), withoutIds(runRows(3))), byId);
  });

  it('gives no verdict on shuffled rows without ids, although most truths agree by chance', () => {
    const { verdict, fixed, codes } = compare(withoutIds(runRows(1)), withoutIds(runRows(3).reverse()));
    assert.deepEqual([verdict, fixed, codes.includes('truth-differs')], [null, null, true]);
  });

  it("puts the files' own numbers side by side where under half of the rows are shared", () => {
    const { verdict, delta, models, unmatchedRows } = compare(
      run(1),
      run(3, (rows) => rows.slice(0, 150)),
    );
    assert.deepEqual([verdict, unmatchedRows], [null, 250]);
    assertNear(delta.averagePrecision, models[1].averagePrecision - models[0].averagePrecision);
  });

  it('calls only a large difference with few positives, by a permutation test', () => {
    const few = (rows) => rows.slice(0, 60);
    const large = compare(run(0, few), run(6, few));
    assert.deepEqual([large.verdict, large.reason, large.pValues.permutation < 0.01], ['better', undefined, true]);
    const small = compare(
      run(1, few),
      run(1, (rows) => few(rows).map(([id, y, score], i) => [id, y, Number(score) + Math.sin(i * i) / 10])),
    );
    assert.deepEqual(
      [small.verdict, small.reason, small.pValues.permutation > 0.05],
      ['unclear', 'few-positives', true],
    );
  });

  it('gives no verdict on other rows under the same row numbers', () => {
    const otherTruths = (rows) => rows.map(([id], row) => [id, ...rows.at(row - 7).slice(1)]);
    assert.equal(compare(run(1), run(3, otherTruths)).verdict, null);
  });

  it('names the model that it takes from a file with several', () => {
    const two = csv(
      'id,label,first_score,second_score',
      runRows(1).map((row) => [...row, row[2]]),
    );
    assert.equal(compare(run(3), two).candidateModel, 'first_score');
  });

  it('meets a goal in each model, which compares them at equal recall', () => {
    const { models } = compare(run(1), run(3), '--goal', 'recall=1');
    assert.deepEqual(
      models.map(({ recall }) => recall),
      [1, 1],
    );
    assert.ok(models[0].threshold < models[1].threshold);
  });

  it('judges predicted labels by F1, and says when two points trade off', () => {
    const labels = (threshold) =>
      csv(
        'id,label,predicted',
        runRows(2).map(([id, truth, score]) => [id, truth, Number(score >= threshold)]),
      );
    const { basis, shape, dominance, pValues } = compare(labels(0.3), labels(0.8));
    assert.deepEqual([basis, shape, dominance, pValues.delong], ['f1', 'points', 'neither', null]);
  });

  it('gives counted lines the comparison of the rows that they stand for', () => {
    const counted = (skill) =>
      csv(
        'id,label,score,row_count',
        runRows(skill, 100).map((row) => [...row, 3]),
      );
    const repeated = (skill) => withoutIds(runRows(skill, 100).flatMap((row) => [row, row, row]));
    const [a, b] = [counted, repeated].map((write) => compare(write(1), write(2)));
    assert.deepEqual([a.sharedRows, a.fixed, a.intervals], [b.sharedRows, b.fixed, b.intervals]);
    assertNear(a.pValues.delong / b.pValues.delong, 1, 1e-9);
  });

  it('has no DeLong or McNemar test with weights', () => {
    const weighted = (skill) =>
      csv(
        'id,label,score,sample_weight',
        runRows(skill).map((row, index) => [...row, 1 + (index % 3)]),
      );
    const { verdict, pValues } = compare(weighted(1), weighted(3));
    assert.deepEqual([verdict, pValues], ['better', { mcnemar: null, delong: null }]);
  });

  for (const [task, header, rowOf] of [
    ['multiclass', 'actual,predicted', (row, wrong) => [KINDS[row % 3], KINDS[wrong ? 0 : row % 3]]],
    [
      'multilabel',
      'true_bug,true_docs,pred_bug,pred_docs',
      (row, wrong) => [row % 3 === 1, row % 3 > 0, row % 3 === 1 && !wrong, row % 3 > 0].map(Number),
    ],
  ]) {
    it(`compares ${task} models by macro F1, with the change in each class`, () => {
      const file = (errors) =>
        csv(
          header,
          Array.from({ length: 300 }, (_, row) => rowOf(row, row % 3 === 1 && row < 3 * errors)),
        );
      const { verdict, fixed, broken, delta, classes, models } = compare(file(50), file(10));
      assert.deepEqual([verdict, fixed, broken], ['better', 40, 0]);
      assertNear(delta.f1, models[1].macro.f1 - models[0].macro.f1);
      assertNear(classes.find(({ label }) => label === 'bug').delta, 180 / 190 - 100 / 150);
    });
  }

  it("prints each file's slices when asked", () => {
    const at = folderWith({ 'a.csv': run(1), 'b.csv': run(3) });
    assert.match(
      cutoffIn(at(), 'compare', 'a.csv', 'b.csv', '--slice', 'label').stdout,
      /"a\.csv" by "label"[^]*"b\.csv" by "label"/,
    );
  });

  it('refuses one model alone, and tasks of different kinds', () => {
    assert.match(cutoff('compare', 'spam.csv').stderr, /only one model/);
    assert.match(cutoff('compare', 'spam.csv', 'digits.csv').stderr, /one is binary and the other multiclass/);
  });
});
