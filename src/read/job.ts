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

/** The job of opening a file, whose layout may depend on what its names mean. */
export interface OpenJob extends Job {
  readonly hints: NameHints;
}

/** What the caller knows about the names of columns and files. */
export interface NameHints {
  /** Whether a word of the name is usual in a header. */
  readonly isKnown: (name: string) => boolean;
  readonly namesTruth: (name: string) => boolean;
  readonly namesPrediction: (name: string) => boolean;
  /** Whether it says "true" or "predicted" outright, which a name such as `label` or `score` does not. */
  readonly namesSide: (name: string) => boolean;
  readonly namesClassList: (name: string) => boolean;
  /** The kinds of split that a file's name mentions. */
  readonly splitsIn: (name: string) => readonly string[];
}

/** How the work on a large file is shared with other threads. */
export interface Parallelism {
  readonly pool: WorkerPool;
  readonly chunkBytes: number;
}
