import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csv, FIXTURES } from '../support/files';

describe('folders and files with unusual names', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const heading = (name) => panel.getByRole('heading', { name, level: 1 }).waitFor();
  const run = (misses) =>
    csv(
      'label,score',
      Array.from({ length: 40 }, (_, row) => [row % 2, row % 2 && row >= 2 * misses ? 0.9 : 0.1]),
    );

  it('opens a Feather file, and a run that ends in .res', async () => {
    editor.write('saved.feather', readFileSync(join(FIXTURES, 'arrow', 'pandas.feather')));
    await editor.evaluate('saved.feather');
    await panel.getByText('120 rows').first().waitFor();
    editor.write('BM25.res', '1 Q0 a 1 2.5 t\n1 Q0 b 2 1.5 t\n');
    await editor.evaluate('BM25.res');
    await panel.getByRole('button', { name: 'Choose a labels file' }).waitFor();
  });

  it('opens the only prediction file in a folder', async () => {
    editor.write('attempt/config.json', '{"rate": 0.1}');
    editor.write('attempt/files/held-out.csv', run(10));
    await editor.rightClick(editor.explorerItem('attempt'), 'Evaluate predictions');
    await heading('held-out.csv');
    await editor.shows('1.000', '0.500');
  });

  it('offers the runs of a sweep, whatever its folder is called', async () => {
    for (const trial of [1, 2, 3]) editor.write(`hpo/trial-${trial}/val.csv`, run(trial));
    await editor.rightClick(editor.explorerItem('hpo'), 'Evaluate predictions');
    await editor.pick('Compare all 3 runs');
    await panel.getByRole('row', { name: /Show trial-3/ }).waitFor();
  });

  it('finds the predictions of an Ultralytics run, and offers the labels of the data set beside it', async () => {
    cpSync(join(FIXTURES, 'ultralytics'), editor.path('detector'), { recursive: true });
    for (const folder of ['detector', 'runs']) await editor.clickInExplorer(folder);
    await editor.rightClick(editor.explorerItem('val'), 'Evaluate predictions');
    await panel.getByRole('button', { name: 'Choose a labels file' }).click();
    await page.locator('.quick-input-list .focused', { hasText: 'yard' }).click();
    await editor.shows('1.000', '1.000');
    await editor.clickInExplorer('detector');
  });

  it('lets the command choose a folder', async () => {
    editor.write('shards/part-0.csv', run(0));
    editor.write('shards/part-1.csv', run(10));
    await editor.closeAll();
    await editor.command('Cutoff: Evaluate predictions');
    await editor.pick('A folder');
    await editor.browseTo('shards/');
    await editor.shows('1.000', '0.750');
  });
});
