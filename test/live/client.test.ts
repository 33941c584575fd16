import assert from 'node:assert/strict';
import { WorkerClient } from '../../src/live/client';
import { fileWith } from '../support/files';
import { predictions, WORKER } from '../support/live';

describe("a worker's client", () => {
  const client = new WorkerClient(WORKER);
  const open = (watcher = {}) =>
    client.call('open', { path: fileWith(predictions(10)), readOptions: {}, options: {}, plots: false }, watcher);
  const isCancelled = ({ problem }) => problem.code === 'cancelled';
  afterEach(() => client.dispose());

  it('refuses a call that was cancelled before it began', async () => {
    await assert.rejects(open({ signal: AbortSignal.abort() }), isCancelled);
  });

  it('fails open calls when it is disposed of, and starts another worker for the next', async () => {
    const first = open();
    client.dispose();
    await assert.rejects(first, isCancelled);
    assert.equal((await open()).view.result.rows, 10);
  });
});
