import assert from 'node:assert/strict';
import { cutoffIn } from '../support/cli';
import { folderWith } from '../support/files';

describe('folds', () => {
  // Each fold ranks perfectly, on a scale of its own.
  const path = folderWith({
    'a.csv': 'label,score\n1,0.4\n0,0.3\n',
    'b.csv': 'label,score\n1,0.8\n0,0.7\n',
    'c.csv': 'y,score\n1,0.8\n0,0.7\n',
  });

  it('are pooled from files, with a remark where the pooled value and the mean disagree', () => {
    const args = ['evaluate', 'a.csv', 'b.csv', '--pool', '--slice', 'file'];
    const { rows, models } = JSON.parse(cutoffIn(path(), ...args, '--json').stdout);
    assert.deepEqual([rows, models[0].rocAuc, models[0].acrossSlices.file.rocAuc], [4, 0.75, { mean: 1, sd: 0 }]);
    assert.match(cutoffIn(path(), ...args).stdout, /Pooled, ROC AUC is 0.750, but its mean over the folds is 1.000/);
  });

  it('are not pooled from files with other columns, or from one file twice', () => {
    assert.match(cutoffIn(path(), 'evaluate', 'a.csv', 'c.csv', '--pool').stderr, /"c.csv" has other columns/);
    assert.match(cutoffIn(path(), 'evaluate', 'a.csv', './a.csv', '--pool').stderr, /named twice/);
  });
});
