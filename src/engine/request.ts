import * as v from 'valibot';
import {
  evaluateOptionsSchema,
  optionEntries,
  readOptionsSchema,
  type CommandName,
  type EvaluateOptions,
  type OptionValues,
  type ReadOptions,
} from '../shared/options';
import { badOption } from '../shared/problem';

export interface OpenRequest {
  readonly path: string;
  /** Both kinds of options override `cutoff.json`. */
  readonly readOptions: ReadOptions;
  readonly options: EvaluateOptions;
  /** Other files to read together with this one. */
  readonly pooled?: readonly string[];
  /** In bytes. */
  readonly memoryLimit?: number;
  readonly threadOptions?: ThreadOptions;
  /** Places to try for git before those on the PATH. */
  readonly gitPaths?: readonly string[];
  /** The caller only lists rows, so the result may lack costly metrics. Its problems and thresholds are complete. */
  readonly isForRows?: boolean;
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
  /** Called with each other file that the result depends on, before that file is read. */
  onDependency?(path: string): void;
}

/** How a command reads and evaluates each of its files. */
export interface CommandRequest extends Omit<OpenRequest, 'path'> {
  /** Whether `evaluate` and `compare` search for weak slices. */
  readonly findSlices?: boolean;
  progress?(path: string, share: number): void;
}

/** Sorts a command's options by the stage at which they apply, and refuses those that contradict each other. */
export function requestOf(command: CommandName, files: readonly string[], options: OptionValues): CommandRequest {
  if (options.tuneOn !== undefined && files.length > 1 && !options.pool)
    throw badOption('--tune-on holds one model\'s scores; give each file its own "tuneOn" in cutoff.json.');
  if (options.goal !== undefined && options.threshold !== undefined)
    throw badOption('--goal finds the threshold, so give only one of --goal and --threshold.');
  const used = optionEntries().filter(([, { commands }]) => commands.includes(command));
  const values = Object.fromEntries(used.map(([name]) => [name, options[name]]));
  return {
    readOptions: v.parse(readOptionsSchema, values),
    options: v.parse(evaluateOptionsSchema, values),
    findSlices: options.findSlices,
    pooled: options.pool ? files.slice(1) : undefined,
    memoryLimit: options.memoryLimit && options.memoryLimit * 2 ** 20,
  };
}
