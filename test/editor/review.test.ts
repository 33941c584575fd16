import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { csv, jsonLines } from '../support/files';

const CLASSES = ['billing', 'login', 'shipping'];
const idOf = (row: number) => `t${String(row).padStart(3, '0')}`;
const predictedOf = (row: number) => CLASSES[row % 3];
/** The model is sure of every ticket, and the first 70 have another label than it predicts. */
const truthOf = (row: number) => CLASSES[(row + Number(row < 70)) % 3];

function tickets(order = [...Array(400).keys()]): string {
  const rowOf = (row: number) => {
    const best = 0.99 - (row < 70 ? row / 2000 : 0.1);
    const scores = CLASSES.map((name) => (name === predictedOf(row) ? best : (1 - best) / 2).toFixed(5));
    return [idOf(row), `This is the text of ticket ${row}`, truthOf(row), ...scores];
  };
  return csv('id,text,y_true,prob_billing,prob_login,prob_shipping', order.map(rowOf));
}

describe('a review', () => {
  let editor, panel, keyboard;
  before(function () {
    ({ panel } = editor = this.editor);
    ({ keyboard } = editor.page);
  });
  const correctionsPath = () => editor.path(readdirSync(editor.folder).find((name) => name.includes('corrections')));
  afterEach(async () => {
    // A test sees the saved file a moment before the extension gives up its lock.
    await eventually(() => assert.ok(!readdirSync(editor.folder).some((name) => name.endsWith('.lock'))));
    for (const name of readdirSync(editor.folder))
      if (/corrections|^cutoff\.json/.test(name)) rmSync(editor.path(name));
  });

  const holds = (lines: object[]) =>
    eventually(() => {
      const [, ...found] = readFileSync(correctionsPath(), 'utf8').trim().split('\n');
      assert.deepEqual(
        found.map((line) => JSON.parse(line)),
        lines,
      );
    });
  const isAt = (key: string) =>
    eventually(async () => assert.equal(await panel.locator('.row-key').textContent(), key));
  const enter = async (key: string, text: string) => {
    await keyboard.press(key);
    await keyboard.type(text);
    await keyboard.press('Enter');
  };
  const reviewLink = () => panel.getByRole('button', { name: 'Review', exact: true });
  const startOn = async (name: string, content: string) => {
    editor.write(name, content);
    await editor.evaluate(name);
    await panel.getByRole('tab', { name: 'Errors' }).click();
    await reviewLink().click();
  };

  it('takes 60 rows without the mouse, saves each decision, and skips them when it starts again', async () => {
    const start = async () => {
      await reviewLink().waitFor();
      while (!(await reviewLink().evaluate((link) => link === document.activeElement))) await keyboard.press('Tab');
      await keyboard.press('Enter');
    };
    editor.write('support.csv', tickets());
    await editor.evaluate('support.csv');
    await panel.getByRole('tab', { name: 'Classes' }).press('ArrowRight');
    await start();
    const expected = [];
    for (let row = 0; row < 60; row++) {
      await isAt(idOf(row));
      const third = CLASSES[(row + 2) % 3];
      // The letters of the tag are keys of the review too.
      const [act, decision] = [
        [() => keyboard.press('a'), { label: predictedOf(row) }],
        [() => keyboard.press('k'), { label: truthOf(row) }],
        [() => enter('c', third.slice(0, 3)), { label: third }],
        [() => keyboard.press('x'), { exclude: true }],
        [() => (row < 5 ? enter('t', 'lax tack') : keyboard.press('1')), { tags: ['lax tack'] }],
      ][row % 5] as [() => Promise<void>, object];
      await act();
      expected.push({ id: idOf(row), was: truthOf(row), ...decision });
    }
    await holds(expected);
    for (const row of [59, 58, 57]) {
      await keyboard.press('z');
      await isAt(idOf(row));
    }
    await holds(expected.slice(0, 57));
    // Of the 70 errors, 12 are accepted and 11 excluded.
    await panel.getByText(/23 labels corrected, 11 rows excluded: macro F1 0\.879, uncorrected 0\.825/i).waitFor();
    assert.equal(readFileSync(editor.path('support.csv'), 'utf8'), tickets());

    await keyboard.press('Escape');
    await panel.locator('.decided').first().waitFor();
    await start();
    await isAt(idOf(57));
    await panel.getByRole('button', { name: 'lax tack (11)' }).click();
    await panel.locator('.narrowed', { hasText: 'review_tags = lax tack' }).waitFor();
  });

  it('keeps its row when training rewrites the file, and goes on with the right texts', async () => {
    await startOn('epochs.csv', tickets());
    await isAt('t000');
    await keyboard.press('k');
    editor.write('epochs.csv', tickets([...Array(450).keys()].filter((row) => row !== 2).reverse()));
    await panel.locator('.reading', { hasText: '449 rows' }).waitFor();
    await isAt('t001');
    await enter('n', 'Ask the author');
    await keyboard.press('ArrowRight');
    await isAt('t003');
    await panel.locator('.review').getByText('This is the text of ticket 3', { exact: true }).waitFor();
    await holds([
      { id: 't000', was: 'login', label: 'login' },
      { id: 't001', was: 'shipping', note: 'Ask the author' },
    ]);
  });

  it('lists a decision that could not be saved, also after the panel was hidden, until a retry saves it', async () => {
    await startOn('merged.csv', tickets());
    await isAt('t000');
    await keyboard.press('a');
    const first = { id: 't000', was: 'login', label: 'billing' };
    await holds([first]);
    await panel.getByText('1 label corrected').waitFor();
    const whole = readFileSync(correctionsPath(), 'utf8');
    writeFileSync(correctionsPath(), `${whole}<<<<<<< HEAD\n`);
    await keyboard.press('x');
    const unsaved = panel.locator('.unsaved:visible', { hasText: 't001: excluded' });
    await unsaved.waitFor();
    await editor.command('File: New Untitled Text File');
    await editor.command('View: Close Editor');
    await unsaved.waitFor();
    writeFileSync(correctionsPath(), whole);
    await unsaved.getByRole('button', { name: 'Try again' }).click();
    await holds([first, { id: 't001', was: 'shipping', exclude: true }]);
    await unsaved.waitFor({ state: 'hidden' });
  });

  it('offers to save a failed decision after the panel is closed', async () => {
    await startOn('closed.csv', tickets());
    await isAt('t000');
    await keyboard.press('a');
    await panel.getByText('1 label corrected').waitFor();
    const whole = readFileSync(correctionsPath(), 'utf8');
    writeFileSync(correctionsPath(), `${whole}{"id":\n`);
    await keyboard.press('x');
    await panel.locator('.unsaved:visible').waitFor();
    await editor.closeAll();
    writeFileSync(correctionsPath(), whole);
    const notification = editor.page.locator('.notification-toast', { hasText: 'Your review of 1 row is not saved' });
    await notification.getByRole('button', { name: 'Try again' }).click();
    await holds([
      { id: 't000', was: 'login', label: 'billing' },
      { id: 't001', was: 'shipping', exclude: true },
    ]);
  });

  it('gives a row several labels', async () => {
    const rows = Array.from({ length: 12 }, (_, row) => ({
      id: idOf(row),
      labels: row % 2 ? ['cat', 'fox'] : ['dog'],
      predicted: row === 1 ? ['cat'] : row % 2 ? ['cat', 'fox'] : ['dog'],
    }));
    await startOn('animals.jsonl', jsonLines(rows));
    await isAt('t001');
    await keyboard.press('a');
    await holds([{ id: 't001', was: ['cat', 'fox'], label: ['cat'] }]);
    await panel.getByText('No rows are left').waitFor();
    await keyboard.press('ArrowLeft');
    await enter('c', 'do');
    await keyboard.press('Enter');
    await holds([{ id: 't001', was: ['cat', 'fox'], label: ['cat', 'dog'] }]);
  });

  it('changes a verdict with the mouse, and then offers a sample of the rows that pass', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => [idOf(row), row !== 7]);
    await startOn('graded.csv', csv('id,passed', rows));
    await panel.getByRole('button', { name: 'Change to pass' }).click();
    await holds([{ id: 't007', was: 'fail', label: 'pass' }]);
    await panel.getByText(/1 verdict corrected: pass rate 1\.000, uncorrected 0\.975/i).waitFor();
    await panel.getByRole('button', { name: 'Review a sample' }).click();
    await panel.getByRole('button', { name: 'Change to fail' }).waitFor();
  });

  it('only tags and excludes queries', async () => {
    const queries = ['refund', 'login', 'parcel'].map((id, place) => ({
      query_id: id,
      retrieved: ['a', 'b', 'c'],
      relevant: [['c', 'a', 'b'][place]],
    }));
    await startOn('queries.jsonl', jsonLines(queries));
    await isAt('refund');
    assert.equal(await panel.locator('.review-keys.labels button').count(), 0);
    await keyboard.type('akx');
    await holds([{ query_id: 'refund', exclude: true }]);
    await panel.getByText('1 query excluded').waitFor();
  });

  it('says why rows without a key cannot be reviewed', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => [row % 2, (row + 1) / 50]);
    await startOn('unnamed.csv', csv('label,score', rows));
    await panel.locator('.review .remark', { hasText: /\bid\b/ }).waitFor();
    await keyboard.press('x');
    await keyboard.press('Escape');
    await reviewLink().waitFor();
    assert.ok(!existsSync(editor.path('cutoff.json')));
  });
});
