import assert from 'node:assert/strict';
import { distinctFileNames, labelShortener } from '../../src/shared/short-names';

describe('short names', () => {
  const namesOf = (...paths) => [...distinctFileNames(paths).values()];

  it('of files have only the folders that tell them apart', () => {
    assert.deepEqual(namesOf('/w/a/p.csv', '/w/b/p.csv', '/w/b/q.csv'), ['a/p.csv', 'b/p.csv', 'q.csv']);
    assert.deepEqual(namesOf('/w/r1/eval/p.csv', 'C:\\w\\r2\\eval\\p.csv'), ['r1/…/p.csv', 'r2/…/p.csv']);
    assert.deepEqual(namesOf('/w/r1/val/p.csv', '/w/r1/test/p.csv', '/w/r2/val/p.csv'), [
      'r1/val/p.csv',
      'test/p.csv',
      'r2/val/p.csv',
    ]);
    assert.deepEqual(namesOf('p.csv', 'a/p.csv'), ['p.csv', 'a/p.csv']);
  });

  it('of classes lose a long start that they share', () => {
    const labels = ['customer_support_billing', 'customer_support_login', 'a class with a name of its own'];
    const shortLabel = labelShortener(labels);
    assert.deepEqual(
      labels.map((label) => shortLabel(label, 12)),
      ['…billing', '…login', 'a class wit…'],
    );
  });
});
