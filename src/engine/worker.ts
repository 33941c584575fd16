import { parentPort } from 'node:worker_threads';
import { problemOf } from '../shared/problem';
import type { Call, FromWorker, Method, Output, ToWorker } from './calls';
import type { Watcher } from './evaluate';
import { Session } from './session';

const PROGRESS_INTERVAL_MS = 100;

const session = new Session();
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

async function run(call: Call, watcher: Watcher): Promise<Output<Method>> {
  switch (call.method) {
    case 'open':
      return session.open(call.input, watcher);
    case 'view':
      return session.view(call.input);
    case 'ask':
      return session.ask(call.input);
    case 'exportRows':
      return session.exportRows(call.input);
    case 'standing':
      return session.standing(call.input);
    case 'report':
      return session.report(call.input);
    case 'save':
      return session.save(call.input);
  }
}
