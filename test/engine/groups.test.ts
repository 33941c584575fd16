import assert from 'node:assert/strict';
import { tForTail } from '../../src/core/distributions';
import { groupedShare } from '../../src/core/groups';
import * as library from '../../src/library/index';
import { csv, fileWith, jsonLines } from '../support/files';
import { patientsCsv } from '../support/grouped';
import { seeded } from '../support/random';
import { assertNear, failureOf, resultOf } from '../support/results';

const PATIENTS = patientsCsv(seeded(4), { groups: 80, models: 2 });
const GROUPED = { group: 'patient_id' };
const widthOf = ([low, high]) => high - low;

describe('rows in groups', () => {
  it('are grouped by default, with a note in place of a warning about repeated ids', async () => {
    const { problems, groups } = await resultOf(fileWith(PATIENTS));
    assert.equal(groups, 80);
    assert.deepEqual(
      problems.filter(({ code }) => code !== 'few-positives').map(({ code, severity }) => [code, severity]),
      [['grouped-rows', 'info']],
    );
  });

  it("are not suspected in an email's subject", async () => {
    const rows = Array.from({ length: 60 }, (_, row) => [`Your order number ${row % 9}`, row % 2, row / 60]);
    assert.ok(
      !(await resultOf(fileWith(csv('subject,label,score', rows)))).problems.some(
        ({ code }) => code === 'grouped-rows',
      ),
    );
  });

  it('keep their values, and get wider intervals', async () => {
    const [plain, grouped] = await Promise.all(
      [{ group: '' }, GROUPED].map((own) => resultOf(fileWith(PATIENTS), own)),
    );
    assert.equal(grouped.groups, 80);
    const ofChance = { intervals: 0, miscalibrated: 0 };
    assert.deepEqual({ ...grouped.models[0], ...ofChance }, { ...plain.models[0], ...ofChance });
    for (const [name, interval] of Object.entries(grouped.models[0].intervals))
      assert.ok(widthOf(interval) > 1.5 * widthOf(plain.models[0].intervals[name]), name);
  });

  it('are the same however their names are written', async () => {
    const spellings = [(id) => `P-${id}`, (id) => `"P-${id}"`, (id) => ` P-${id} `];
    const rows = Array.from({ length: 900 }, (_, row) => [spellings[row % 3](row % 50), row % 2, row / 900]);
    assert.equal((await resultOf(fileWith(csv('patient,label,score', rows)), { group: 'patient' })).groups, 50);
    const records = rows.map(([, label, score], row) => ({
      patient: [row % 50, `${row % 50}`, `${row % 50}.0`][row % 3],
      label,
      score,
    }));
    assert.equal((await resultOf(fileWith(jsonLines(records), 'p.jsonl'), { group: 'patient' })).groups, 50);
  });

  it("have the jackknife's effective size", () => {
    // Without each group the share is 3/7, 5/7 and 1/2, so the variance is 13/441.
    const { size } = groupedShare(Float64Array.of(3, 1, 2), Float64Array.of(4, 4, 3));
    assertNear(size, Math.min(11, ((6 / 11) * (5 / 11)) / (13 / 441)));
    assertNear(tForTail(0.05, 10), 2.228138851986, 1e-10);
  });

  it('gain nothing from copies of their rows', async () => {
    const [header, ...lines] = PATIENTS.trimEnd().split('\n');
    const paths = [1, 5].map((copies) => fileWith([header, ...Array(copies).fill(lines).flat(), ''].join('\n')));
    const [once, fivefold] = await Promise.all(
      paths.map((path) => library.compare(path, { ...GROUPED, slice: 'site', goal: 'recall=0.6', confidence: 0.9 })),
    );
    assertNear(fivefold.comparisons[0].pValues.permutation, once.comparisons[0].pValues.permutation, 0.03);
    assert.deepEqual([once.comparisons[0].pValues.mcnemar, once.comparisons[0].pValues.delong], [null, null]);
    assertNear(fivefold.models[0].intervals.averagePrecision[0], once.models[0].intervals.averagePrecision[0], 1e-9);
    assertNear(fivefold.models[0].slices[0].intervals.recall[0], once.models[0].slices[0].intervals.recall[0], 0.01);
    assertNear(fivefold.models[0].recall, once.models[0].recall, 0.01);
  });

  it('count in a comparison where only one file names them', async () => {
    const rows = PATIENTS.trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => line.split(','));
    const bare = fileWith(
      csv(
        'y_true,y_score',
        rows.map((cells) => [cells[2], cells[4]]),
      ),
    );
    assert.equal((await library.compare([fileWith(PATIENTS), bare], GROUPED)).comparisons[0].isGrouped, true);
  });

  it('widen the intervals of several classes and labels too', async () => {
    const random = seeded(2);
    const rows = Array.from({ length: 90 }, (_, user) => [
      user,
      'abc'[user % 3],
      'abc'[random() < 0.7 ? user % 3 : (user + 1) % 3],
    ]);
    for (const cellOf of [(label) => label, (label) => `${label}|x`]) {
      const fileOf = (copies) =>
        fileWith(
          csv(
            'user,y_true,y_pred',
            Array(copies)
              .fill(rows)
              .flat()
              .map(([user, ...labels]) => [user, ...labels.map(cellOf)]),
          ),
        );
      const [once, grouped] = [await resultOf(fileOf(1)), await resultOf(fileOf(6), { group: 'user' })].map(
        ({ models }) => models[0].intervals,
      );
      assertNear(widthOf(grouped.accuracy), widthOf(once.accuracy), 0.01);
      assertNear(widthOf(grouped.macro.f1), widthOf(once.macro.f1), 0.01);
    }
  });
});

