import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { cutoffIn } from '../support/cli';
import { eventually } from '../support/eventually';
import { example } from '../support/files';
import { run, scansCsv, tags } from '../support/runs';

describe('pins, links and limits', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const stored = () => JSON.parse(readFileSync(editor.path('cutoff.json'), 'utf8')).files['scans.csv'];
  const showsThreshold = (text) =>
    eventually(async () => assert.equal(await panel.getByRole('textbox', { name: 'Threshold' }).inputValue(), text));

  it('loses nothing on the way from a pin to the code and back', async function () {
    this.timeout(150_000);
    const threshold = { score_a: 0.6589, score_b: 0.4, score_c: 0.3 };
    editor.write('scans.csv', scansCsv());
    editor.write('serve.py', 'THRESHOLD = 0.5\n');
    editor.write('cutoff.json', JSON.stringify({ files: { 'scans.csv': { threshold } } }));
    await editor.evaluate('scans.csv');
    await button('Pinned').waitFor();

    await button('each patient by max').click();
    await panel.getByText(/Without your other choices, the team gets F1 0\.\d+\./).waitFor();
    await button('Pin').waitFor();
    await button('each row').click();
    await button('Pinned').waitFor();

    await button('Link to code…').click();
    await editor.pick('THRESHOLD = 0.5');
    await page.locator('.codelens-decoration a', { hasText: 'Use 0.6589 from the slider' }).waitFor();
    assert.deepEqual(stored().threshold, threshold);
    await button('Write').click();
    await eventually(() => assert.equal(readFileSync(editor.path('serve.py'), 'utf8'), 'THRESHOLD = 0.6589\n'));

    await panel.getByLabel('Goal').selectOption({ label: 'At least this recall' });
    await button('Save as a limit').click();
    await panel.getByText('saved as a limit').waitFor();
    assert.deepEqual(stored().min, { recall: 0.9 });
    assert.match(cutoffIn(editor.folder, 'check').stdout, /recall of .*score_a.* below the minimum of 0\.9/);
    await button('Reset').click();
    await showsThreshold('0.6589');

    renameSync(editor.path('serve.py'), editor.path('app.py'));
    await button('Link again…').click();
    await editor.pick('THRESHOLD = 0.6589');
    await button('THRESHOLD in app.py').waitFor();
    assert.deepEqual(stored().thresholdFrom, { file: 'app.py', name: 'THRESHOLD', model: 'score_a' });

    await button('Unlink').click();
    await button('Pinned').waitFor();
    assert.deepEqual([stored().threshold, stored().thresholdFrom], [threshold, undefined]);
  });
});

describe('pinning', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  afterEach(() => rmSync(editor.path('cutoff.json'), { force: true }));
  const pinned = (name, expected) =>
    eventually(() =>
      assert.deepEqual(JSON.parse(readFileSync(editor.path('cutoff.json'), 'utf8')).files[name], expected),
    );
  const button = (name) => panel.locator('.view:not([hidden])').getByRole('button', { name, exact: true });
  const goalMenu = () => panel.locator('.view:not([hidden])').getByRole('combobox', { name: 'Goal' });

  it('writes a number that was typed without Enter, shows an override with Reset, and unpins', async () => {
    editor.write('typed.csv', run(3));
    await editor.evaluate('typed.csv');
    await goalMenu().selectOption({ label: 'At least this precision' });
    await panel.getByRole('textbox', { name: 'Least precision' }).fill('80%');
    await button('Pin').click();
    await pinned('typed.csv', { goal: 'precision=0.8' });
    await button('Pinned').waitFor();
    await goalMenu().selectOption({ label: 'No goal' });
    await panel.getByText('overrides the goal of a precision of at least 0.8').waitFor();
    await button('Reset').click();
    await button('Unpin').click();
    await pinned('typed.csv', {});
    await button('Pin').waitFor();
    assert.equal(await panel.getByRole('textbox', { name: 'Least precision' }).inputValue(), '0.8');
  });

  it("keeps each label's own threshold and goal, and pins them all from the overview", async () => {
    editor.write('tagged.csv', tags(3, 1));
    await editor.evaluate('tagged.csv');
    await button('bug').click();
    await editor.typeThreshold('0.3');
    await button('← All labels').or(panel.getByText('← All labels')).click();
    await button('docs').click();
    // Until the label is open, the menu is the overview's.
    await button('Pin').waitFor();
    await goalMenu().selectOption({ label: 'The best F1' });
    await panel.getByText('This goal is for "docs" only').waitFor();
    await panel.getByText('← All labels').click();
    await button('Pin all').click();
    await pinned('tagged.csv', { threshold: { bug: 0.3 }, goals: { docs: 'f1' } });
  });

  it('asks before it writes under unsaved edits', async () => {
    editor.write('cutoff.json', '{}');
    editor.write('unsaved.csv', example('spam.csv'));
    await editor.clickInExplorer('cutoff.json', { clickCount: 2 });
    await editor.evaluate('unsaved.csv');
    await page.locator('.monaco-editor .view-lines').first().click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' // mine');
    await button('Pin').click();
    await page.getByRole('button', { name: 'Save and continue' }).click();
    await eventually(() =>
      assert.match(readFileSync(editor.path('cutoff.json'), 'utf8'), /"threshold": 0\.5[^]*\/\/ mine/),
    );
  });
});
