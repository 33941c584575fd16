import assert from 'node:assert/strict';
import { csv } from '../support/files';

describe("a file's text in the editor", () => {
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

  it('lets the panel load and connect to nothing', async () => {
    await editor.evaluate('spam.csv');
    const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
    const blocked = await frame.evaluate(`new Promise((resolve) => {
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
      fetch(${JSON.stringify(page.url())}).then(() => resolve('fetched'), () => {});
    })`);
    assert.equal(blocked, 'connect-src');
  });
});
