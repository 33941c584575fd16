import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { sortedSides } from '../../src/core/sort';
import { loadFile } from '../../src/engine/load';
import { NAME_HINTS } from '../../src/infer/name-hints';
import { WorkerClient } from '../../src/live/client';
import { Budget } from '../../src/read/budget';
import { NumberBuilder, TextBuilder } from '../../src/read/builders';
import { openTable } from '../../src/read/formats/open';
import { SORT_STEP, sortInParallel } from '../../src/read/threads/sort';
import { WorkerPool } from '../../src/read/threads/worker-pool';
import { HEADER, HELPER, predictionRows, requestFor } from '../support/chunks';
import { fileWith, folderWith, jsonLines } from '../support/files';
import { WORKER } from '../support/live';
import { holds } from '../support/random';

/** All that a scan and a fetch of every row give. The last column is read as numbers, the others as texts. */
async function scanned(path, parallelism?) {
  const job = { budget: new Budget(), hints: NAME_HINTS, progress() {}, parallelism };
  const files = [{ path, size: statSync(path).size }];
  const table = await openTable({ files, isFolder: false, stamp: '', writtenAt: 0 }, job);
  const targets = table.columns.map((_, column) => ({
    column,
    path: [],
    builder: column === table.columns.length - 1 ? new NumberBuilder(job.budget, 'point') : new TextBuilder(job.budget),
  }));
  const rows = await table.scan(targets, job, 0);
  const columns = targets.map(({ builder }) =>
    builder.kind === 'text' ? [builder.codes.slice(0, rows), builder.levels] : builder.values.slice(0, rows),
  );
  const all = Array.from({ length: rows }, (_, row) => row);
  return { columns, fetched: await table.fetch(all), sparse: await table.fetch(all.filter((row) => row % 37 === 36)) };
}

async function resultOf(request) {
  const attempt = await loadFile(request);
  return attempt.failure ?? attempt.file.result({});
}

