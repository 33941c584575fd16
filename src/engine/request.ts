import type { EvaluateOptions, ReadOptions } from '../shared/options';

export interface OpenRequest {
  readonly path: string;
  /** Both kinds of options override `cutoff.json`. */
  readonly readOptions: ReadOptions;
  readonly options: EvaluateOptions;
  /** In bytes. */
  readonly memoryLimit?: number;
  readonly threadOptions?: ThreadOptions;
  /** Places to try for git before those on the PATH. */
  readonly gitPaths?: readonly string[];
}

/** How large files are split among threads. No result depends on it. */
export interface ThreadOptions {
  /** Includes the calling thread. The default is `CUTOFF_THREADS`, or else one for each core. */
  readonly threads?: number;
  readonly chunkBytes?: number;
  /** The path of the worker pool's script, if it is not in the same folder as this bundle. */
  readonly script?: string;
}

/** Lets a caller follow and cancel the reading of a file. */
export interface Progress {
  readonly signal?: AbortSignal;
  progress?(share: number): void;
}

/** How a command reads and evaluates each of its files. */
export interface CommandRequest extends Omit<OpenRequest, 'path'> {
  progress?(path: string, share: number): void;
}
