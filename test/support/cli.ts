import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { EXAMPLES, ROOT } from './files';

/** Runs the built command in the folder of examples. */
export function cutoff(...args) {
  return cutoffIn(EXAMPLES, ...args);
}

export function cutoffIn(cwd, ...args) {
  return spawnSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
}
