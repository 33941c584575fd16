import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { csv, example } from '../support/files';
import { startEditor } from './editor';

describe('other windows and unusual files', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });

  it('keeps icon codes, links and markup in names and labels as text', async () => {
    const [name, positive] = ['$(bug) [a](b) <i>.csv', '$(zap) [x](command:y) <b>'];
    editor.write(
      name,
      csv('label,$(eye) score', [
        [positive, 0.9],
        ['other', 0.2],
        ['other', 0.6],
        ['other', 0.1],
      ]),
    );
    await editor.evaluate(name);
    await panel.getByText(`"${positive}" was taken for the positive class`).waitFor();
    await editor.statusBar.hover();
    const hover = page.locator('.monaco-hover', { hasText: '[x](command:y) <b>' });
    await hover.waitFor();
    assert.deepEqual(
      [await hover.locator('.codicon, a, b, i').count(), await panel.locator('b, i, a').count()],
      [0, 0],
    );
  });

  it('logs why a file failed, with its text as text and on one line', async () => {
    const name = '$(zap) <b>bold</b> [link](command:go)';
    editor.write('logged.csv', `"${name}\nforged",other,score\n1,0,0.9\n0,1,0.8\n1,1,0.3\n0,0,0.2\n0,1,0.1\n`);
    await editor.evaluate('logged.csv');
    await panel.getByRole('alert').getByText('could be the truth').waitFor();
    await editor.command('Output: Show Output Channels');
    await editor.pick(/^Cutoff/);
    try {
      const log = page.locator('.output-view .view-lines');
      await log.getByText('forged').waitFor();
      // The editor wraps long lines, keeps them in any order, and shows spaces as no-break spaces.
      const text = await log.evaluate((lines) =>
        [...lines.children]
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map(({ textContent }) => textContent)
          .join(''),
      );
      assert.match(text, /\[warning\]\s\S*logged\.csv:/);
      assert.ok(text.replace(/\s+/g, ' ').includes(`${name} forged`), text);
      assert.equal(await log.locator('.codicon, a, b').count(), 0);
    } finally {
      await editor.command('View: Toggle Panel Visibility');
    }
  });

  it('keeps two panels side by side apart, each with its own file and threshold', async () => {
    editor.write('left.csv', example('spam.csv'));
    editor.write('right.csv', example('spam.csv').replace('ham,0.84', 'ham,0.04'));
    await editor.evaluate('left.csv');
    await editor.typeThreshold('0.3');
    await editor.shows('0.556', '1.000');
    await editor.evaluate('right.csv');
    await editor.command('View: Move Editor into Right Group');

    const frames = page.locator('iframe.webview.ready >> visible=true');
    const bothShow = (...wanted) =>
      eventually(async () => {
        const shown = [];
        for (const frame of await frames.all()) {
          const own = frame.contentFrame().frameLocator('#active-frame');
          const [name, precision, recall] = await own.locator('h1, .figure strong').allTextContents();
          const threshold = await own.getByRole('textbox', { name: 'Threshold' }).inputValue({ timeout: 1000 });
          shown.push(`${name} at ${threshold}: ${precision} ${recall}`);
        }
        assert.deepEqual(shown.sort(), wanted);
      });
    await bothShow('left.csv at 0.3: 0.556 1.000', 'right.csv at 0.5: 0.600 0.600');
    editor.write('right.csv', 'label,score\nspam,0.9\nspam,0.4\nham,0.2\nham,0.1\nham,0.1\n');
    await bothShow('left.csv at 0.3: 0.556 1.000', 'right.csv at 0.5: 1.000 0.500');
  });

  it('lets the panel load and connect to nothing', async () => {
    await editor.evaluate('spam.csv');
    const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
    const blocked = await frame.evaluate(`new Promise((resolve) => {
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
      fetch(${JSON.stringify(page.url())}).then(() => resolve('fetched'), () => {});
    })`);
    assert.equal(blocked, 'connect-src');
  });

  it('shows a row of a file over 50 MB in the panel, and at its line once the editor may open the file', async () => {
    const filler = 'x'.repeat(1000);
    editor.write(
      'large.csv',
      csv(
        'note,label,score',
        Array.from({ length: 53_000 }, (_, row) => [filler, row % 2, row === 52_000 ? 0.9 : (row % 2) * 0.8]),
      ),
    );
    await editor.evaluate('large.csv');
    await panel.getByRole('button', { name: 'Show the whole of row 52001' }).click();
    await panel.locator('.whole dd').getByText('0.9').waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Open Anyway' }).click();
    await page.locator('.statusbar-item', { hasText: 'Ln 52002, Col 1' }).waitFor({ timeout: 40_000 });
  });

  describe('with another workspace', () => {
    after(() => editor.open());

    it('pins in the right one of several folders', async () => {
      const second = join(editor.home, 'second');
      mkdirSync(second);
      writeFileSync(join(second, 'far.csv'), example('spam.csv'));
      const workspace = join(editor.home, 'two.code-workspace');
      writeFileSync(workspace, JSON.stringify({ folders: [{ path: second }, { path: editor.folder }] }));
      await editor.open(`workspace=${encodeURIComponent(workspace)}`);
      await editor.evaluate('far.csv');
      await panel.getByRole('button', { name: 'Pin', exact: true }).click();
      await eventually(() =>
        assert.deepEqual(JSON.parse(readFileSync(join(second, 'cutoff.json'), 'utf8')).files, {
          'far.csv': { threshold: 0.5 },
        }),
      );
    });
  });

  it('works in an untrusted workspace, where it runs no git', async function () {
    this.timeout(120_000);
    const restricted = await startEditor({
      trusted: false,
      settings: { 'security.workspace.trust.startupPrompt': 'never' },
    });
    try {
      await restricted.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
      await restricted.evaluate('spam.csv');
      await restricted.statusIs('F1 0.545');
      await restricted.panel.getByRole('tab', { name: 'Compare' }).click();
      await restricted.panel.getByRole('button', { name: 'Git HEAD' }).click();
      await restricted.panel.getByText('Git is run only in a trusted workspace').waitFor();
    } finally {
      await restricted.stop();
    }
  });
});
