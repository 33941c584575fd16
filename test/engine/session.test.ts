import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { Session } from '../../src/engine/session';
import { fileWith } from '../support/files';
import { HEADER, predictionRows, requestFor } from '../support/pieces';

const ROWS = 5000;
const START = HEADER + predictionRows(0, ROWS);

describe('a session on a file that grows', () => {
  it('keeps its last evaluation whole when reading the new rows is cancelled', async () => {
    const path = fileWith(START);
    const request = { ...requestFor(path, 2, 4096), revision: '', plots: true };
    const session = new Session();
    const first = await session.open(request, {});
    appendFileSync(path, predictionRows(ROWS, ROWS + 100));
    const controller = new AbortController();
    const progress = (share) => share > 0.79 && controller.abort();
    await assert.rejects(session.open(request, { signal: controller.signal, progress }));
    assert.deepEqual((await session.view({ decision: {}, held: undefined })).result, first.view.result);
    const fresh = await new Session().open({ ...request, splitting: undefined }, {});
    assert.deepEqual((await session.open(request, {})).view.plots, fresh.view.plots);
  });
});
