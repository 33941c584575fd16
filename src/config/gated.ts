import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { unreadable } from '../read/revision';
import { hasCode } from '../read/system-error';
import { matches, parseConfig, patternFor } from './parse';
import { limitsOf, type ConfigFile } from './settings';

/** Each pattern of a `cutoff.json` that has a `min` or a `max`, with the files on disk that it matches. */
export async function gatedFiles(config: ConfigFile): Promise<{ pattern: string; files: string[] }[]> {
  const root = dirname(config.path);
  const gated = parseConfig(config).flatMap(([pattern, entry]) =>
    limitsOf(entry).length > 0 ? expandBraces(pattern) : [],
  );
  return Promise.all(
    gated.map(async (pattern) => {
      const literal = join(root, unescaped(pattern));
      if (await stat(literal).catch(() => undefined)) return { pattern, files: [literal] };
      const { base, glob } = picomatch.scan(pattern);
      const found = await filesBelow(
        join(root, unescaped(base)),
        glob.includes('**') ? MAX_DEPTH : glob.split('/').length,
      );
      return {
        pattern,
        files: found.filter((file) => file !== config.path && matches(pattern, patternFor(config.path, file))).sort(),
      };
    }),
  );
}

/** Symbolic links are followed, so the depth is limited to stop cycles. */
const MAX_DEPTH = 16;

/** Expands `runs/{a,b}/p.csv` to two patterns that must each match. It leaves extensions such as `*.{csv,tsv}`. */
function expandBraces(pattern: string): string[] {
  const found = /^([^*?]*?)(?<!\\){([^{}]*,[^{}]*)}(.*)$/.exec(pattern);
  return found && !found[1].endsWith('.')
    ? found[2].split(',').flatMap((part) => expandBraces(found[1] + part + found[3]))
    : [pattern];
}

/** In a pattern a backslash is always an escape. If it were left in the path, Windows would take it for a separator. */
function unescaped(pattern: string): string {
  return pattern.replace(/\\(.)/g, '$1');
}

async function filesBelow(folder: string, depth: number): Promise<string[]> {
  if (depth === 0) return [];
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    // A folder that cannot be listed may hold the very file that would fail.
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw unreadable(folder, error);
  });
  const own = entries.filter(({ name }) => name !== '.git' && name !== 'node_modules');
  const found = await Promise.all(
    own.map(async (entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      return target?.isDirectory() ? filesBelow(path, depth - 1) : [path];
    }),
  );
  return found.flat();
}
