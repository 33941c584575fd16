import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { example } from '../support/files';
import { startEditor } from './editor';

describe('several panels, and other kinds of workspace', () => {
  let editor, page;
  before(function () {
    ({ page } = editor = this.editor);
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

  it('pins in the right one of several folders', async () => {
    const second = join(editor.home, 'second');
    mkdirSync(second);
    writeFileSync(join(second, 'far.csv'), example('spam.csv'));
    const workspace = join(editor.home, 'two.code-workspace');
    writeFileSync(workspace, JSON.stringify({ folders: [{ path: second }, { path: editor.folder }] }));
    const both = await editor.newWindow({ query: `workspace=${encodeURIComponent(workspace)}` });
    try {
      await both.evaluate('far.csv');
      await both.panel.getByRole('button', { name: 'Pin', exact: true }).click();
      await eventually(() =>
        assert.deepEqual(JSON.parse(readFileSync(join(second, 'cutoff.json'), 'utf8')).files, {
          'far.csv': { threshold: 0.5 },
        }),
      );
    } finally {
      await both.stop();
    }
  });

  it('works in an untrusted workspace, where it runs no git', async function () {
    this.timeout(180_000);
    const restricted = await startEditor({
      isLean: true,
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
