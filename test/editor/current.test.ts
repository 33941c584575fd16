import assert from 'node:assert/strict';
import { appendFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { metricText } from '../../src/shared/text';
import { eventually } from '../support/eventually';
import { example, fileWith, folderWith } from '../support/files';
import { resultOf } from '../support/results';
import { run } from '../support/runs';
const SPAM = example('spam.csv');
const f1Text = async (content) => metricText((await resultOf(fileWith(content))).models[0].f1);

describe('what is on show is current, or marked', () => {
  let editor, panel, page;
  // These tests need to know every file that the status bar and the Predictions view could show.
  before(async function () {
    this.timeout(180_000);
    ({ panel, page } = editor = await this.editor.newWindow());
    await editor.watcherStarted();
  });
  afterEach(() => editor.closeAll());
  after(() => editor?.stop());
  const listed = (text) =>
    page.locator('[id="workbench.view.explorer"] .monaco-list-row', { hasText: /AP / }).filter({ hasText: text });

  it('has no status until there is something to show', () => editor.statusIs(undefined));

  it('marks a slow writer, and then gives the arrow against the real previous save', async () => {
    const [good, bad] = [run(5), run(2)];
    editor.write('slow/preds.csv', good);
    await listed('slow/preds.csv').click();
    await panel.getByRole('slider').waitFor();
    await editor.closeAll();
    await editor.statusIs(`F1 ${await f1Text(good)}`);
    editor.write('slow/preds.csv', bad.slice(0, 2001));
    await eventually(async () => assert.match(await editor.statusBar.textContent(), /F1 [\d.]+ \(\d+ of 400 rows\)/));
    appendFileSync(editor.path('slow/preds.csv'), bad.slice(2001));
    const [before, after] = await Promise.all(
      [good, bad].map(async (text) => (await resultOf(fileWith(text))).models[0].f1),
    );
    await editor.statusIs(`F1 ${metricText(after)} ▼${metricText(before - after)}`);
    rmSync(editor.path('slow'), { recursive: true });
    await editor.statusIs('');
  });

  it("never shows another file's F1 in place of one that has gone", async () => {
    for (const [name, skill] of Object.entries({ z: 1, x: 2, y: 3 })) {
      editor.write(`moving/${name}_preds.csv`, run(skill));
      await editor.statusIs(`F1 ${await f1Text(run(skill))}`);
    }
    rmSync(editor.path('moving/x_preds.csv'));
    await page.getByRole('treeitem', { name: /^moving\/x_preds/ }).waitFor({ state: 'detached' });
    renameSync(editor.path('moving'), editor.path('kept'));
    await page.getByRole('treeitem', { name: /^kept\/z_preds/ }).waitFor();
    await editor.statusIs(`F1 ${await f1Text(run(3))}`);
    rmSync(editor.path('kept/y_preds.csv'));
    await editor.statusIs('');
    rmSync(editor.path('kept'), { recursive: true });
  });

  it('lists a file in capitals, and drops it when its folder is renamed or deleted', async () => {
    editor.write('first/PREDS.CSV', run(1.5));
    await listed('first/PREDS.CSV').waitFor();
    renameSync(editor.path('first'), editor.path('second'));
    await listed('second/PREDS.CSV').waitFor();
    await listed('first/PREDS.CSV').waitFor({ state: 'detached' });
    rmSync(editor.path('second'), { recursive: true });
    await listed('second/PREDS.CSV').waitFor({ state: 'detached' });
    assert.doesNotMatch((await editor.statusBar.allTextContents()).join(), /stale/);
  });

  it('follows a file under a linked folder, and a folder of parts, with no panel open', async () => {
    const outside = folderWith({ 'part-0.csv': run(1) });
    symlinkSync(outside(), editor.path('out'));
    await editor.evaluate('out');
    await editor.closeAll();
    writeFileSync(outside('part-0.csv'), run(4));
    await editor.statusIs(`F1 ${await f1Text(run(4))}`);
  });

  it('tells runs of one name apart, and marks a compared run that is deleted', async () => {
    for (const [name, skill] of [
      ['ra', 1],
      ['rb', 3],
    ])
      editor.write(`${name}/eval/scores.csv`, run(skill));
    await listed('ra/…/scores.csv').click();
    await page.getByRole('tab', { name: 'Cutoff: ra/…/scores.csv' }).waitFor();
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await panel.getByRole('button', { name: 'Add a file…' }).click();
    await editor.pick('Browse…');
    await editor.browseTo('rb/eval/scores.csv');
    await panel.getByText('ra/…/scores.csv against rb/…/scores.csv: worse').waitFor();
    rmSync(editor.path('rb'), { recursive: true });
    await panel.getByRole('alert').getByText('does not exist').waitFor();
  });

  it('fills the status bar after a reload with the panel in the background', async () => {
    editor.write('behind.csv', SPAM);
    await editor.evaluate('behind.csv');
    await editor.shows('0.500');
    await editor.clickInExplorer('README.md', { clickCount: 2 });
    await page.getByRole('tab', { name: 'README.md' }).waitFor();
    await editor.reload();
    await editor.statusIs('F1 0.545');
  });
});
