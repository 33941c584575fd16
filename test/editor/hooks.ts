// Starting an editor takes several seconds, so all browser tests share one, as `this.editor`.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup';
import { startEditor } from './editor';

let editor;

before(async function () {
  this.timeout(180_000);
  editor = this.editor = await startEditor();
});

afterEach(async function () {
  if (this.currentTest.state === 'failed') {
    const folder = join(root, '.cache', 'failures');
    mkdirSync(folder, { recursive: true });
    await editor.page.screenshot({ path: join(folder, `${this.currentTest.title.replace(/\W+/g, '-')}.png`) });
  }
  await editor.closeAll();
});

after(() => editor?.stop());
