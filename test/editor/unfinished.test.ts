import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { metricText } from '../../src/shared/text';
import { eventually } from '../support/eventually';
import { csv, fileWith } from '../support/files';
import { resultOf } from '../support/results';
import { run, runRows } from '../support/runs';

const rowsOf = (skill, count) => csv('id,label,score', runRows(skill, count));
const f1Of = async (content, options = {}) => (await resultOf(fileWith(content), {}, options)).models[0].f1;
const statusOf = async (content, options = {}) => `F1 ${metricText(await f1Of(content, options))}`;

describe('files and sweeps that grow', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const button = (name) => panel.getByRole('button', { name, exact: true });

  it('marks a growing file, and a short one until the user says that it is complete', async () => {
    editor.write('epoch.csv', rowsOf(1, 1000));
    await editor.evaluate('epoch.csv');
    await editor.statusIs(await statusOf(rowsOf(1, 1000)));
    appendFileSync(editor.path('epoch.csv'), rowsOf(1, 4000).slice(rowsOf(1, 1000).length));
    await editor.statusIs(`${await statusOf(rowsOf(1, 4000))} (being written)`);

    editor.write('epoch.csv', rowsOf(3, 2000));
    const status = await statusOf(rowsOf(3, 2000));
    await editor.statusIs(`${status} (2,000 of 4,000 rows)`);
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await panel.getByText('There is no verdict').waitFor();
    await editor.exportItem('Export report');
    await editor.pick('Numbers and charts only');
    assert.match(String(await editor.saveAs('report.html')), /only 2,000 of 4,000 rows/);
    await editor.exportItem('Copy as Markdown');
    await eventually(async () =>
      assert.match(await page.evaluate('navigator.clipboard.readText()'), /; 2,000 of 4,000 rows\n/),
    );

    await editor.reload();
    await editor.statusIs(`${status} (2,000 of 4,000 rows)`);
    await button('Mark as complete').click();
    await editor.statusIs(status);
    editor.write('epoch.csv', rowsOf(4, 2000));
    const [before, after] = [await f1Of(rowsOf(3, 2000)), await f1Of(rowsOf(4, 2000))];
    await editor.statusIs(`F1 ${metricText(after)} ▲${metricText(after - before)}`);
  });

  it("adds new runs to a sweep, and opens a run at the leaderboard's goal without losing its threshold", async () => {
    const runsAre = (...names) =>
      eventually(async () => {
        const shown = await panel.getByRole('table', { name: 'Runs' }).locator('.run button').allTextContents();
        assert.deepEqual(
          shown,
          names.map((name) => `${name}/val.csv`),
        );
      });
    const openB = () => page.getByRole('tab', { name: 'Cutoff: b/val.csv' }).waitFor();
    for (const [name, skill] of Object.entries({ a: 2, b: 3, c: 1 }))
      editor.write(`tuning/${name}/val.csv`, run(skill));
    await editor.rightClick(editor.explorerItem('tuning'), 'Evaluate predictions');
    await editor.pick('b/val.csv');
    await editor.typeThreshold('0.3');
    const atThreshold = await statusOf(run(3), { threshold: 0.3 });
    await editor.statusIs(atThreshold);
    await editor.closeAll();

    await editor.rightClick(editor.explorerItem('tuning'), 'Compare predictions');
    await runsAre('b', 'a', 'c');
    await button('Remove c/val.csv').click();
    editor.write('tuning/d/val.csv', run(2.5));
    await runsAre('b', 'd', 'a');
    await panel.getByRole('combobox', { name: 'Goal' }).selectOption({ label: 'The best F1' });
    await panel.getByText('At the goal').waitFor();
    await editor.reload();
    editor.write('tuning/e/val.csv', run(1.5));
    await runsAre('b', 'd', 'a', 'e');

    await button('Open the best').click();
    await openB();
    await editor.statusIs(await statusOf(run(3), { goal: 'f1' }));
    await runsAre('b', 'd', 'a', 'e');
    await button('Go back to mine').waitFor();
    await editor.closeAll();
    await editor.statusIs(atThreshold);
  });
});
