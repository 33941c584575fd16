import assert from 'node:assert/strict';
import { csv } from '../support/files';
import { monthRows } from '../support/months';

describe('unpaired comparisons and calibration in the editor', () => {
  let editor, panel;
  before(function () {
    ({ panel } = editor = this.editor);
  });

  it('compares two months unpaired', async () => {
    editor.write('month-5.csv', csv('id,label,score', monthRows(1)));
    editor.write('month-6.csv', csv('id,label,score', monthRows(2, { shift: 0.7, rows: 1500, prevalence: 0.1 })));
    await editor.clickInExplorer('month-5.csv');
    await editor.clickInExplorer('month-6.csv', { modifiers: ['Control'] });
    await editor.clickInExplorer('month-6.csv', { button: 'right' });
    await editor.menuItem('Compare predictions');
    await panel.getByRole('heading', { name: /in an unpaired comparison/ }).waitFor();
    await panel.getByText('a difference may come from the rows').waitFor();
    assert.equal(await panel.getByText(/and not paired|set aside/).count(), 0);
  });

  it('names the better calibrated model, and keeps the note beside the calibration chart', async () => {
    const rows = monthRows(1).map(([, label, score]) => [label, Math.sqrt(score), score]);
    editor.write('calibrated.csv', csv('label,score_raw,score_scaled', rows));
    await editor.evaluate('calibrated.csv');
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await panel.getByText('They rank alike, but scaled is better calibrated').waitFor();
    assert.equal(await panel.getByText('As probabilities').count(), 0);
    await panel.getByRole('tab', { name: 'More' }).click();
    await panel.getByText('Calibration', { exact: true }).click();
    await panel.getByText('As probabilities, the scores are too high').waitFor();
  });
});
