import { parentPort } from 'node:worker_threads';
import { readLoosePiece } from '../formats/pieces/piece';
import { syntaxOf } from '../formats/pieces/recipe';
import type { Kind, Replies, ToHelper } from './orders';
import { sortShare } from './sort';

let queue = Promise.resolve();

// A failure needs no explaining: the caller does the work again, and meets the problem itself if there is one.
parentPort?.on('message', (message: ToHelper) => {
  queue = queue.then(async () => parentPort?.postMessage(await run(message).catch(() => undefined)));
});

async function run({ kind, order }: ToHelper): Promise<Replies[Kind]> {
  switch (kind) {
    case 'piece':
      return readLoosePiece(order, syntaxOf(order.recipe));
    case 'group':
      return (await import('../formats/parquet-scan')).readLooseGroup(order);
    case 'sort':
      return sortShare(order);
  }
}
