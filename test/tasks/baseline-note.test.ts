import assert from 'node:assert/strict';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';

describe('the note about the majority baseline', () => {
  /** Each cell is a truth, a prediction and a number of rows. */
  const evaluate = (header, ...cells) => {
    const rows = cells.flatMap(([truth, prediction, count]) => Array(count).fill([truth, prediction]));
    return cutoffIn(folderWith({ 'p.csv': csv(header, rows) })(), 'evaluate', 'p.csv');
  };
  const NOTE = /no better than always answering/;

  it('is absent for a model that looks for a rare class', () => {
    const scores = evaluate('y_true,y_score', [1, 0.9, 40], [0, 0.7, 100], [0, 0.1, 860]);
    const labels = evaluate('y_true,y_pred', [1, 1, 40], [0, 1, 100], [0, 0, 860]);
    assert.doesNotMatch(scores.stderr + labels.stderr, NOTE);
    assert.match(scores.stdout, /ROC AUC/);
    assert.doesNotMatch(labels.stdout, /ROC AUC|\n\n\n/);
  });

  it('is there for predicted labels that never vary, or whose classes are both common', () => {
    assert.match(evaluate('y_true,y_pred', [1, 0, 40], [0, 0, 960]).stderr, NOTE);
    assert.match(evaluate('y_true,y_pred', [1, 1, 20], [1, 0, 20], [0, 1, 25], [0, 0, 35]).stderr, NOTE);
  });

  it('is there for several classes', () => {
    const cells = [
      ['a', 'a', 50],
      ['a', 'b', 30],
      ['b', 'b', 10],
      ['c', 'c', 10],
    ];
    assert.match(evaluate('y_true,y_pred', ...cells).stderr, NOTE);
  });
});
