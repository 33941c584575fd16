import assert from 'node:assert/strict';
import { csv } from '../support/files';

describe('a file without labels', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });

  /** Each country has every score from 0 to 0.995 once. `lift` raises those of DE. */
  const rows = (month, lift) =>
    Array.from({ length: 600 }, (_, index) => {
      const [country, step] = [['BR', 'DE', 'US'][index % 3], Math.floor(index / 3)];
      const score = Math.min(0.999, step / 200 + (country === 'DE' ? lift : 0));
      return [`2026-${month}-${10 + (index % 10)}`, country, score.toFixed(3), Number((index * 37) % 200 < step)];
    });
  const compareWith = async (name) => {
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await panel.getByRole('button', { name: 'Add a file…' }).click();
    await editor.pick('Browse…');
    await editor.browseTo(name);
  };

  it('offers volumes, moves the threshold and the band, and shows the shifts from either side', async () => {
    editor.write('march.csv', csv('date,country,y_score,y_true', rows('03', 0)));
    editor.write(
      'april.csv',
      csv(
        'date,country,y_score',
        rows('04', 0.2).map((row) => row.slice(0, 3)),
      ),
    );
    await editor.evaluate('april.csv');
    await panel.getByRole('button', { name: 'Show volumes without labels' }).click();
    await editor.shows('340', '260');
    await page.locator('.statusbar-item', { hasText: 'Flag rate 0.567' }).waitFor();
    await editor.dragSlider(0.5, 0);
    await editor.shows('600', '0');
    await editor.typeThreshold('0.9');
    await editor.shows('100', '500');
    await panel.getByRole('button', { name: 'Add a review band' }).click();
    await panel.getByRole('textbox', { name: 'Review from' }).fill('0.8');
    await page.keyboard.press('Enter');
    await editor.shows('100', '60', '440');
    await panel.getByRole('cell', { name: '0.999' }).first().waitFor();
    await panel.getByRole('tab', { name: 'Slices' }).click();
    await panel.getByLabel('Slice by').selectOption('country');
    await panel.getByRole('row', { name: /DE 200 60 20 0.300/ }).waitFor();
    await compareWith('march.csv');
    await panel.getByRole('row', { name: /▲ country = DE 10%.*30%/ }).waitFor();
    assert.doesNotMatch(await panel.locator('body').innerText(), /precision|recall|F1|better|worse/i);

    await editor.closeAll();
    await editor.evaluate('march.csv');
    await compareWith('april.csv');
    await panel.getByRole('row', { name: /▼ country = DE 70%.*50%/ }).waitFor();
  });
});
