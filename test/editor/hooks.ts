// Starting an editor takes as long as ten tests, so all browser tests share one, as `this.editor`.
// It remembers choices by path, so a suite gives its files and folders names that no other suite uses.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup';
import { EXAMPLES } from '../support/files';
import { startEditor } from './editor';

let editor;

before(async function () {
  this.timeout(180_000);
  editor = this.editor = await startEditor({ isLean: true });
  await editor.watcherStarted();
});

afterEach(async function () {
  if (this.currentTest.state === 'failed') {
    const folder = join(root, '.cache', 'failures');
    mkdirSync(folder, { recursive: true });
    await editor.page.screenshot({ path: join(folder, `${this.currentTest.title.replace(/\W+/g, '-')}.png`) });
  }
  await editor.closeAll();
  // The Explorer draws only the rows in view, so the files of one suite must not pile up for the next.
  const suite = this.currentTest.parent;
  if (suite.parent.root && suite.tests.at(-1) === this.currentTest)
    for (const name of readdirSync(editor.folder))
      if (!existsSync(join(EXAMPLES, name))) rmSync(editor.path(name), { recursive: true, force: true });
});

after(() => editor?.stop());
