import assert from 'node:assert/strict';
import { csvCell } from '../../src/shared/csv';
import { modelsMarkdown } from '../../src/shared/markdown';
import { headlineOf } from '../../src/shared/summary';
import { fileWith } from '../support/files';
import { resultOf } from '../support/results';

describe('text that leaves Cutoff', () => {
  it('stays text in a spreadsheet, while numbers stay numbers', () => {
    const cells = ['=1+1', '+cmd', '-x', '@a', ' =a', '-1.5e3', '+1', 'a;=b', 'say "hi"'];
    assert.deepEqual(cells.map(csvCell), [
      "'=1+1",
      "'+cmd",
      "'-x",
      "'@a",
      "' =a",
      '-1.5e3',
      '+1',
      '"a;=b"',
      '"say ""hi"""',
    ]);
  });

  it('stays text in a Markdown table', async () => {
    const table = modelsMarkdown([headlineOf(await resultOf(fileWith('label,y_score [a](b)|<i>\n1,0.9\n0,0.2\n')))]);
    assert.ok(table.split('\n')[2].startsWith('| y_score \\[a\\](b)\\|\\<i\\> | 0.5 | 1.000 (0.21–1.00) |'), table);
  });
});