describe('aggregating', () => {
  const SCANS = 'patient,label,score\na,0,0.2\nb,0,0.6\na,1,0.9\nb,0,0.1\nc,1,0.4\n';
  const countsOf = ({ tp, fp, fn, tn }) => [tp, fp, fn, tn];

  it('takes the highest or the mean score, and any positive', async () => {
    const [max, mean] = await Promise.all(
      ['max', 'mean'].map((aggregate) => resultOf(fileWith(SCANS), { group: 'patient', aggregate })),
    );
    assert.deepEqual([max.rows, countsOf(max.models[0]), countsOf(mean.models[0])], [3, [1, 1, 1, 0], [1, 0, 1, 1]]);
  });

  it('pairs the groups of two files, whatever the order of their rows', async () => {
    const [header, ...lines] = PATIENTS.trimEnd().split('\n');
    const paths = [PATIENTS, [header, ...lines.reverse(), ''].join('\n')].map((content) => fileWith(content));
    const [{ sharedRows, fixed, broken }] = (await library.compare(paths, { ...GROUPED, aggregate: 'max' }))
      .comparisons;
    assert.deepEqual([sharedRows, fixed, broken], [80, 0, 0]);
  });

  it('picks the class with the highest aggregate, and refuses truths that disagree', async () => {
    const rows =
      'video,label,p_a,p_b,p_c\nv,a,0.5,0.1,0.4\nv,a,0.5,0.1,0.4\nv,a,0.3,0.6,0.1\nw,b,0.1,0.8,0.1\nx,c,0.1,0.1,0.8\n';
    const accuracyBy = async (aggregate) =>
      (await resultOf(fileWith(rows), { group: 'video', aggregate })).models[0].accuracy;
    assert.deepEqual([await accuracyBy('mean'), await accuracyBy('max')], [1, 2 / 3]);
    const { message } = await failureOf(fileWith(`${rows}x,a,0.1,0.1,0.8\n`), { group: 'video', aggregate: 'max' });
    assert.match(message, /"x" are both "c" and "a"/);
  });
});

describe('costs and weights by row', () => {
  const PAYMENTS = 'amount,label,score\n5,1,0.9\n1,0,0.8\n2,1,0.7\n1,0,0.6\n1,0,0.5\n100,1,0.4\n,0,0.1\n';

  it('find the cheapest threshold, with its total, and name missing costs', async () => {
    const { models, problems } = await library.evaluate(fileWith(PAYMENTS), { goal: 'cost=8:amount' });
    assert.deepEqual([models[0].tp, models[0].fp, models[0].goal.cost], [3, 3, 24]);
    assert.ok(problems.some(({ code }) => code === 'missing-costs'));
    assert.equal((await library.evaluate(fileWith(PAYMENTS), { goal: 'cost=40:amount' })).models[0].goal.cost, 102);
  });

  it('note a column of weights that is not used', async () => {
    const { problems } = await resultOf(fileWith(PAYMENTS.replace('amount', 'survey_weight')));
    assert.deepEqual(problems.find(({ code }) => code === 'unused-weights').fix.readOptions, {
      weight: 'survey_weight',
    });
  });
});
