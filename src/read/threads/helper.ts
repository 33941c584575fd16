import { parentPort } from 'node:worker_threads';
import { READ_CHUNK } from '../formats/chunks/chunk';
import { SORT_STEP } from './sort';
import type { HelperJob } from './worker-pool';

/** Every job by its name. Parquet's is loaded only when it is needed. */
const JOBS: Readonly<Record<string, () => Promise<HelperJob<unknown, unknown>>>> = {
  [READ_CHUNK.name]: () => Promise.resolve(READ_CHUNK),
  [SORT_STEP.name]: () => Promise.resolve(SORT_STEP),
  'row-group': async () => (await import('../formats/parquet/scan')).READ_ROW_GROUP,
};

let queue = Promise.resolve();

// A failure is reported only as `undefined`. The caller then repeats the work, and gets any real error itself.
parentPort?.on('message', ({ name, request }: { name: string; request: unknown }) => {
  const run = async () => (await JOBS[name]()).run(request);
  queue = queue.then(async () => parentPort?.postMessage(await run().catch(() => undefined)));
});
