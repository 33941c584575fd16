import assert from 'node:assert/strict';
import { compare } from '../../src/engine/commands/compare';
import { hashKey } from '../../src/read/cells/key';
import { csv, fileWith } from '../support/files';
import { resultOf } from '../support/results';

const [A, B] = ['idjjddebekmfhdjm', 'iddeicmadjdmaojh'];

/** Rows of `id, label, score` that are all predicted correctly. The first is A's and the last is B's. */
function perfectRows(count) {
  const others = Array.from({ length: count - 2 }, (_, row) => [`r${row}`, row % 2, row % 2 ? 0.8 : 0.2]);
  return [[A, 1, 0.9], ...others, [B, 0, 0.1]];
}

const predictions = (rows) => fileWith(csv('id,label,score', rows));
const codesOf = ({ problems }) => problems.map(({ code }) => code);
const comparisonOf = async (files, readOptions = {}) =>
  (await compare(files, { readOptions, options: {} })).comparisons[0];

async function withLabels(rows, labelRows) {
  const labels = fileWith(
    csv(
      'id,label',
      labelRows.map(([id, label]) => [id, label]),
    ),
  );
  return resultOf(
    fileWith(
      csv(
        'id,score',
        rows.map(([id, , score]) => [id, score]),
      ),
    ),
    { labels },
  );
}

describe('two ids with the same hash', () => {
  it('are what these tests use', () => assert.equal(hashKey(A), hashKey(B)));

  for (const count of [40, 70_000])
    describe(`among ${count} rows`, () => {
      const rows = perfectRows(count);

      it('are not a repeat, though a real one is', async () => {
        assert.ok(!codesOf(await resultOf(predictions(rows))).includes('duplicate-ids'));
        const { problems } = await resultOf(predictions([...rows, rows[0]]));
        assert.match(problems.find(({ code }) => code === 'duplicate-ids').message, /^1 row repeats/);
      });

      it('each get their own label', async () => {
        const result = await withLabels(rows, rows.toReversed());
        assert.deepEqual([result.rows, result.models[0].accuracy], [count, 1]);
        assert.ok(!codesOf(result).includes('duplicate-ids'));
      });

      it('leave the one without a label unpaired', async () => {
        const result = await withLabels(rows, rows.slice(1));
        assert.deepEqual([result.rows, result.models[0].accuracy], [count - 1, 1]);
      });

      it('pair with themselves in a compared file', async () => {
        const { sharedRows, identical } = await comparisonOf([predictions(rows), predictions(rows.toReversed())]);
        assert.deepEqual([sharedRows, identical], [count, true]);
      });

      it('pair with themselves in stacked models', async () => {
        const stacked = [...rows.map((row) => ['a', ...row]), ...rows.toReversed().map((row) => ['b', ...row])];
        const result = await resultOf(fileWith(csv('model,id,label,score', stacked)));
        assert.deepEqual([result.rows, ...result.models.map(({ accuracy }) => accuracy)], [count, 1, 1]);
      });

      it('are two groups', async () => {
        const result = await resultOf(predictions([...rows, rows[0]]), { group: 'id', aggregate: 'max' });
        assert.equal(result.rows, count);
      });
    });

  it('do not pair where each of two short files has one of them', async () => {
    const rows = perfectRows(40);
    const [withA, withB] = [rows.slice(0, -1), [rows.at(-1), ...rows.slice(1, -1)]];
    assert.equal((await withLabels(withA, withB)).rows, 38);
    const { unmatchedRows, relabelledRows } = await comparisonOf([predictions(withA), predictions(withB)]);
    assert.deepEqual([unmatchedRows, relabelledRows], [2, 0]);
  });
});

describe('the keys of groups', () => {
  it('tell many groups apart, and gather the rows without one', async () => {
    const rows = Array.from({ length: 9000 }, (_, row) => [`p${row % 4500}`, row % 2, (row % 7) / 7]);
    const file = fileWith(csv('patient,label,score', [...rows, ['NA', 1, 0.5], ['', 0, 0.5]]));
    assert.equal((await resultOf(file, { group: 'patient' })).groups, 4501);
  });
});
