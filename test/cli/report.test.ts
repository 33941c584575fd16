import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { cutoffIn } from '../support/cli';
import { example, folderWith } from '../support/files';

describe('cutoff report', () => {
  const at = folderWith({
    'spam.csv': `${example('spam.csv')}21,Hello,ham,secret\n`,
    'other.csv': example('spam.csv'),
  });
  const report = (...flags) => {
    assert.equal(cutoffIn(at(), 'report', at('spam.csv'), at('other.csv'), '-o', 'out.html', ...flags).status, 0);
    return readFileSync(at('out.html'), 'utf8');
  };

  it("holds no row's text and no folder unless rows are asked for", () => {
    const html = report();
    assert.deepEqual(
      ['Free pizza', 'secret', basename(at())].filter((text) => html.includes(text)),
      [],
    );
    assert.ok(html.includes('other.csv') && report('--rows', '5').includes('Free pizza'));
  });

  it('never overwrites a file that it reads', () => {
    assert.equal(cutoffIn(at(), 'report', 'other.csv', '-o', at('other.csv')).status, 2);
    assert.equal(readFileSync(at('other.csv'), 'utf8'), example('spam.csv'));
  });
});
