import { parse } from 'csv-parse/sync';
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { countText, plural } from '../../src/shared/text';
import { eventually } from '../support/eventually';
import { payments, paymentsCsv } from '../support/payments';

describe('a review band in the editor', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const box = (name) => panel.getByRole('textbox', { name });
  const button = (name) => panel.getByRole('button', { name });
  const endsOnShow = async () => [
    Number(await box('Review from').inputValue()),
    Number(await box('Threshold').inputValue()),
  ];
  const between = (low, high) => payments().filter(({ score }) => score >= low && score < high);

  async function openWithBand(name, rows = payments()) {
    editor.write(name, paymentsCsv(rows));
    await editor.evaluate(name);
    await panel.getByLabel('Goal', { exact: true }).selectOption({ label: 'Add a review band' });
    await box('Review from').waitFor();
  }

  async function assertExactLines() {
    const [low, high] = await endsOnShow();
    const lineOf = (rows) =>
      `${plural(rows.length, 'row')}, ${countText(rows.filter(({ label }) => label).length)} positive`;
    assert.deepEqual(
      (await panel.locator('.policy-lines dd').allTextContents()).map((line) => line.split(';')[0]),
      [between(high, 2), between(low, high), between(0, low)].map(lineOf),
    );
  }

  it('has a second handle that gives exact counts, stops at the first, and lists its rows', async () => {
    await openWithBand('band.csv');
    await panel.getByText('on the busiest').first().waitFor();
    const handle = panel.getByRole('slider', { name: 'reviewed' });
    const { x, y, width, height } = await panel.locator('.slider .track').boundingBox();
    const moveTo = (position) => page.mouse.move(x + width * position, y + height - 8, { steps: 6 });
    await handle.hover();
    await page.mouse.down();
    await moveTo(0.9);
    await eventually(async () => assert.deepEqual(await endsOnShow(), [0.5, 0.5]));
    await moveTo(0.2);
    await page.mouse.up();
    const [dragged, threshold] = await endsOnShow();
    assert.ok(Math.abs(dragged - 0.2) < 0.02 && threshold === 0.5, `${dragged} to ${threshold}`);
    await assertExactLines();

    await page.keyboard.press('ArrowLeft');
    await eventually(async () => assert.ok((await endsOnShow())[0] < dragged));
    await assertExactLines();

    // No answer can arrive within one task of the page, so these lines are the panel's own.
    await panel.getByText('on the busiest').first().waitFor();
    const local = await handle.evaluate(async (element) => {
      element.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageUp' }));
      await Promise.resolve();
      return element.ownerDocument.querySelector('.policy-lines').textContent;
    });
    assert.doesNotMatch(local, /a day/);
    await panel.getByText('on the busiest').first().waitFor();

    await button('List the review band').click();
    await panel.getByRole('region', { name: 'Review band' }).getByRole('button', { name: 'Save as CSV' }).click();
    const saved = parse(await editor.saveAs('review-band.csv'), { columns: true, bom: true });
    assert.equal(saved.length, between(...(await endsOnShow())).length);

    await panel.getByRole('slider', { name: 'flagged' }).press('Home');
    await eventually(async () => assert.equal(new Set(await endsOnShow()).size, 1));
    await assertExactLines();
    await button('Remove the band').click();
    await handle.waitFor({ state: 'detached' });
  });

  it('keeps the handles in order where a band starts beyond the shared threshold', async () => {
    const policy = { threshold: 0.3, thresholdBy: 'country', segmentThresholds: { DE: 0.8, FR: 0.6 }, review: 0.5 };
    editor.write('cutoff.json', JSON.stringify({ files: { 'by-country.csv': policy } }));
    editor.write('by-country.csv', paymentsCsv());
    await editor.evaluate('by-country.csv');
    const [end, threshold] = ['reviewed', 'flagged'].map((name) => panel.getByRole('slider', { name }));
    const scoreAt = async (handle) => parseFloat(await handle.getAttribute('aria-valuetext'));
    assert.deepEqual([await scoreAt(end), await scoreAt(threshold)], [0.5, 0.8]);
    await panel.locator('.slider .band').waitFor();

    await end.press('End');
    await eventually(async () => assert.deepEqual(await endsOnShow(), [0.8, 0.3]));
    await end.press('Home');
    await eventually(async () => assert.equal(await scoreAt(threshold), 0.3));
    rmSync(editor.path('cutoff.json'));
  });

  it('says what is wrong with a band, and fixes it with one click', async () => {
    const rows = payments().map((row, index) => ({ ...row, settled: `0${1 + (index % 9)}/03/2026` }));
    await openWithBand('two-dates.csv', rows);
    await box('Review from').fill('0.8');
    await page.keyboard.press('Enter');
    await panel.getByText('upside down').waitFor();
    await button(/^Start it at/).click();

    await panel.getByLabel('How the band is set').selectOption('top-per-day');
    await box('Most rows reviewed').waitFor();
    await button(/^Use .settled/).click();
    await button('Day first').click();
    await panel.getByText('on the busiest').first().waitFor();
    assert.equal(await panel.getByRole('alert').count(), 0);
    await assertExactLines();
  });
});
