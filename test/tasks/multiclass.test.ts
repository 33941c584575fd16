import assert from 'node:assert/strict';
import fc from 'fast-check';
import { csv, fileWith } from '../support/files';
import { holds } from '../support/random';
import { assertNear, evaluationOf, resultOf } from '../support/results';
import { CLASSES, TASKS } from '../support/tasks';

describe('a multiclass evaluation', () => {
  it('has the top-k accuracy of a count by hand, the earlier column winning a tie', () =>
    holds(
      fc.asyncProperty(TASKS.multiclass.rows, async (rows) => {
        const top = [1, 2, 3, 9];
        const [model] = (await resultOf(fileWith(csv(TASKS.multiclass.header, rows)), {}, { top })).models;
        const places = rows.map(([label, ...scores]) =>
          [0, 1, 2].sort((a, b) => scores[b] - scores[a]).indexOf(CLASSES.indexOf(label)),
        );
        for (const k of top)
          assertNear(model.topKAccuracy[k], places.filter((place) => place < k).length / rows.length);
        assertNear(model.accuracy, model.topKAccuracy[1]);
      }),
      30,
    ));

  const labelsOnly = () => fileWith('label,pred\ncat,cat\ncat,dog\ndog,dog\nfox,owl\n');

  it('has no areas and no top-k accuracy without scores', async () => {
    const [model] = (await resultOf(labelsOnly())).models;
    assert.deepEqual([model.topKAccuracy, model.classes[0].averagePrecision, model.accuracy], [undefined, null, 0.5]);
  });

  it('names the classes that count as 0 in the averages', async () => {
    const { models, problems } = await resultOf(labelsOnly());
    assertNear(models[0].macro.f1, 1 / 3);
    assert.match(problems.find(({ code }) => code === 'never-predicted').message, /"fox"/);
    assert.match(problems.find(({ code }) => code === 'never-true').message, /"owl"/);
  });

  it('has no view of a class that the file does not have', async () => {
    assert.equal((await evaluationOf(labelsOnly())).focusedResult({ focus: 'emu' }), undefined);
  });

  it('ranks logits by log-odds, so that saturation makes no ties', async () => {
    const rows = [
      ['cat', 901.5, 0.5, 0.1],
      ['dog', 900.5, 0.5, 0.1],
      ['fox', -1.5, 0.5, 2.5],
    ];
    const { models, problems } = await resultOf(fileWith(csv('label,logit_cat,logit_dog,logit_fox', rows)));
    assert.equal(models[0].classes[0].averagePrecision, 1);
    assert.ok(problems.some(({ code }) => code === 'softmax'));
  });
});
