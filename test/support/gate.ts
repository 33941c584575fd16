import { parseArguments } from '../../src/cli/arguments';
import { check, requestOf } from '../../src/engine/api';

/** Runs `cutoff check` in this process. `at` gives the path of each file that the line names. `said` holds every message. */
export async function checked(at, line) {
  const words = line.split(' ').map((word) => (/\.(csv|jsonl?)$/.test(word) ? at(word) : word));
  const { files, options } = parseArguments(['check', ...words]);
  const result = await check(files, { ...options, ...requestOf('check', files, options) });
  return { ...result, said: [...result.checks, ...result.problems].map(({ message }) => message).join('\n') };
}
