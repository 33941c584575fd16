import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEditor } from './editor';

/** Runs first in the installed extension, and takes the function out of the real editor's interface. */
const REMOVAL =
  "delete require('vscode').lm.registerTool; if (require('vscode').lm.registerTool) throw new Error('It is still there');\n";

describe('an editor that has no tools for an agent', () => {
  let editor;
  after(() => editor?.stop());

  it('activates the extension, which evaluates a file', async function () {
    this.timeout(180_000);
    editor = await startEditor({
      isLean: true,
      beforeOpening({ home }) {
        const installed = readdirSync(join(home, 'extensions')).find((name) => name.startsWith('cutoff.'));
        assert.ok(installed);
        const main = join(home, 'extensions', installed, 'dist', 'extension.js');
        writeFileSync(main, REMOVAL + readFileSync(main, 'utf8'));
      },
    });
    await editor.evaluate('spam.csv');
    await editor.statusIs('F1 0.545');
  });
});
