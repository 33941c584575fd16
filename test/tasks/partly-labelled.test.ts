import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { kappaOf, quadraticKappaOf } from '../../src/core/kappa';
import { neymanAllocation, stratifiedShare } from '../../src/core/stratified';
import { wilson } from '../../src/core/wilson';
import { compare } from '../../src/engine/commands/compare';
import { loadForCommand } from '../../src/engine/commands/evaluate';
import { FileSession } from '../../src/engine/file-session';
import { check } from '../../src/engine/gate/gate';
import { allRowsSentence } from '../../src/shared/estimates';
import { fileWith, folderWith } from '../support/files';
import { AT_RANDOM, FLAGGED_FIRST, linesOf, ONLY_FLAGGED, withIds } from '../support/partly-labelled';
import { assertNear, resultOf } from '../support/results';

const REQUEST = { readOptions: {}, options: {}, memoryLimit: 2 ** 30 };
const fileOf = (cells, header = 'y_true,y_pred') => fileWith(withIds(header, linesOf(cells)));
const sessionOf = async (path) => new FileSession(await loadForCommand(path, REQUEST));

describe('partly labelled files', () => {
  it("keeps the labelled rows' metrics where labels are random, and corrects the judge's rate", async () => {
    const result = await resultOf(fileOf(AT_RANDOM, 'human_label,judge_pred'));
    const [model] = result.models;
    assert.deepEqual([result.rows, result.unlabelledRows, result.skippedRows], [100, 900, 900]);
    assert.deepEqual(
      result.problems.map(({ severity }) => severity),
      ['info'],
    );
    assert.deepEqual([model.tp, model.fn, model.estimated], [56, 6, undefined]);
    assertNear(model.allRows.prevalence, 0.7 * 0.8 + 0.3 * 0.2);
    assert.match(
      allRowsSentence(model, '1'),
      /^The judge passes 70%\. Allowing for its errors, about 62% pass \(5\d to \d\d%\)\.$/,
    );
  });

  it('estimates where flagged rows are labelled first, whether truths are blank, ids absent or lines counted', async () => {
    const lines = linesOf(FLAGGED_FIRST);
    const folder = folderWith({
      'p.csv': withIds(
        'y_pred',
        lines.map(([, predicted]) => [predicted]),
      ),
      'labels.csv': withIds(
        'y_true',
        lines.filter(([truth]) => truth !== '').map(([truth]) => [truth]),
      ),
    });
    const counted = fileWith(withIds('y_true,y_pred,n', FLAGGED_FIRST));
    for (const [path, readOptions] of [
      [fileOf(FLAGGED_FIRST), {}],
      [folder('p.csv'), { labels: folder('labels.csv') }],
      [counted, { count: 'n' }],
    ]) {
      const {
        models: [model],
        problems,
      } = await resultOf(path, readOptions);
      assertNear(model.recall, 160 / (160 + 80));
      assertNear(model.labelledRows.recall, 80 / 84);
      assert.deepEqual([model.estimated, model.allRows.rows, model.allRows.flaggedShare], [true, 1000, 0.2]);
      assert.ok(problems.every(({ severity }) => severity === 'info'));
    }
  });

  it('has precision and no recall where only flagged rows are labelled', async () => {
    const [model] = (await resultOf(fileOf(ONLY_FLAGGED))).models;
    assert.deepEqual(
      [model.precision, model.recall, model.f1, model.intervals.recall, model.allRows.prevalence],
      [0.8, null, null, null, null],
    );
  });

  it('weighs each slice by its own rows, in the list and when narrowed', async () => {
    const lines = [...linesOf(AT_RANDOM, 'a'), ...linesOf(FLAGGED_FIRST, 'b'), ...linesOf(ONLY_FLAGGED, 'c')];
    const session = await sessionOf(fileWith(withIds('y_true,y_pred,site', lines)));
    const { slices } = await session.slices('site', 0, {});
    for (const [value, recall] of [
      ['a', 56 / 62],
      ['b', 2 / 3],
      ['c', null],
    ]) {
      const { result } = await session.view({ narrow: { column: 'site', value } }, true);
      for (const found of [slices.find((slice) => slice.value === value), result.models[0]])
        assert.equal(found.recall?.toFixed(9), recall?.toFixed(9));
    }
  });

  it('estimates several classes by the predicted one', async () => {
    const cells = [
      ['a', 'a', 90],
      ['b', 'a', 10],
      ['b', 'b', 10],
      ['c', 'b', 10],
      ['c', 'c', 20],
      ['', 'b', 380],
      ['', 'c', 380],
    ];
    const [model] = (await resultOf(fileOf(cells))).models;
    assertNear(model.accuracy, (90 + 200 + 400) / 900);
    assertNear(model.labelledRows.accuracy, 120 / 140);
  });

  it('passes a check only once the labels are said to be enough, and never on an unknown count', async () => {
    const passes = async (cells, limits) => (await check([fileOf(cells)], { ...REQUEST, ...limits })).passed;
    const enough = ['rows', 100];
    assert.equal(await passes(FLAGGED_FIRST, { min: [['recall', 0.6]] }), false);
    assert.equal(await passes(FLAGGED_FIRST, { min: [['recall', 0.6], enough] }), true);
    assert.equal(await passes(FLAGGED_FIRST, { min: [['recall', 0.9], enough] }), false);
    assert.equal(await passes(ONLY_FLAGGED, { min: [['precision', 0.7], enough] }), true);
    assert.equal(await passes(ONLY_FLAGGED, { min: [enough], max: [['fn', 5]] }), false);
  });

  describe("where one model's flags chose the labels", () => {
    const lines = linesOf(FLAGGED_FIRST);
    const swapped = lines.map(([truth, predicted], row) => [truth, row % 2 ? predicted : 1 - predicted]);
    const filesOf = (...runs) => runs.map((rows) => fileWith(withIds('y_true,y_pred', rows)));
    const refusal = /chosen by the predictions of .*in one file/;

    it("shows no figures of another file's model, in a comparison, a check or a panel", async () => {
      const [base, path] = filesOf(lines, swapped);
      await assert.rejects(compare([base, path], REQUEST), refusal);
      await assert.rejects(compare([path, base], REQUEST), refusal);
      await assert.rejects(compare(filesOf(lines, swapped.slice(0, -3)), REQUEST), refusal);
      const { passed, problems } = await check([path], { ...REQUEST, base, min: [['rows', 100]] });
      assert.deepEqual([passed, problems.some(({ message }) => refusal.test(message))], [false, true]);
      const session = await sessionOf(base);
      await session.compareWith([{ key: 'other', name: 'other', source: { kind: 'file', path } }]);
      const [{ failure, model }] = await session.comparedFileViews(0, {}, false);
      assert.deepEqual([failure.code, model], ['not-comparable', undefined]);
    });

    it('estimates both models in one file', async () => {
      const both = lines.map((line, row) => [...line, swapped[row][1]]);
      const { models } = await compare([fileWith(withIds('y_true,pred_a,pred_b', both))], REQUEST);
      assertNear(models[0].f1, 320 / 440);
      assertNear(models[1].f1, 240 / 740);
    });

    it('still compares two files whose predictions explain the labels alike', async () => {
      const { comparisons } = await compare(filesOf(lines, lines.slice(0, -3)), REQUEST);
      assert.equal(comparisons[0].broken, 0);
    });
  });

  it('saves unlabelled rows from the stratum that needs them, and never replaces a sample', async () => {
    const [session, path] = [await sessionOf(fileOf(FLAGGED_FIRST)), folderWith()('next.csv')];
    assert.equal(await session.exportRowsToLabel(0, 50, path, {}), 50);
    const [header, ...lines] = readFileSync(path, 'utf8').trimEnd().split('\n');
    assert.equal(header, 'id,y_true,y_pred');
    assert.equal(new Set(lines.filter((line) => /^r\d+,,0$/.test(line))).size, 50);
    await assert.rejects(session.exportRowsToLabel(0, 50, path, {}), /never overwritten/);
  });

  it("gives Wilson's interval for one stratum, and allocates labels by size and spread", () => {
    for (const share of [0, 0.3, 1])
      stratifiedShare([{ size: 9, labels: 40, share }], 1000).interval.forEach((end, side) =>
        assertNear(end, wilson(share, 40)[side], 1e-7),
      );
    const stratum = { labels: 10, share: 0.5, available: 500 };
    assert.deepEqual(
      neymanAllocation(
        [
          { ...stratum, size: 300 },
          { ...stratum, size: 100 },
        ],
        100,
      ),
      [80, 20],
    );
  });

  it('computes both kappas', () => {
    const cells = [
      [0, 0, 2],
      [0, 2, 1],
      [1, 1, 1],
      [2, 1, 1],
      [2, 2, 1],
    ].map(([truth, predicted, count]) => ({ truth, predicted, count }));
    assertNear(kappaOf(cells), 0.5);
    assertNear(quadraticKappaOf(cells), 4 / 9);
  });
});
