import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { WorkerSession } from '../../src/live/worker/session';
import { HEADER, predictionRows, requestFor } from '../support/chunks';
import { fileWith } from '../support/files';

const ROWS = 5000;
const START = HEADER + predictionRows(0, ROWS);

describe('a session on a file that grows', () => {
  it('keeps its last evaluation whole when reading the new rows is cancelled', async () => {
    const path = fileWith(START);
    const request = { ...requestFor(path, 2, 4096), plots: true };
    const session = new WorkerSession();
    const first = await session.open(request, {});
    appendFileSync(path, predictionRows(ROWS, ROWS + 100));
    const controller = new AbortController();
    const progress = (share) => share > 0.79 && controller.abort();
    await assert.rejects(session.open(request, { signal: controller.signal, progress }));
    assert.deepEqual((await session.view({ options: {}, held: undefined })).result, first.view.result);
    const fresh = await new WorkerSession().open({ ...request, threadOptions: undefined }, {});
    assert.deepEqual((await session.open(request, {})).view.plots.models, fresh.view.plots.models);
  });
});
