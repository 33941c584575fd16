import assert from 'node:assert/strict';

describe('rankings and spans', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const statusHas = (text) => page.locator('.statusbar-item', { hasText: text }).waitFor();

  it('opens the search example, moves k, and reads a failed query', async () => {
    await editor.evaluate('search.jsonl');
    await editor.shows('0.142', '0.958', '0.770');
    await statusHas('nDCG@10 0.770');
    await panel.getByRole('cell', { name: 'undo a deletion' }).click();
    await panel.getByRole('listitem').filter({ hasText: 'restore-file' }).getByText('missed').waitFor();
    await editor.dragSlider(0.6, 0.2);
    await editor.shows('0.389', '0.778', '0.702');
    await statusHas('nDCG@3 0.702');
  });

  it('offers the qrels beside a run that has no ending, and compares it with its previous save', async () => {
    const run = (scores) =>
      [1, 2].map((query) => `${query} Q0 a 1 ${scores[0]} t\n${query} Q0 b 2 ${scores[1]} t\n`).join('');
    editor.write('run.bm25', run([2.5, 1.5]));
    editor.write('qrels', '1 0 a 1\n2 0 a 1\n');
    await editor.evaluate('run.bm25');
    await panel.getByRole('button', { name: 'Choose a labels file' }).click();
    await page.locator('.quick-input-list .focused', { hasText: 'qrels' }).click();
    await statusHas('nDCG@10 1.000');
    await panel.getByText('watching').waitFor();
    editor.write('run.bm25', run([1.5, 2.5]));
    await statusHas('nDCG@10 0.631 ▼0.369');
  });

  it('opens the tagger example, moves the slider, reads a wrong span, and opens a type', async () => {
    await editor.evaluate('entities.conll');
    await editor.shows('0.784', '0.816', '0.800');
    await editor.dragSlider(0.2, 0.56);
    await editor.shows('0.851', '0.816', '0.833');
    await panel.getByRole('button', { name: '2 wrong type' }).click();
    await panel.locator('tr.clickable', { hasText: 'Valencia' }).click();
    await panel.getByText('LOC "Valencia": wrong type').waitFor();
    assert.deepEqual(await panel.locator('.whole .span.wrong').allTextContents(), ['Valencia ORG', 'Valencia LOC']);

    await panel.getByRole('tab', { name: 'Types' }).click();
    await panel.getByRole('button', { name: 'LOC', exact: true }).click();
    await editor.shows('0.850', '1.000');
    await editor.typeThreshold('0.8');
    await editor.shows('1.000', '1.000');
    await panel.getByRole('button', { name: 'All types' }).click();
    await panel.getByText('"LOC" has its own threshold').waitFor();
    await editor.shows('0.909', '0.816');
  });
});
