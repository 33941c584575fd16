import { Worker } from 'node:worker_threads';
import type { Progress } from '../engine/api';
import { InputError, problem, reasonOf, type Problem } from '../shared/problem';
import type { FromWorker, Input, Method, Output } from './calls';

export { DEFAULT_MEMORY } from '../read/limits';

export const CANCELLED = problem('cancelled', 'Reading was cancelled.');

/** One worker, started on first use. If it dies, every open call fails, and the next call starts another. */
export class WorkerClient {
  private worker: Worker | undefined;
  private readonly open = new Map<number, { receive(message: FromWorker): void }>();
  private lastId = 0;

  constructor(
    private readonly script: string,
    private readonly onDeath?: (problem: Problem) => void,
  ) {}

  /** Rejects with an `InputError`. */
  call<M extends Method>(method: M, input: Input<M>, watcher: Progress = {}): Promise<Output<M>> {
    if (watcher.signal?.aborted) return Promise.reject(InputError.of(CANCELLED));
    const worker = (this.worker ??= this.start());
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const cancel = () => worker.postMessage({ id, method: 'cancel' });
      const receive = (message: FromWorker<M>) => {
        if (message.type === 'progress') return watcher.progress?.(message.share);
        this.open.delete(id);
        watcher.signal?.removeEventListener('abort', cancel);
        if (message.type === 'done') resolve(message.output);
        else reject(InputError.of(message.problem));
      };
      this.open.set(id, { receive });
      watcher.signal?.addEventListener('abort', cancel);
      worker.postMessage({ id, method, input });
    });
  }

  /** Ends the worker, which gives back all of its memory. */
  dispose(): void {
    const { worker } = this;
    this.fail(CANCELLED);
    void worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    const died = (cause: unknown) => {
      if (this.worker !== worker) return;
      const death = problem('internal-error', `The evaluation stopped unexpectedly (${reasonOf(cause)}); try again.`);
      this.fail(death);
      this.onDeath?.(death);
    };
    worker.on('message', (message: FromWorker) => this.open.get(message.id)?.receive(message));
    worker.on('error', died);
    worker.on('exit', (code) => died(`exit code ${code}`));
    return worker;
  }

  private fail(cause: Problem): void {
    this.worker = undefined;
    for (const [id, call] of this.open) call.receive({ id, type: 'failed', problem: cause });
  }
}

/** Starting and ending workers without pause can crash Electron on Windows, so the shared one waits for more work. */
const IDLE_MS = 30_000;

/** A file with an open panel has its own worker. All other files share one, which stops once it has been idle. */
export class WorkerClients {
  private readonly shared: WorkerClient;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly script: string,
    private readonly idleMs = IDLE_MS,
  ) {
    this.shared = new WorkerClient(script);
  }

  dedicated(onDeath: (problem: Problem) => void): WorkerClient {
    return new WorkerClient(this.script, onDeath);
  }

  inTurn<T>(work: (client: WorkerClient) => Promise<T>): Promise<T> {
    this.waiting++;
    clearTimeout(this.idleTimer);
    const done = this.queue.then(() => work(this.shared));
    this.queue = done
      .catch(() => undefined)
      .then(() => {
        if (--this.waiting === 0) this.idleTimer = setTimeout(() => this.shared.dispose(), this.idleMs).unref();
      });
    return done;
  }

  dispose(): void {
    clearTimeout(this.idleTimer);
    this.shared.dispose();
  }
}
