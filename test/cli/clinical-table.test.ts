import assert from 'node:assert/strict';
import { cutoff } from '../support/cli';
import { fileWith } from '../support/files';

describe('the clinical table', () => {
  const path = fileWith('site,label,score\n\\input{x}&|,1,0.9\n\\input{x}&|,0,0.6\n=B,1,0.2\n=B,0,0.1\n');
  const table = (format) => cutoff('evaluate', path, '--clinical', '--slice', 'site', '--format', format).stdout;

  it("has counts and intervals, and keeps the file's text as text", () => {
    assert.ok(table('markdown').includes('| Overall | 0.500 (0.095–0.905) [1/2] |'));
    assert.ok(table('markdown').includes(String.raw`\\input{x}\&\|`));
    assert.ok(
      table('latex').includes(String.raw`site: \textbackslash{}input\{x\}\&\textbar{} & 1.000 (0.207--1.000) [1/1]`),
    );
    assert.equal(table('csv').trimEnd().split('\n').length, 4);
  });
});
