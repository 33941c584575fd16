import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';

describe('the walkthrough, at 1400 by 900 pixels, in an editor that has never shown one', () => {
  let editor, size;
  before(async function () {
    editor = this.editor;
    size = editor.page.viewportSize();
    await editor.page.setViewportSize({ width: 1400, height: 900 });
  });
  after(() => editor.page.setViewportSize(size));

  it('opens on the first request', async () => {
    await editor.command('Cutoff: Learn precision and recall');
    await editor.page.getByText('Four small examples').waitFor();
  });

  it('keeps a lesson readable beside its example, which opens as described whatever was pinned', async () => {
    const { page, panel } = editor;
    await editor.command('Cutoff: Learn precision and recall');
    const open = () => page.locator('.getting-started-step.expanded').getByText('Open the spam filter').click();
    await open();
    await editor.shows('0.500', '0.600');
    assert.ok(await page.getByText('it catches all spam, and some real mail').isVisible());
    await editor.typeThreshold('0.9');
    await panel.getByRole('button', { name: 'Pin', exact: true }).click();
    await panel.getByText('pinned in cutoff.json').waitFor();
    await open();
    await editor.shows('0.500', '0.600');
  });
});

describe('the walkthrough, with no workspace', () => {
  let editor, panel, page;
  before(async function () {
    ({ panel, page } = editor = await this.editor.newWindow({ query: 'ew=true' }));
  });
  after(() => editor?.stop());

  it('opens the real panel from each step, and ticks only that step', async () => {
    await editor.command('Cutoff: Learn precision and recall');
    const steps = [
      ['What precision and recall mean', 'Open the spam filter', '3 of 6 flagged are spam'],
      ['Why accuracy misleads', 'Open the screening model', 'An accuracy of 0.990 is no better'],
      ['Precision at k', 'Open the reviews', 'the share of the top 3 rows'],
      ['Choose among three models', 'Open the three models', 'logistic against tree: better.'],
    ];
    for (const [index, [step, button, shown]] of steps.entries()) {
      await page.locator('.getting-started-step').getByRole('heading', { name: step }).click();
      await page.locator('.getting-started-step.expanded').getByText(button).click();
      await eventually(() => panel.getByText(shown).waitFor({ timeout: 1000 }));
      await eventually(async () =>
        assert.equal(await page.locator('.getting-started-step .codicon.complete').count(), index + 1),
      );
    }
  });
});
