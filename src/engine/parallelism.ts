import type { Parallelism } from '../read/job';
import { WorkerPool } from '../read/threads/worker-pool';
import type { ThreadOptions } from './request';

const CHUNK_BYTES = 2 ** 21;

/** The caller disposes of its pool. */
export function parallelismOf({ threads, script, chunkBytes = CHUNK_BYTES }: ThreadOptions = {}): Parallelism {
  return { pool: new WorkerPool(threads, script), chunkBytes };
}
