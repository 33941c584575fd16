import assert from 'node:assert/strict';
import { countText, intervalText, metricText } from '../../src/shared/text';
import { eventually } from '../support/eventually';
import { csv, fileWith } from '../support/files';
import { patientsCsv, weeklyRows } from '../support/grouped';
import { seeded } from '../support/random';
import { resultOf } from '../support/results';
import { run } from '../support/runs';

describe('patients, folds and time', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const button = (name) => panel.getByRole('button', { name, exact: true });

  it('groups by default, never shows the narrow intervals, copies the clinical table, and aggregates', async () => {
    const content = patientsCsv(seeded(4), { groups: 80 });
    editor.write('patients.csv', content);
    const grouped = await resultOf(fileWith(content), { group: 'patient_id' });
    const recallInterval = panel.getByRole('group', { name: 'Recall' }).locator('.value span');
    await editor.evaluate('patients.csv');
    await button(`${countText(grouped.rows)} rows in 80 patients`).waitFor();
    await recallInterval.getByText(intervalText(grouped.models[0].intervals.recall)).waitFor();

    await panel.getByRole('tab', { name: 'More' }).click();
    await button('Clinical').click();
    await panel.getByLabel('Also by').selectOption('site');
    await panel.getByText('site: south').waitFor();
    await button('LaTeX').click();
    const { tp, fn, intervals } = grouped.models[0];
    await eventually(async () => {
      const copied = await page.evaluate('navigator.clipboard.readText()');
      assert.ok(
        copied.includes(`(${intervals.recall.map(metricText).join('--')}) [${tp}/${tp + fn}]`) &&
          copied.includes('site: north'),
        copied,
      );
    });

    const widths = await panel.locator('.figures').evaluateHandle((figures) => {
      const seen = [];
      new figures.ownerDocument.defaultView.MutationObserver(() =>
        seen.push(figures.children[1].querySelector('.value span')?.textContent),
      ).observe(figures, {
        subtree: true,
        characterData: true,
        childList: true,
      });
      return seen;
    });
    await editor.dragSlider(0.5, 0.45, 0.55);
    const seenIntervals = async () => (await widths.jsonValue()).filter(Boolean);
    await eventually(async () => assert.ok((await seenIntervals()).length > 0));
    const shown = (await seenIntervals()).map((text) => text.split('–').reduce((low, high) => high - low));
    // Along this drag, the widths are at most 0.11 without groups and at least 0.15 with them.
    assert.ok(
      shown.every((width) => width > 0.13),
      shown.join(),
    );

    await button('each patient by max').click();
    await button('80 patients by max score').waitFor();
  });

  it('pools the selected files, and shows their mean and deviation', async () => {
    for (const fold of [0, 1])
      editor.write(
        `fold${fold}.csv`,
        run(2, (rows) => rows.filter((_, row) => row % 2 === fold)),
      );
    await editor.clickInExplorer('fold0.csv');
    await editor.clickInExplorer('fold1.csv', { modifiers: ['Control'] });
    await editor.clickInExplorer('fold1.csv', { button: 'right' });
    await editor.menuItem(/Evaluate as one/);
    await button('400 rows').waitFor();
    await panel
      .getByRole('table', { name: 'Over the folds' })
      .getByText(/±\s0\.\d+/)
      .first()
      .waitFor();
    await panel.getByRole('img', { name: /The curves of 2 folds/ }).waitFor();
    editor.write(
      'fold1.csv',
      run(2, (rows) => rows.filter((_, row) => row % 4 === 1)),
    );
    await button('300 rows').waitFor();
    await button('Show this file alone').click();
    await button('200 rows').waitFor();
  });

  it('charts time, says since when recall is worse, narrows to a period, and costs each miss its amount', async () => {
    const rows = weeklyRows(seeded(1), (week) => (week < 18 ? 0.8 : 0.4));
    const content = csv(
      'created_at,amount,label,score',
      rows.map(({ date, truth, score }, row) => [date, row % 40, truth, score]),
    );
    editor.write('weeks.csv', content);
    await editor.evaluate('weeks.csv');
    await panel.getByRole('tab', { name: 'Slices' }).click();
    await panel.getByText(/Recall is clearly worse since the week of 2026-05-11/).waitFor();
    await panel.locator('.time-chart .period').last().click();
    await panel.locator('.narrowed', { hasText: '2026-05-18' }).waitFor();
    await button('150 rows').waitFor();
    await button('By month').click();
    await button('3,000 rows').waitFor();
    await eventually(async () => assert.equal(await panel.locator('.time-chart .period').count(), 5));

    await panel.getByLabel('Goal').selectOption({ label: 'The lowest cost' });
    await panel.getByLabel('Cost of a false negative by row').selectOption('amount');
    const { models } = await resultOf(fileWith(content), {}, { goal: 'cost=1:amount' });
    await panel.getByText(`The errors cost ${countText(models[0].goal.cost)} in all.`).waitFor();
  });
});
