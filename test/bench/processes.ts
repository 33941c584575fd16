// Runs Python and Cutoff's command line as whole processes, and times them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/files';

export type Command = readonly string[];

export interface Timing {
  /** The median. */
  readonly seconds: number;
  /** The highest peak of resident memory. */
  readonly bytes: number;
  readonly runs: number;
  /** What each run printed. */
  readonly outputs: readonly string[];
}

const PACKAGES =
  'python=3.12 pandas scikit-learn polars pyarrow numpy pyspark openjdk=17 python-duckdb trec_eval seqeval pycocotools cleanlab deno'.split(
    ' ',
  );

/** These slow down NumPy's arithmetic or Node's start. */
const UNSET = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, NODE_EXTRA_CA_CERTS: undefined };

export function cutoff(...args: string[]): Command {
  return [process.execPath, join(ROOT, 'dist', 'cli.js'), ...args];
}

/** `script` is relative to this folder. */
export function python(script: string, ...args: string[]): Command {
  return [interpreter(), join(__dirname, script), ...args];
}

/** A program of the same environment as Python. */
export function besidePython(name: string): string {
  return join(dirname(interpreter()), name);
}

/** Returns the standard output. Throws with the end of the standard error if the command fails. */
export function run([program, ...args]: Command): string {
  const env = { ...process.env, ...UNSET };
  const { status, stdout, stderr, error } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0) throw error ?? new Error(stderr.trim().slice(-600) || `${program} was stopped`);
  return stdout;
}

/** Times each command `runs` times. The commands take turns, so that a slow period on the machine affects all alike. */
export function race(...commands: { command: Command; runs: number }[]): Timing[] {
  const samples = commands.map(() => []);
  for (let round = 0; commands.some(({ runs }) => round < runs); round++) {
    for (const [index, { command, runs }] of commands.entries())
      if (round < runs) samples[index].push(JSON.parse(run(python('python/measure.py', ...command))));
  }
  return samples.map((own) => ({
    seconds: median(own.map(({ seconds }) => seconds)),
    bytes: Math.max(...own.map(({ bytes }) => bytes)),
    runs: own.length,
    outputs: own.map(({ output }) => output),
  }));
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Creates the environment on first use. */
function interpreter(): string {
  if (process.env.CUTOFF_BENCH_PYTHON) return process.env.CUTOFF_BENCH_PYTHON;
  const prefix = join(ROOT, '.cache', 'bench-python');
  const path = join(prefix, 'bin', 'python');
  if (existsSync(path)) return path;
  console.error('Creating a Python environment from conda-forge…');
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  if (spawnSync('micromamba', [...args, ...PACKAGES], { stdio: ['ignore', 2, 2] }).status === 0) return path;
  throw new Error('Install micromamba, or set CUTOFF_BENCH_PYTHON to a Python that has the libraries.');
}
