import { parentPort } from 'node:worker_threads';
import type { Progress } from '../../engine/api';
import { problemOf } from '../../shared/problem';
import type { Call, FromWorker, Input, Method, Output, ToWorker } from '../calls';
import { WorkerSession } from './session';

const PROGRESS_INTERVAL_MS = 100;

const session = new WorkerSession();
const running = new Map<number, AbortController>();
const post = (message: FromWorker) => parentPort?.postMessage(message);

parentPort?.on('message', (message: ToWorker) => {
  if (message.method === 'cancel') running.get(message.id)?.abort();
  else void serve(message);
});

async function serve(call: Call): Promise<void> {
  const { id } = call;
  const controller = new AbortController();
  running.set(id, controller);
  let reported = performance.now();
  const progress = (share: number) => {
    if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
    reported = performance.now();
    post({ id, type: 'progress', share });
  };
  try {
    post({ id, type: 'done', output: await run(call, { signal: controller.signal, progress }) });
  } catch (error) {
    post({ id, type: 'failed', problem: problemOf(error) });
  } finally {
    running.delete(id);
  }
}

function run<M extends Method>({ method, input }: Call<M>, progress: Progress): Promise<Output<M>> {
  const handlers: Handlers = session;
  return handlers[method](input, progress);
}

type Handlers = { readonly [M in Method]: (input: Input<M>, progress: Progress) => Promise<Output<M>> };
