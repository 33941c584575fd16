import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { cutoff } from '../support/cli';
import { eventually } from '../support/eventually';
import { csv, example } from '../support/files';
import { commit } from '../support/git';
import { run, runRows } from '../support/runs';

describe('comparing in the editor', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const verdict = (name) => panel.getByRole('heading', { name }).waitFor();
  const listed = async () =>
    (await panel.getByRole('table', { name: 'Models' }).locator('td:first-child').allTextContents()).map((text) =>
      text.trim(),
    );

  it('judges the three models of a file, sorts them, and opens a fixed row at its line', async () => {
    editor.write('three.csv', example('eights.csv'));
    await editor.evaluate('three.csv');
    await panel.getByRole('button', { name: 'boosting' }).click();
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await verdict('boosting against logistic: too close to call.');
    await verdict('boosting against tree: better.');
    await panel.getByRole('button', { name: 'AP', exact: true }).click();
    assert.deepEqual(await listed(), ['boosting', 'logistic', 'tree']);

    await panel.getByRole('button', { name: '23 rows are fixed' }).click();
    const first = panel.getByRole('region', { name: 'Fixed rows' }).locator('tbody button.link').first();
    const line = Number(await first.textContent());
    const [, , , truth, logistic, , boosting] = example('eights.csv').split('\n')[line - 1].split(',').map(Number);
    assert.deepEqual([logistic >= 0.5, boosting >= 0.5], [!truth, Boolean(truth)]);
    await first.click();
    await page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
  });

  it('compares a multiple selection, and follows the other file too', async () => {
    editor.write('a-old.csv', run(1));
    editor.write(
      'a-new.csv',
      run(3, (rows) => rows.reverse()),
    );
    await editor.clickInExplorer('a-old.csv');
    await editor.clickInExplorer('a-new.csv', { modifiers: ['Control'] });
    await editor.clickInExplorer('a-new.csv', { button: 'right' });
    await editor.menuItem('Compare predictions');
    await verdict('a-new.csv against a-old.csv: better.');
    editor.write('a-old.csv', run(6));
    await verdict('a-new.csv against a-old.csv: worse.');
    await panel.getByRole('button', { name: 'Remove a-old.csv' }).click();
    await panel.getByText('When this file is next written').waitFor();
  });

  it('ranks runs at their goal, and sets aside a short one even if it is on show', async () => {
    const goal = { goal: 'precision=0.9' };
    editor.write('runs/cutoff.json', JSON.stringify({ files: { 'a-crashed.csv': goal } }));
    editor.write(
      'runs/a-crashed.csv',
      run(6, (rows) => rows.slice(0, 40)),
    );
    editor.write('runs/b-weak.csv', run(1.5));
    editor.write('runs/c-strong.csv', run(3));
    editor.write(
      'runs/d-flat.csv',
      run(1, (rows) => rows.map(([id, label], row) => [id, label, row % 2 ? 0.4 : 0.6])),
    );
    try {
      await editor.rightClick(editor.explorerItem('runs'), 'Compare predictions');
      await panel.getByText('At the goal, c-strong.csv has the best recall of 3 runs.').waitFor();
      const cells = (place) =>
        panel.getByRole('table', { name: 'Runs' }).locator(`td:${place}-child`).allTextContents();
      assert.deepEqual(await cells('last'), ['best', 'worse', 'worse', 'set aside']);
      assert.deepEqual(await panel.locator('.run-note').allTextContents(), ['goal not reached', '40 of 400 rows']);
    } finally {
      rmSync(editor.path('runs'), { recursive: true });
    }
  });

  it('draws the previous save in the chart, and shows the change in the status bar', async () => {
    editor.write('again-and-again.csv', run(1));
    await editor.evaluate('again-and-again.csv');
    await panel.getByText('watching').waitFor();
    const before = Number(await panel.locator('.figure strong').last().textContent());
    editor.write('again-and-again.csv', run(3));
    await panel.locator('.compared', { hasText: 'previous save' }).waitFor();
    const [, f1, change] = await eventually(async () =>
      /F1 (\S+) ▲(\S+)/.exec(await editor.statusBar.textContent()).map(Number),
    );
    assert.ok(Math.abs(f1 - change - before) < 0.0011);
    await eventually(async () => {
      await page.mouse.move(0, 0);
      await editor.statusBar.hover();
      await page.locator('.monaco-hover', { hasText: 'Against the previous save: better.' }).waitFor({ timeout: 2500 });
    });
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await verdict('The last 2 saves');
  });

  it('compares with git HEAD, and says when a file is not tracked', async () => {
    editor.write('tracked.csv', run(3));
    editor.write('untracked.csv', run(1));
    commit(editor.folder, 'tracked.csv');
    editor.write('tracked.csv', run(1));
    try {
      for (const [name, said] of [
        ['tracked.csv', 'tracked.csv against git HEAD: worse.'],
        ['untracked.csv', 'is not tracked by git'],
      ]) {
        await editor.evaluate(name);
        await panel.getByRole('tab', { name: 'Compare' }).click();
        await panel.getByRole('button', { name: 'Git HEAD' }).click();
        await panel.getByText(said).waitFor();
        await editor.closeAll();
      }
    } finally {
      rmSync(editor.path('.git'), { recursive: true });
    }
  });

  it("lists the workspace's prediction files, live and in order", async () => {
    const names = async () =>
      (
        await page
          .getByRole('treeitem', { name: /^sweep/ })
          .evaluateAll((items) => items.map(({ ariaLabel }) => ariaLabel))
      ).flatMap((label) => /(\w)_pred.csv: F1/.exec(label)?.[1] ?? []);
    for (const [name, skill] of [
      ['a', 8],
      ['b', 20],
    ])
      editor.write(
        `sweep/${name}_pred.csv`,
        run(skill, ([first, ...rest]) =>
          name === 'a' ? [[first[0], 1 - first[1], first[2]], ...rest] : [first, ...rest],
        ),
      );
    await eventually(async () => assert.deepEqual(await names(), ['b', 'a']));
    rmSync(editor.path('sweep/b_pred.csv'));
    await eventually(async () => assert.deepEqual(await names(), ['a']));
  });

  it('exports a report that works from disk with the network off, with markup shown as text', async () => {
    const [positive, negative] = ['<b>x</b>', '</script><img src=x>'];
    editor.write(
      'markup.csv',
      csv(
        'note,label,score',
        runRows(3, 100).map(([id, truth, score]) => [`private-${id}`, truth ? positive : negative, score]),
      ),
    );
    await editor.evaluate('markup.csv');
    await panel.getByRole('tab', { name: 'More' }).click();
    await editor.exportItem('Export report');
    await editor.pick('Numbers and charts only');
    assert.ok(!String(await editor.saveAs('report.html')).includes('private-'));

    const offline = await editor.browser.newContext({ offline: true });
    const report = await offline.newPage();
    const noise = [];
    report.on('request', (request) => request.url().startsWith('file:') || noise.push(request.url()));
    report.on('console', (message) => noise.push(message.text()));
    report.on('pageerror', (error) => noise.push(error.message));
    await report.goto(pathToFileURL(editor.path('report.html')).href);
    const { width } = await report.getByRole('slider').boundingBox();
    await report.getByRole('slider').click({ position: { x: width * 0.8, y: 60 } });
    await report.keyboard.press('ArrowLeft');
    await eventually(async () => {
      const threshold = Number(await report.getByRole('textbox', { name: 'Threshold' }).inputValue());
      const flagged = runRows(3, 100).filter(([, , score]) => score >= threshold);
      assert.ok(threshold > 0.7 && threshold < 0.8);
      assert.equal(
        await report.locator('.meaning').first().textContent(),
        `${flagged.filter(([, truth]) => truth).length} of ${flagged.length} flagged are ${positive}`,
      );
    });
    assert.deepEqual(await report.locator('.matrix .side').allTextContents(), [positive, negative]);
    assert.deepEqual([await report.locator('b, img').count(), noise], [0, []]);
    await offline.close();
  });

  it('says in a report that its rows are not all, and writes a percentage without rounding noise', async () => {
    const path = editor.path('few-rows.html');
    cutoff('report', 'eights.csv', '--rows', '2', '--prevalence', '0.07', '-o', path);
    const report = await editor.browser.newPage();
    await report.goto(pathToFileURL(path).href);
    await report.getByText('only the most confident rows').waitFor();
    assert.equal(await report.locator('.rows tbody tr').count(), 2);
    await report.getByRole('tab', { name: 'More' }).click();
    await report.getByText('Precision if 7% were positive').waitFor();
    await report.close();
  });
});
