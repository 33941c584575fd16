import assert from 'node:assert/strict';
import { cutoffIn } from '../support/cli';
import { folderWith } from '../support/files';
import { run } from '../support/runs';

const shrunk = (rows) => rows.map(([id, label, score]) => [id, label, score * 0.55]);

describe('Markdown', () => {
  it("has the base, the candidate and their difference, and keeps a file's text as text", () => {
    const named = (content) => content.replace(',score', ',score @team <b>|[x](www.y.z)');
    const path = folderWith({ 'p.csv': named(run(3, shrunk)), 'old.csv': named(run(3)) });
    for (const args of [
      ['evaluate', 'p.csv'],
      ['compare', 'old.csv', 'p.csv'],
      ['check', 'p.csv', '--base', 'old.csv'],
    ]) {
      const { stdout } = cutoffIn(path(), ...args, '--format', 'markdown');
      assert.doesNotMatch(stdout, /(?<!\\)(@team|<b>|\[x)|www\./);
      assert.match(stdout, args[0] === 'evaluate' ? /\\@team/ : /\| Recall \| 0\.9\d\d \| 0\.\d+ \| −0\.\d+ \|/);
    }
  });
});
