import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { csv, example } from '../support/files';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

describe('fitting the editor', function () {
  this.timeout(120_000);
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });

  /** Runs a check on each tab of each example, and on the picker. */
  async function everywhere(
    check,
    names = ['eights.csv', 'digits.csv', 'search.jsonl', 'entities.conll', 'An object detector'],
  ) {
    for (const name of names) {
      if (name.includes('.')) await editor.evaluate(name);
      else await editor.command('Cutoff: Open an example').then(() => editor.pick(name));
      await panel.getByRole('tab').first().waitFor();
      const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
      for (const tab of await panel.getByRole('tab').all()) {
        await tab.click();
        await eventually(async () =>
          assert.equal(await panel.locator('[aria-busy=true]').or(panel.getByText('Reading the column')).count(), 0),
        );
        await check(frame, `${name}, ${await tab.textContent()}`);
      }
      await panel.locator('.reading button').first().click();
      await check(frame, `${name}, the picker`);
      await editor.closeAll();
    }
  }

  for (const theme of ['Light Modern', 'Dark High Contrast', 'Light High Contrast', 'Dark Modern']) {
    it(`has no serious accessibility violation on any tab in ${theme}`, async () => {
      await editor.theme(theme);
      const found = [];
      const check = async (frame, where) => {
        await frame.evaluate(`if (!window.axe) { ${AXE} }`);
        const { violations } = await frame.evaluate('axe.run({ resultTypes: ["violations"] })');
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        found.push(
          ...serious.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].target} (${nodes[0].any[0]?.message})`),
        );
      };
      await everywhere(check, theme.includes('Contrast') ? ['eights.csv', 'digits.csv'] : undefined);
      assert.deepEqual(found, []);
    });
  }

  it('overflows nowhere, and cuts off no number, at 320 px', async () => {
    const size = page.viewportSize();
    await editor.evaluate('spam.csv');
    await editor.panelWidth(320);
    await editor.closeAll();
    try {
      await everywhere(async (frame, where) => {
        const [needed, given] = await frame.evaluate(
          '[document.documentElement.scrollWidth, document.documentElement.clientWidth]',
        );
        assert.ok(needed <= given && given <= 320, `${where} needs ${needed} px of ${given}`);
        const cutOff = await frame
          .locator('.scroll:has(.numbers), .matrix button span')
          .evaluateAll((all) => all.filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.textContent));
        assert.deepEqual(cutOff, [], where);
      });
    } finally {
      await page.setViewportSize(size);
    }
  });

  it('tells the long names of runs apart at 320 px', async () => {
    const settings = ['lr0.001-bs32-wd0.01-seed3', 'lr0.001-bs32-wd0.01-seed4', 'lr0.0003-bs64-wd0.01-seed3'];
    for (const [run, setting] of settings.entries()) {
      const rows = Array.from({ length: 200 }, (_, row) => [row % 2, ((row * (7 + run)) % 60) / 100 + (row % 2) * 0.3]);
      editor.write(`sweeps/2026-${setting}/val_predictions.csv`, csv('label,score', rows));
    }
    const size = page.viewportSize();
    await editor.rightClick(editor.explorerItem('sweeps'), 'Evaluate predictions');
    await editor.pick('Compare all 3 runs');
    await panel.getByRole('button', { name: 'Open the best' }).or(panel.getByText('is best')).first().waitFor();
    await editor.panelWidth(320);
    try {
      const expected = ['lr0.0003-bs64…seed3', 'lr0.001-bs32…seed3', 'lr0.001-bs32…seed4'];
      for (const name of ['Runs', 'Models']) {
        const names = panel.getByRole('table', { name }).locator('.run-name');
        await eventually(async () => assert.deepEqual((await names.allTextContents()).sort(), expected));
      }
      const legend = (await panel.locator('.caption .compared').allTextContents()).map((text) => text.trim());
      assert.equal(legend.filter((name) => expected.includes(name)).length, 2);
      const cutOff = await panel
        .locator('h1, .compared, .scroll, td:has(.run-name), td button')
        .evaluateAll((all) =>
          all.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent),
        );
      assert.deepEqual(cutOff, []);
    } finally {
      await page.setViewportSize(size);
    }
  });

  it('does the whole job by keyboard', async () => {
    editor.write('keyboard.csv', example('spam.csv'));
    await editor.clickInExplorer('keyboard.csv', { clickCount: 2 });
    await page.locator('.view-lines', { hasText: 'subject' }).waitFor();
    await page.keyboard.press('F1');
    await page.keyboard.type('Cutoff: Evaluate predictions');
    await page.locator('.quick-input-list .focused', { hasText: 'Evaluate predictions' }).waitFor();
    await page.keyboard.press('Enter');
    await editor.shows('0.500');
    const tabTo = (target) =>
      eventually(async () => {
        await page.keyboard.press('Tab');
        assert.equal(await target.and(panel.locator(':focus')).count(), 1);
      });
    await tabTo(panel.getByRole('slider'));
    await page.keyboard.press('ArrowRight');
    await editor.shows('0.600', '0.600');
    await tabTo(panel.getByRole('button', { name: '2 false negatives' }));
    await page.keyboard.press('Enter');
    await tabTo(panel.getByRole('button', { name: 'Show the whole of row 4' }));
    await page.keyboard.press('Enter');
    await page.locator('.statusbar-item', { hasText: 'Ln 5, Col 1' }).waitFor();
  });
});
