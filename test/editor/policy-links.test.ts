import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { cutoffIn } from '../support/cli';
import { eventually } from '../support/eventually';
import { csvOf, payments } from '../support/policy-rows';

describe('shipping a policy', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });

  it("links the band's end to the code, writes it back, and unlinks it", async () => {
    const rows = payments();
    const button = (name) => panel.getByRole('button', { name, exact: true });
    const lens = (text) => page.locator('.codelens-decoration a', { hasText: text });
    const reviewed = (from) => `${rows.filter(({ score }) => score >= from && score < 0.6).length} rows reviewed`;
    const entry = () => JSON.parse(readFileSync(editor.path('cutoff.json'), 'utf8')).files['payments.csv'];
    editor.write('serve.py', 'REVIEW_FROM = 0.5\n');
    editor.write('cutoff.json', '{ "files": { "payments.csv": { "threshold": 0.6, "review": 0.4 } } }');
    editor.write('payments.csv', csvOf(rows));

    await editor.rightClick(editor.explorerItem('payments.csv'), 'Evaluate predictions');
    await button('Link the band to code…').click();
    await editor.pick('REVIEW_FROM = 0.5');
    await lens(reviewed(0.5)).waitFor();
    assert.deepEqual(entry().reviewFrom, { file: 'serve.py', name: 'REVIEW_FROM' });

    await lens('Use 0.4 from the slider').click();
    await lens(reviewed(0.4)).waitFor();
    await eventually(() => assert.equal(readFileSync(editor.path('serve.py'), 'utf8'), 'REVIEW_FROM = 0.4\n'));
    assert.equal(JSON.parse(cutoffIn(editor.folder, 'policy', 'payments.csv').stdout).review, 0.4);
    await button('Pinned').waitFor();

    await button('Unlink the band').click();
    await eventually(() => assert.deepEqual(entry(), { threshold: 0.6, review: 0.4 }));
  });
});
