import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { csv, example } from '../support/files';
import { seeded } from '../support/random';

describe('a binary file in the editor', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const threshold = () => panel.getByRole('textbox', { name: 'Threshold' });
  const thresholdIs = (text) => eventually(async () => assert.equal(await threshold().inputValue(), text));

  it('shows precision, recall and F1 at typed thresholds, in the panel and the status bar', async () => {
    await editor.evaluate('spam.csv');
    await editor.shows('0.500', '0.600', '0.545');
    await editor.statusIs('F1 0.545');
    await panel.getByText('3 of 6 flagged are spam').waitFor();
    await editor.typeThreshold('0.9');
    await editor.shows('1.000', '0.200');
    await editor.typeThreshold('0.3');
    await editor.shows('0.556', '1.000');
    await editor.statusIs('F1 0.714');
    await editor.statusBar.hover();
    await page.locator('.monaco-hover', { hasText: /Precision 0\.556, recall 1\.000\s*Threshold 0\.3/ }).waitFor();
    await panel.getByRole('button', { name: 'Reset' }).click();
    await thresholdIs('0.5');
  });

  it('follows a drag, opens a false positive at its line, and follows a rewrite', async () => {
    editor.write('mail.csv', example('spam.csv'));
    await editor.evaluate('mail.csv');
    await editor.dragSlider(0.5, 0.2, 0.74);
    await editor.shows('0.667', '0.400', '0.500');
    await editor.statusIs('F1 0.500');

    await panel.getByRole('button', { name: '1 false positive' }).click();
    await panel.getByRole('row', { name: 'Last day: 40% off your renewal' }).getByTitle('Open the file').click();
    await page.locator('.statusbar-item', { hasText: 'Ln 11, Col 1' }).waitFor();

    editor.write('mail.csv', example('spam.csv').replace('ham,0.84', 'ham,0.04'));
    await editor.shows('1.000', '0.400', '0.571');
    await eventually(async () => assert.match(await editor.statusBar.textContent(), /F1 0\.571/));
    assert.ok(Math.abs(Number(await threshold().inputValue()) - 0.74) < 0.01);
  });

  it('moves one operating point for each arrow key, refuses a word, and jumps to the best F1', async () => {
    editor.write('keys.csv', example('spam.csv'));
    await editor.evaluate('keys.csv');
    await panel.getByRole('slider').focus();
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press('ArrowRight');
    await thresholdIs('0.7');
    await editor.shows('0.667', '0.400');
    await editor.typeThreshold('high');
    await panel.getByText('Type a number').waitFor();
    await panel.getByRole('button', { name: 'Best F1' }).click();
    await thresholdIs('0.3');
    await editor.shows('0.556', '1.000', '0.714');
  });

  it('moves the threshold on a click on the curve', async () => {
    editor.write('curve.csv', example('spam.csv'));
    await editor.evaluate('curve.csv');
    const { width } = await panel.locator('canvas').boundingBox();
    await panel.locator('canvas').click({ position: { x: 46 + (width - 56) * 0.2, y: 12 } });
    await editor.shows('1.000', '0.200');
    await panel.getByText('threshold 0.9\n').waitFor();
  });

  it('lights up the cells that precision and recall are made of', async () => {
    await editor.evaluate('spam.csv');
    for (const [name, cells] of [
      ['Precision', ['3 true positives', '3 false positives']],
      ['Recall', ['3 true positives', '2 false negatives']],
    ]) {
      await panel.getByRole('group', { name, exact: true }).hover();
      await eventually(async () => assert.deepEqual(await panel.locator('.matrix .lit').allTextContents(), cells));
    }
    assert.equal(await panel.locator('.matrix circle').count(), 20);
  });

  it('lets k be changed', async () => {
    await editor.evaluate('reviews.csv');
    await panel.getByRole('tab', { name: 'More' }).click();
    await panel.getByRole('textbox', { name: 'k', exact: true }).fill('3');
    await page.keyboard.press('Enter');
    await panel.locator('.metrics > div', { hasText: 'top 3 rows' }).getByText('0.667').waitFor();
  });

  it('switches between the models of a file, and pages through rows', async () => {
    await editor.evaluate('eights.csv');
    await editor.shows('0.943', '0.661', '0.777');
    await panel.getByRole('button', { name: 'tree' }).click();
    await editor.shows('0.786', '0.632', '0.701');
    await editor.statusIs('F1 0.701');
    await panel.getByRole('button', { name: /true positives$/ }).click();
    await panel.getByText('1–50 of 110').waitFor();
    await panel.getByRole('button', { name: 'Next' }).click();
    await panel.getByText('51–100 of 110').waitFor();
    await panel.getByRole('button', { name: 'Next' }).click();
    await eventually(async () => assert.equal(await panel.locator('.rows tbody tr').count(), 10));
    await panel.getByRole('button', { name: 'logistic' }).click();
  });

  it('draws no chart and lists no undefined metric for predicted labels, and says when accuracy is no better than the majority', async () => {
    editor.write(
      'screening.csv',
      csv(
        'y_true,y_pred',
        Array.from({ length: 100 }, (_, row) => [Number(row === 0), 0]),
      ),
    );
    await editor.evaluate('screening.csv');
    await editor.shows('–', '0.000');
    await panel.getByText('nothing is flagged', { exact: true }).waitFor();
    await panel.getByText('These are predicted labels.').waitFor();
    await panel.getByText('An accuracy of 0.990 is no better than always answering').waitFor();
    await panel.locator('.reading', { hasText: 'y_true = 1 (1 positive, 1%)' }).waitFor();
    assert.equal(await panel.getByRole('slider').or(panel.locator('.top canvas')).count(), 0);
    await panel.getByRole('tab', { name: 'More' }).click();
    await eventually(async () =>
      assert.deepEqual(await panel.locator('.metrics dt').allTextContents(), [
        'Accuracy',
        'Specificity',
        'NPV',
        'Balanced accuracy',
        'Kappa',
      ]),
    );
  });

  it('gives exact counts while dragging through a large file whose scores are nearly all tiny', async () => {
    const random = seeded(5);
    const rows = Array.from({ length: 60_000 }, (_, row) =>
      row % 200 ? [0, 10 ** (-3 - 4 * random())] : [1, 10 ** (-5 * random())],
    );
    editor.write('tiny.csv', csv('y_true,y_score', rows));
    await editor.evaluate('tiny.csv');
    const seen = new Set();
    for (const position of [0.1, 0.25, 0.4]) {
      await editor.dragSlider(position);
      const value = await eventually(async () => {
        const shown = Number(await threshold().inputValue());
        assert.ok(shown < 0.001 && !seen.has(shown));
        return shown;
      });
      seen.add(value);
      const wrong = rows.filter(([truth, score]) => truth === 0 && score >= value).length;
      await panel.getByRole('button', { name: `${wrong.toLocaleString('en')} false positives` }).waitFor();
    }
  });

  it('opens from the tab, the title button and the status bar, and comes back after a reload', async () => {
    editor.write('again.csv', example('spam.csv'));
    const closePanel = () => page.getByRole('tab', { name: 'Cutoff: again.csv' }).click({ button: 'middle' });
    await editor.clickInExplorer('again.csv', { clickCount: 2 });
    await editor.rightClick(page.getByRole('tab', { name: 'again.csv' }), 'Evaluate predictions');
    await editor.shows('0.500');
    await closePanel();
    await page.getByRole('button', { name: 'Evaluate predictions' }).click();
    await editor.typeThreshold('0.9');
    await editor.statusIs('F1 0.333');
    await closePanel();
    await editor.statusBar.click();
    await editor.shows('1.000', '0.200');

    await editor.reload();
    await panel.getByRole('heading', { name: 'again.csv' }).waitFor({ timeout: 45_000 });
    await editor.shows('1.000', '0.200');
  });
});
