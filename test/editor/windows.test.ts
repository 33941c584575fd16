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

  it('lets the panel load and connect to nothing', async () => {
    await editor.evaluate('spam.csv');
    const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
    const blocked = await frame.evaluate(`new Promise((resolve) => {
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
      fetch(${JSON.stringify(page.url())}).then(() => resolve('fetched'), () => {});
    })`);
    assert.equal(blocked, 'connect-src');
  });

  it('shows a row of a file over 50 MB in the panel, besides asking the editor to open it', async () => {
    const filler = 'x'.repeat(1000);
    editor.write(
      'large.csv',
      csv(
        'note,label,score',
        Array.from({ length: 53_000 }, (_, row) => [filler, row % 2, row === 52_000 ? 0.9 : (row % 2) * 0.8]),
      ),
    );
    await editor.evaluate('large.csv');
    await panel.getByRole('button', { name: '52002' }).click();
    await panel.locator('.whole').getByText('0.9').waitFor();
    await page.getByRole('tab', { name: /^large\.csv/ }).waitFor();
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
