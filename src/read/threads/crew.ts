import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Kind, Orders, Replies } from './orders';

/** More threads than this wait for the one that gathers their results. */
const MOST_THREADS = 8;
/** A helper has this many orders ahead of it, so that it stays busy while the caller does work of its own. */
const ORDERS_AHEAD = 3;

interface Helper {
  readonly worker: Worker;
  /** A helper answers in the order asked. */
  readonly waiting: ((reply: undefined) => void)[];
}

/** A list of like pieces of work, each of which a helper or the caller can do. */
export interface Chores<K extends Kind, T> {
  readonly kind: K;
  readonly count: number;
  order(index: number): Orders[K];
  /** `isDue` says that all earlier results have been taken. */
  doHere(index: number, isDue: boolean): Promise<T>;
}

/**
 * The threads that help with one evaluation. None starts before it is hired. Help is never needed: where a helper
 * cannot start, fails or dies, its reply is `undefined`, and the caller does that work itself.
 */
export class Crew {
  private helpers: Helper[] = [];
  private hired = 0;

  /** `threads` counts the caller's own. */
  constructor(
    private readonly threads = defaultThreads(),
    private readonly script = join(__dirname, 'helper.js'),
  ) {}

  /** How many helpers there are. */
  get size(): number {
    return this.helpers.length;
  }

  /** Starts helpers until there are `wanted`, or as many as are allowed. */
  hire(wanted: number): void {
    for (; this.hired < Math.min(Math.floor(wanted), this.threads - 1); this.hired++) this.start();
  }

  askAll<K extends Kind>(kind: K, order: Orders[K]): Promise<(Replies[K] | undefined)[]> {
    return Promise.all(this.helpers.map((helper) => ask(helper, kind, order)));
  }

  /** How many results `inOrder` holds at most with so many helpers. */
  static backlog(helpers: number): number {
    return 1 + 3 * ORDERS_AHEAD * helpers;
  }

  /** Yields each chore's result in order. Whichever thread is free takes the next one, the caller's included. */
  async *inOrder<K extends Kind, T>(chores: Chores<K, T>): AsyncGenerator<Replies[K] | T | undefined> {
    const done = new Map<number, Replies[K] | T | undefined>();
    const asked = new Map<number, Promise<unknown>>();
    for (let due = 0, next = 0; due < chores.count; due++) {
      const end = Math.min(chores.count, due + Crew.backlog(this.helpers.length));
      while (!done.has(due)) {
        const own = next < end ? next++ : undefined;
        for (const helper of this.helpers) {
          while (helper.waiting.length < ORDERS_AHEAD && next < end) {
            const index = next++;
            const reply = ask(helper, chores.kind, chores.order(index));
            asked.set(
              index,
              reply.then((result) => done.set(index, result)),
            );
          }
        }
        if (own === undefined) await asked.get(due);
        else done.set(own, await chores.doHere(own, own === due));
        // Replies, and the call to cancel, arrive only between turns of the event loop.
        await setImmediate();
      }
      yield done.get(due);
      done.delete(due);
    }
  }

  dispose(): void {
    this.hired = Infinity;
    for (const { worker } of this.helpers.splice(0)) void worker.terminate();
  }

  private start(): void {
    let worker: Worker;
    try {
      worker = new Worker(this.script);
    } catch {
      return;
    }
    const helper: Helper = { worker, waiting: [] };
    const leave = () => {
      this.helpers = this.helpers.filter((other) => other !== helper);
      for (const resolve of helper.waiting.splice(0)) resolve(undefined);
    };
    worker.on('message', (reply: undefined) => helper.waiting.shift()?.(reply));
    worker.on('error', leave).on('exit', leave);
    this.helpers.push(helper);
  }
}

function ask<K extends Kind>({ worker, waiting }: Helper, kind: K, order: Orders[K]): Promise<Replies[K] | undefined> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    worker.postMessage({ kind, order });
  });
}

function defaultThreads(): number {
  const given = Number(process.env.CUTOFF_THREADS);
  return Number.isInteger(given) && given > 0 ? Math.min(given, 64) : Math.min(availableParallelism(), MOST_THREADS);
}
