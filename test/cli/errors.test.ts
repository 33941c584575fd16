import assert from 'node:assert/strict';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';

const manyRows = (make) => Array.from({ length: 400 }, (_, row) => make(row));

describe('cutoff errors', () => {
  const path = folderWith({
    'new.csv':
      'id,text,label,score\na,"=1+1\u001b[2J",0,0.9\nb,two,1,0.3\nc,three,1,0.8\nd,four,0,0.1\ne,five,1,0.02\n',
    'old.csv': 'id,label,score\nb,1,0.7\na,0,0.9\nc,1,0.4\nd,0,0.1\ne,1,0.02\n',
    'tags.csv': 'true_bug,true_docs,score_bug,score_docs\n1,0,0.9,0.8\n0,1,0.1,0.7\n1,1,0.2,0.9\n0,0,0.1,0.2\n',
  });
  const json = (...args) => JSON.parse(cutoffIn(path(), 'errors', ...args, '--json').stdout);

  it('lists all errors, the most confident first', () => {
    const { total, rows } = json('new.csv', '--limit', '2');
    assert.equal(total, 3);
    assert.deepEqual(
      rows.map(({ line, truth, predicted, score }) => [line, truth, predicted, score]),
      [
        [6, '1', '0', 0.02],
        [2, '0', '1', 0.9],
      ],
    );
  });

  it('lists the broken and the fixed rows against a base', () => {
    assert.deepEqual(
      json('new.csv', '--base', 'old.csv').rows.map(({ change, cells }) => [change, cells.id]),
      [
        ['broken', 'b'],
        ['fixed', 'c'],
      ],
    );
  });

  it('lists the rows of a multilabel file that have any label wrong', () => {
    assert.deepEqual(
      json('tags.csv')
        .rows.map(({ row }) => row)
        .sort(),
      [1, 3],
    );
  });

  it("keeps a cell's text as text in a table and in CSV", () => {
    for (const format of ['text', 'csv']) {
      const { stdout } = cutoffIn(path(), 'errors', 'new.csv', '--cell', 'fp', '--format', format);
      assert.ok(stdout.includes(`${format === 'csv' ? "'" : ''}=1+1\\u001b[2J`), stdout);
    }
  });

  it('writes the same header as CSV when no row matches', () => {
    const asCsv = (...args) => cutoffIn(path(), 'errors', ...args, '--format', 'csv').stdout;
    assert.equal(
      asCsv('new.csv', '--base', 'old.csv', '--search', 'nowhere').trim(),
      'line,change,truth,predicted,score,id,text,label,score (file)',
    );
    assert.equal(asCsv('tags.csv', '--limit', '0').trim(), asCsv('tags.csv').split(/\r?\n/)[0]);
  });

  const oddFiles = {
    miscalibrated: csv(
      'label,score',
      manyRows((row) => [Number(row % 10 === 0), row % 10 === 0 ? 0.9 : 0.4]),
    ),
    'inverted-scores': csv(
      'label,score',
      manyRows((row) => [row % 2, row % 2 ? 0.2 : 0.7]),
    ),
    'guessed-positive': csv(
      'label,score',
      manyRows((row) => [row % 2 ? 'cat' : 'dog', row % 2 ? 0.8 : 0.1]),
    ),
    'class-mismatch': csv(
      'label,prob_0,prob_1,prob_2',
      manyRows((row) => [row % 3, ...[0, 1, 2].map((index) => (index === (row + 1) % 3 ? 0.8 : 0.1))]),
    ),
  };
  for (const [code, text] of Object.entries(oddFiles))
    it(`reports ${code} as evaluate does, with the same metrics for any readings on offer`, () => {
      const folder = folderWith({ 'a.csv': text })();
      const [listed, evaluated] = ['errors', 'evaluate'].map(
        (command) => JSON.parse(cutoffIn(folder, command, 'a.csv', '--json').stdout).problems,
      );
      assert.ok(listed.some((problem) => problem.code === code));
      assert.deepEqual(listed, evaluated);
    });

  it('names the cells that there are', () => {
    const { status, stderr } = cutoffIn(path(), 'errors', 'new.csv', '--cell', 'cat:dog');
    assert.equal(status, 2);
    assert.match(stderr, /use fp, fn, tp, tn, band, suspect, sample, or TRUTH:PREDICTED with two of "1" and "0"/);
  });
});
