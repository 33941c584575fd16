import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { twoTruths } from '../support/questions';
import { binaryRows, coin, ROWS, score, table, truth } from '../support/reading';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

describe('a question in the panel', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const answer = (name) => panel.getByRole('alert').getByRole('button', { name });
  const picker = () => panel.getByRole('region', { name: 'How the file is read' });
  const offeredF1 = async (name) => /F1 (\d\.\d{3})/.exec(await answer(name).textContent())[1];

  it('is answered in one click, which gives the number on offer and is remembered', async () => {
    const churn = (rows) => table({ gold_member: coin, churned: truth, score }, rows);
    editor.write('churn.csv', churn(ROWS));
    await editor.evaluate('churn.csv');
    const f1 = await offeredF1('"churned"');
    assert.notEqual(await offeredF1('"gold_member"'), f1);
    assert.equal(await picker().count(), 0);
    await editor.statusIs(undefined);

    await answer('"churned"').click();
    await editor.statusIs(`F1 ${f1}`);
    await panel.getByRole('slider').waitFor();
    assert.equal(await picker().or(panel.getByRole('alert')).count(), 0);
    editor.write('churn.csv', churn(binaryRows(150)));
    await panel.getByRole('button', { name: '150 rows' }).waitFor();
  });

  it('takes the last number off the status bar, and closes the picker with the answer', async () => {
    editor.write('grown.csv', table({ label: truth, score }));
    await editor.evaluate('grown.csv');
    await editor.statusBar.waitFor();
    editor.write('grown.csv', twoTruths());
    await panel.getByRole('button', { name: 'Choose the truth' }).click();
    await picker().waitFor();
    await editor.statusIs(undefined);
    await answer('"first"').click();
    await editor.statusBar.waitFor();
    assert.equal(await picker().count(), 0);
  });

  it('fits 320 px in every kind of theme, shows markup as text, and is answered by keyboard', async function () {
    this.timeout(120_000);
    const size = page.viewportSize();
    editor.write('narrow.csv', twoTruths(ROWS, [`<b>${'long'.repeat(12)}</b>`, 'second']));
    await editor.evaluate('narrow.csv');
    await answer('<b>long').waitFor();
    assert.equal(await panel.locator('b').count(), 0);
    const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
    await frame.evaluate(AXE);
    await editor.panelWidth(320);
    try {
      assert.ok(await frame.evaluate('document.documentElement.scrollWidth <= document.documentElement.clientWidth'));
      for (const [theme, kind] of [
        ['Light Modern', 'light'],
        ['Dark High Contrast', 'high-contrast'],
        ['Light High Contrast', 'high-contrast-light'],
        ['Dark Modern', 'dark'],
      ]) {
        await editor.theme(theme);
        await panel.locator(`body[data-vscode-theme-kind=vscode-${kind}]`).waitFor();
        const { violations } = await frame.evaluate('axe.run("main", { resultTypes: ["violations"] })');
        assert.deepEqual(
          violations.map(({ id }) => id),
          [],
          theme,
        );
      }
    } finally {
      await page.setViewportSize(size);
    }
    await panel.getByRole('heading', { level: 1 }).click();
    await eventually(async () => {
      await page.keyboard.press('Tab');
      assert.equal(await answer('"second"').and(panel.locator(':focus')).count(), 1);
    });
    await page.keyboard.press('Enter');
    await panel.getByRole('button', { name: 'second = 1' }).waitFor();
  });
});
