import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { csv } from '../support/files';

describe('several classes in the editor', () => {
  let editor, panel;
  before(function () {
    ({ panel } = editor = this.editor);
  });
  const firstColumn = (name) =>
    panel
      .getByRole('table', { name })
      .locator('tbody td:first-child')
      .allTextContents()
      .then((texts) => texts.map((text) => text.trim()));

  it("opens a confusion cell's rows and a class, moves that class's slider, and comes back", async () => {
    await editor.evaluate('digits.csv');
    await editor.shows('0.917', '0.916', '0.917');
    await editor.statusIs('Macro F1 0.917');

    await panel.getByRole('tab', { name: 'Errors' }).click();
    await panel.getByRole('button', { name: '10 of 1 predicted as 9' }).click();
    await eventually(async () =>
      assert.equal(await panel.getByRole('region', { name: '1 → 9' }).locator('tbody tr').count(), 10),
    );

    await panel.getByRole('tab', { name: 'Classes' }).click();
    await panel.getByRole('button', { name: 'F1', exact: true }).click();
    assert.deepEqual((await firstColumn('Classes')).slice(-2), ['8', '1']);
    await panel.getByRole('button', { name: '8', exact: true }).click();
    await panel.getByRole('button', { name: 'y_true = 8' }).waitFor();
    await editor.dragSlider(0.5, 0.3);
    await editor.shows('0.811', '0.839', '0.825');
    await editor.statusIs('F1 0.825');

    await panel.getByRole('button', { name: 'All classes' }).click();
    await editor.shows('0.917', '0.916', '0.917');
  });

  it('lists the worst classes and the most confused pairs of hundreds, with a search', async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => [
      `c${row % 300}`,
      `c${row % 300 === 41 && row < 2400 ? 7 : row % 300}`,
    ]);
    editor.write('hundreds.csv', csv('actual,predicted', rows));
    await editor.evaluate('hundreds.csv');
    await eventually(async () => assert.deepEqual((await firstColumn('Classes')).slice(0, 2), ['c41', 'c7']));
    await panel.getByRole('searchbox').fill('c299');
    await eventually(async () => assert.deepEqual(await firstColumn('Classes'), ['c299']));
    await panel.getByRole('tab', { name: 'Errors' }).click();
    assert.deepEqual(await firstColumn('The most confused pairs'), ['c41 → c7']);
  });

  it('keeps a threshold for each label, which the averages follow', async () => {
    const rows = [
      [1, 0, 0.9, 0.2],
      [1, 1, 0.4, 0.8],
      [0, 1, 0.1, 0.7],
      [0, 0, 0.2, 0.1],
    ];
    editor.write('tags.csv', csv('true_bug,true_docs,prob_bug,prob_docs', rows));
    await editor.evaluate('tags.csv');
    await editor.shows('1.000', '0.750');
    await panel.getByRole('button', { name: 'bug', exact: true }).click();
    await editor.typeThreshold('0.3');
    await panel.getByRole('button', { name: 'All labels' }).click();
    await editor.shows('1.000', '1.000', '1.000');
    assert.deepEqual(await panel.locator('.numbers td:last-child').allTextContents(), ['0.3', '0.5']);
  });

  it('lists the macro, weighted and micro averages', async () => {
    editor.write('averages.csv', 'actual,predicted\na,a\na,a\na,b\nb,b\nc,c\n');
    await editor.evaluate('averages.csv');
    await panel.getByRole('tab', { name: 'More' }).click();
    assert.deepEqual(await panel.getByRole('table', { name: 'Averages' }).locator('td').allTextContents(), [
      ...['macro', '0.833', '0.889', '0.822'],
      ...['weighted', '0.900', '0.800', '0.813'],
      ...['micro', '0.800', '0.800', '0.800'],
    ]);
  });

  it('lists the most confident errors of predicted labels first, also for one class', async () => {
    const names = ['billing', 'login', 'refund'];
    const right = Array.from({ length: 30 }, (_, row) => `${names[row % 3]},${names[row % 3]},0.${60 + row}`);
    const wrong = ['billing,login,0.51', 'billing,login,', 'billing,login,0.97', 'billing,login,0.74'];
    editor.write('tickets.csv', ['label,pred,confidence', ...right, ...wrong, ''].join('\n'));
    await editor.evaluate('tickets.csv');
    await panel.getByRole('button', { name: '34 rows' }).waitFor();
    const listsByConfidence = () =>
      eventually(async () => {
        const rows = await panel.locator('.view:not([hidden]) .rows tbody tr').allTextContents();
        assert.deepEqual(
          rows.map((row) => /0\.\d\d/.exec(row)?.[0]),
          ['0.97', '0.74', '0.51', undefined],
        );
      });
    await panel.getByRole('tab', { name: 'Errors' }).click();
    await listsByConfidence();
    await panel.getByRole('tab', { name: 'Classes' }).click();
    await panel.getByRole('button', { name: 'login', exact: true }).click();
    await panel.getByRole('button', { name: '4 false positives' }).click();
    await listsByConfidence();
  });

  it('says that an open class is at a threshold', async () => {
    await editor.evaluate('digits.csv');
    await panel.getByRole('button', { name: '8', exact: true }).click();
    await panel.getByText(/In the table of classes the highest score does, which gives an F1 of 0\.\d+/).waitFor();
  });
});
