import type { Problem } from '../shared/problem';
import type { Session } from './session';

// The messages between a worker and its client.

export type Method = 'open' | 'view' | 'ask' | 'exportRows' | 'standing' | 'report' | 'save';
export type Input<M extends Method> = Parameters<Session[M]>[0];
export type Output<M extends Method> = Awaited<ReturnType<Session[M]>>;

export type Call<M extends Method = Method> = {
  [K in M]: { readonly id: number; readonly method: K; readonly input: Input<K> };
}[M];
export type ToWorker = Call | { readonly id: number; readonly method: 'cancel' };

export type FromWorker<M extends Method = Method> = { readonly id: number } & (
  | { readonly type: 'done'; readonly output: Output<M> }
  | { readonly type: 'failed'; readonly problem: Problem }
  | { readonly type: 'progress'; readonly share: number }
);
