import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { cutoff } from '../support/cli';
import { eventually } from '../support/eventually';
import { csv, example } from '../support/files';

describe('choosing a threshold in the editor', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  afterEach(() => rmSync(editor.path('cutoff.json'), { force: true }));
  const thresholdIs = (text) =>
    eventually(async () => assert.equal(await panel.getByRole('textbox', { name: 'Threshold' }).inputValue(), text));
  const chooseGoal = (label) => panel.getByRole('combobox', { name: 'Goal' }).selectOption({ label });
  const onCommandLine = (name) => JSON.parse(cutoff('evaluate', editor.path(name), '--json').stdout).models[0];
  const pin = async () => {
    await panel.getByRole('button', { name: 'Pin', exact: true }).click();
    await panel.getByRole('button', { name: 'Pinned' }).waitFor();
  };

  it('keeps a goal in force as the file changes, and says what is reachable when it is not', async () => {
    editor.write('goal.csv', example('spam.csv'));
    await editor.evaluate('goal.csv');
    await chooseGoal('At least this precision');
    await panel.getByRole('textbox', { name: 'Least precision' }).fill('0.6');
    await page.keyboard.press('Enter');
    await editor.shows('0.600', '0.600');
    await panel.getByText(/On new data, expect about|new data may well miss it/).waitFor();

    editor.write('goal.csv', example('spam.csv').replace('ham,0.84', 'ham,0.04'));
    await editor.shows('0.625', '1.000');
    editor.write(
      'goal.csv',
      csv('label,score', [
        ['ham', 0.9],
        ['spam', 0.8],
        ['ham', 0.1],
      ]),
    );
    await panel.getByText('out of reach: the best reachable is 0.5').waitFor();
  });

  it('lets a goal win over a move of the slider that the engine has not answered', async () => {
    editor.write('hasty.csv', example('spam.csv'));
    await editor.evaluate('hasty.csv');
    await thresholdIs('0.5');
    await panel.getByRole('slider').evaluate((slider) => {
      slider.dispatchEvent(new KeyboardEvent('keydown', { key: 'End' }));
      const menu = document.querySelector<HTMLSelectElement>('.goal-menu');
      menu.selectedIndex = [...menu.options].findIndex(({ text }) => text === 'At least this recall');
      menu.dispatchEvent(new Event('change'));
    });
    await thresholdIs('0.3');
  });

  it('pins a threshold, and then a goal, which the command line then uses', async () => {
    editor.write('pinned.csv', example('spam.csv'));
    await editor.evaluate('pinned.csv');
    await editor.typeThreshold('0.65');
    await editor.shows('0.500', '0.400');
    await pin();
    await thresholdIs('0.65');
    assert.equal(onCommandLine('pinned.csv').threshold, 0.65);

    await chooseGoal('At least this recall');
    await thresholdIs('0.3');
    await pin();
    const { threshold, goal } = onCommandLine('pinned.csv');
    assert.deepEqual([threshold, goal.text], [0.3, 'recall=0.9']);
  });

  it('lists slices, the worst first, and narrows the panel to one', async () => {
    editor.write('sliced.csv', example('eights.csv'));
    await editor.evaluate('sliced.csv');
    await panel.getByRole('tab', { name: 'Slices' }).click();
    await panel.getByRole('combobox', { name: 'Slice by' }).selectOption('ink');
    const slices = panel.getByRole('table', { name: 'Slices' }).locator('td:first-child button');
    await eventually(async () => assert.deepEqual(await slices.allTextContents(), ['light', 'medium', 'heavy']));
    await slices.first().click();
    const [{ precision, recall }] = JSON.parse(
      cutoff('evaluate', 'eights.csv', '--where', 'ink=light', '--json').stdout,
    ).models;
    await editor.shows(precision.toFixed(3), recall.toFixed(3));
    await panel.getByRole('button', { name: 'Show all 1,797 rows' }).click();
    await editor.shows('0.943', '0.661');
  });

  it('exports rows in which a formula stays text, saves the chart, and copies the numbers', async () => {
    editor.write(
      'export.csv',
      csv('note,label,score', [
        ['=1+1', 0, 0.7],
        ['-2', 0, 0.9],
        ['fine', 1, 0.8],
        ['low', 0, 0.1],
      ]),
    );
    await editor.evaluate('export.csv');
    await panel.getByRole('button', { name: 'Save as CSV' }).click();
    assert.equal(
      String(await editor.saveAs('false-positives.csv')),
      "line,note,label,score\n3,-2,0,0.9\n2,'=1+1,0,0.7\n",
    );

    await panel.getByRole('tab', { name: 'More' }).click();
    await editor.exportItem('Save curve as PNG');
    const image = await editor.saveAs('curve.png');
    assert.ok(image.toString('latin1', 1, 4) === 'PNG' && image.readUInt32BE(16) > 600 && image.length > 10_000);

    await editor.exportItem('Copy as Markdown');
    await eventually(async () =>
      assert.match(await page.evaluate('navigator.clipboard.readText()'), /\| score \| 0\.5 \| 0\.333 /),
    );
    assert.match(readFileSync(editor.path('export.csv'), 'utf8'), /^note,label,score\n=1\+1/);
  });

  it('moves the one threshold from any chart', async () => {
    editor.write('charts.csv', example('spam.csv'));
    await editor.evaluate('charts.csv');
    await panel.getByRole('tab', { name: 'More' }).click();
    await panel.getByRole('button', { name: 'ROC', exact: true }).click();
    const chart = panel.getByRole('img', { name: /The ROC curve/ });
    const { width } = await chart.boundingBox();
    await chart.click({ position: { x: 46 + ((width - 56) * 4) / 15, y: 12 } });
    await editor.shows('0.556', '1.000');
  });

  it('saves the chart on show, and gives the ROC chart its area', async () => {
    editor.write('roc-source.csv', example('spam.csv'));
    await editor.evaluate('roc-source.csv');
    await panel.getByRole('tab', { name: 'More' }).click();
    await panel.getByRole('button', { name: 'ROC', exact: true }).click();
    await panel.getByText(/ROC AUC 0\.\d{3}/).waitFor();
    await editor.exportItem(/Save chart as PNG/);
    assert.equal((await editor.saveAs('roc.png')).toString('latin1', 1, 4), 'PNG');
  });
});
