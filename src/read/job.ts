import type { Budget } from './budget';
import type { WorkerPool } from './threads/worker-pool';

/** The resources that one read may use, and how it reports progress and is cancelled. */
export interface Job {
  readonly budget: Budget;
  /** Called often with the share done. It throws once the work is cancelled. */
  progress(share: number): void;
  readonly parallelism?: Parallelism;
  /** Whether a JSON map of maps is read as pairs, even where all its inner maps have the same keys. */
  readonly readsPairs?: boolean;
}

/** How the work on a large file is shared with other threads. */
export interface Parallelism {
  readonly pool: WorkerPool;
  readonly chunkBytes: number;
}