describe('reading in parallel', () => {
  let pool;
  before(() => {
    pool = new WorkerPool(3, HELPER);
    pool.spawn(2);
  });
  after(() => pool.dispose());

  async function assertSameInChunks(path, sizes) {
    const whole = await scanned(path);
    for (const chunkBytes of sizes)
      assert.deepEqual(await scanned(path, { pool, chunkBytes }), whole, `chunks of ${chunkBytes}`);
  }

  for (const width of [10, 400, 3000])
    it(`expects a little more than the number of rows where each has ${width} bytes`, async () => {
      const rows = Math.ceil(1_000_000 / width);
      const path = fileWith(`label,note\n${`1,${'a'.repeat(width - 3)}\n`.repeat(rows)}`);
      const files = [{ path, size: statSync(path).size }];
      const { expectedRows } = await openTable(
        { files, isFolder: false },
        { budget: new Budget(), hints: NAME_HINTS, progress() {} },
      );
      assert.ok(expectedRows >= rows && expectedRows < 1.1 * rows, `${expectedRows} for ${rows}`);
    });

  it('keeps records that span many chunks', async () => {
    const texts = { 20: 'a'.repeat(100_000), 40: `"${'a,b,1,0.25\n'.repeat(10_000)}"` };
    await assertSameInChunks(fileWith(HEADER + predictionRows(0, 70, (row) => texts[row] ?? 'a')), [4096, 30_000]);
  });

  it('has helpers that answer', async () => {
    const request = { step: 'count', ranges: [], taken: new Int32Array(new SharedArrayBuffer(4)) };
    assert.deepEqual(await pool.requestFromAll(SORT_STEP, request), [true, true]);
  });

  for (const lineEnd of ['\n', '\r\n', '\r']) {
    it(`keeps quoted line breaks at every split, in lines that end in ${JSON.stringify(lineEnd)}`, async () => {
      const text = HEADER + predictionRows(0, 70, (row) => `"a\n${row},b,1,0.25\n""c"""`);
      await assertSameInChunks(fileWith(`\ufeff${text.replaceAll('\n', lineEnd)}`), [7, 64]);
    });
  }

  it('reads a chunk again where a long quoted cell looks like rows', async () => {
    const note = (row) => (row % 40 === 39 ? `"${predictionRows(1000, 1200)}"` : `n${row % 5}`);
    await assertSameInChunks(fileWith(HEADER + predictionRows(0, 300, note)), [300, 4000]);
  });

  it('agrees with one pass on any mix of valid and malformed lines', () => {
    const odd = [
      '\n',
      '# note\n',
      HEADER,
      '1,a,1\n',
      '1,a,1,0.5,7\n',
      '1,"a,1,0.5\n',
      '1,a",0,\n',
      '1,é,x,NA\r\n',
      '1,"\n",0,1',
    ];
    const block = fc.oneof(
      fc.constantFrom(...odd),
      fc.nat(500).map((from) => predictionRows(from, from + 30, (row) => `n${row % 9}`)),
    );
    return holds(
      fc.asyncProperty(
        fc.array(block, { minLength: 10, maxLength: 25 }),
        fc.integer({ min: 50, max: 900 }),
        (blocks, size) => assertSameInChunks(fileWith(HEADER + predictionRows(0, 120) + blocks.join('')), [size]),
      ),
      25,
    );
  });

  it('gives the labels of JSON Lines the codes and spellings of one pass', async () => {
    const labels = [1, '1', true, 'Cat', 'cat', null, [1], 'é'];
    const records = Array.from({ length: 600 }, (_, row) => ({
      label: labels[(row * row) % (1 + (row >> 6))],
      score: row / 601,
    }));
    const text = `${jsonLines(records.slice(0, 400))}{"label":\n\n${jsonLines(records.slice(400))}{"label":1,"sc`;
    await assertSameInChunks(fileWith(text, 'predictions.jsonl'), [33, 1000]);
  });

  it('shares out the row groups of Parquet', async () => {
    const column = (name, type, cellOf) => ({
      name,
      type,
      data: Array.from({ length: 3000 }, (_, row) => cellOf(row)),
    });
    const columnData = [
      column('label', 'INT64', (row) => (row % 101 ? BigInt((row >> 7) % 3) : null)),
      column('group', 'STRING', (row) => `g${(row * row) % 23}`),
      column('score', 'DOUBLE', (row) => (row % 97 ? row / 3001 : null)),
    ];
    const path = fileWith(Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 170 })), 'predictions.parquet');
    await assertSameInChunks(path, [100]);
  });

  it('sorts as one thread does', async () => {
    const scores = Float64Array.from({ length: 200_000 }, (_, row) => (row % 9 ? Math.tan(row) : (row % 2) * -0));
    const sides = Uint8Array.from(scores, (_, row) => row % 3);
    for (const sign of [1, -1] as const)
      assert.deepEqual(await sortInParallel(pool, { scores, sides, sign }), sortedSides({ scores, sides, sign }));
  });

  const malformed = `${HEADER}${predictionRows(0, 4000, () => '"a\nb"')}1,a,1,oops\n${predictionRows(4000, 6000)}`;

  it('gives the same result, and the same line for a malformed row, with any number of threads', async () => {
    const path = fileWith(malformed);
    const whole = await resultOf(requestFor(path));
    assert.ok(whole.problems.some(({ line }) => line === 8002));
    for (const threads of [1, 2, 4]) assert.deepEqual(await resultOf(requestFor(path, threads)), whole);
  });

  it('reads a folder of large parts', async () => {
    const parts = { 'part-0.csv': HEADER + predictionRows(0, 900), 'part-1.csv': HEADER + predictionRows(900, 2000) };
    const path = folderWith(parts)();
    assert.deepEqual(await resultOf(requestFor(path, 2)), await resultOf(requestFor(path, 1, 2 ** 21)));
  });

  it('refuses as one pass does', async () => {
    const path = fileWith(`${HEADER}${predictionRows(0, 9001)}note,id,y_true,y_score\n${predictionRows(0, 9000)}`);
    const inputError = await resultOf(requestFor(path));
    assert.equal(inputError.code, 'unreadable');
    assert.deepEqual(await resultOf(requestFor(path, 2)), inputError);
    assert.equal((await resultOf({ ...requestFor(fileWith(malformed), 2), memoryLimit: 20_000 })).code, 'over-limit');
  });

  it('does the work itself where helpers cannot start, or die', async () => {
    const dying = `require('node:worker_threads').parentPort.on('message', () => process.exit(1));`;
    const path = folderWith({ 'dying.js': dying, 'a.csv': malformed });
    const whole = await resultOf(requestFor(path('a.csv')));
    for (const script of [path('missing.js'), path('dying.js')]) {
      const threadOptions = { threads: 2, chunkBytes: 1024, script };
      assert.deepEqual(await resultOf({ ...requestFor(path('a.csv')), threadOptions }), whole);
    }
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    const progress = (share) => share > 0.2 && controller.abort();
    await assert.rejects(loadFile(requestFor(fileWith(malformed), 2), { signal: controller.signal, progress }), {
      name: 'AbortError',
    });
  });

  it('works inside the worker', async () => {
    const path = fileWith(malformed);
    const client = new WorkerClient(WORKER);
    try {
      const threadOptions = { threads: 2, chunkBytes: 1024 };
      const { view } = await client.call('open', { ...requestFor(path), threadOptions, plots: true });
      assert.deepEqual(view.result, await resultOf(requestFor(path)));
    } finally {
      client.dispose();
    }
  });
});
