import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { metricText } from '../../src/shared/text';
import { cutoffIn } from '../support/cli';
import { eventually } from '../support/eventually';
import { resultOf } from '../support/results';
import { run } from '../support/runs';

describe('from a sweep to production', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });

  it('picks the winner of 20 runs, ties its threshold to the code, and checks the same numbers', async () => {
    const button = (name) => panel.getByRole('button', { name, exact: true });
    const lens = (text) => page.locator('.codelens-decoration a', { hasText: text });
    const lensText = async (threshold) => {
      const [{ precision, recall }] = (await resultOf(editor.path('trials/run-13/predictions.csv'), {}, { threshold }))
        .models;
      return `precision ${precision.toFixed(2)} · recall ${recall.toFixed(2)} on run-13/predictions.csv`;
    };
    for (let index = 1; index <= 20; index++)
      editor.write(`trials/run-${index}/predictions.csv`, run(index === 13 ? 2.5 : 0.5 + index / 20));
    editor.write('serve.py', 'RETRIES = 3\nTHRESHOLD = 0.9  # review queue\n');
    editor.write('cutoff.json', '{ "files": { "trials/run-13/*.csv": { "min": { "recall": 0.8 } } } }');

    await page.locator('.monaco-list-row', { hasText: /AP .*run-13/ }).waitFor();
    await editor.rightClick(editor.explorerItem('trials'), 'Compare predictions');
    await panel
      .getByText(
        'run-13/predictions.csv has the best average precision of 20 runs. Of the others, 19 are clearly worse.',
      )
      .waitFor();
    assert.equal(await panel.locator('.top .compared').count(), 4);
    await button('Open the best').click();
    await panel.getByRole('heading', { name: 'run-13/predictions.csv', level: 1 }).waitFor();

    await panel.getByLabel('Goal').selectOption({ label: 'At least this recall' });
    await button('Link to code…').click();
    await editor.pick('THRESHOLD = 0.9');
    await lens(await lensText(0.9)).waitFor();
    await page.locator('.squiggly-warning').first().waitFor();
    assert.equal(await page.locator('.codelens-decoration').count(), 1);
    assert.equal(cutoffIn(editor.folder, 'check').status, 1);

    const threshold = await panel.getByRole('textbox', { name: 'Threshold' }).inputValue();
    await lens(`Use ${threshold} from the goal`).click();
    await lens(await lensText(Number(threshold))).waitFor();
    await eventually(() =>
      assert.equal(
        readFileSync(editor.path('serve.py'), 'utf8'),
        `RETRIES = 3\nTHRESHOLD = ${threshold}  # review queue\n`,
      ),
    );
    const { passed, checks } = JSON.parse(cutoffIn(editor.folder, 'check', '--json').stdout);
    assert.deepEqual([passed, checks[0].threshold], [true, Number(threshold)]);
    assert.equal(
      await panel.getByRole('group', { name: 'Recall' }).locator('strong').textContent(),
      metricText(checks[0].value),
    );

    await page.locator('.view-line', { hasText: 'RETRIES' }).click();
    await page.keyboard.press('Control+z');
    await lens(await lensText(0.9)).waitFor();
    const before = await lensText(0.9);
    editor.write('trials/run-13/predictions.csv', run(4));
    assert.notEqual(await lensText(0.9), before);
    await lens(await lensText(0.9)).waitFor();
    await editor.command('File: Save All');
    await page.locator('.tabs-container .tab.dirty').waitFor({ state: 'detached' });
  });

  it('links a line by a right-click, with no panel open', async () => {
    editor.write('serve.yaml', 'model:\n  cut: 0.25\n');
    await editor.clickInExplorer('serve.yaml');
    await editor.rightClick(page.locator('.view-line', { hasText: 'cut:' }), 'Link threshold to predictions');
    await page.locator('.quick-input-widget input').fill('run-2/');
    await editor.pick('trials/run-2/predictions.csv');
    await page.locator('.codelens-decoration a', { hasText: 'on run-2/predictions.csv' }).waitFor();
    assert.deepEqual(
      JSON.parse(readFileSync(editor.path('cutoff.json'), 'utf8')).files['trials/run-2/predictions.csv'],
      {
        thresholdFrom: { file: 'serve.yaml', name: 'model.cut' },
      },
    );
  });
});
