import { readdir, stat } from 'node:fs/promises';
import { isAbsolute, join, normalize, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { hasCode, unreadable } from '../read/files/errors';
import { inNumberOrder } from '../shared/text';
/** Symbolic links are followed, so the depth is limited to stop cycles. */
const MAX_DEPTH = 16;

/** The files below the fixed start of a pattern, as deep as the pattern reaches. */
export function filesNear(root: string, pattern: string): Promise<string[]> {
  const { base, glob } = picomatch.scan(pattern);
  return filesBelow(resolve(root, unescaped(base)), glob.includes('**') ? MAX_DEPTH : glob.split('/').length);
}

/** Windows' shells do not expand a pattern such as `runs\*.csv`. One that names a file, or matches none, stays. */
export async function expandPatterns(paths: readonly string[]): Promise<string[]> {
  return (await Promise.all(paths.map(expandPattern))).flat();
}

async function expandPattern(path: string): Promise<string[]> {
  if (!/[*?]/.test(path) || (await stat(path).catch(() => undefined))) return [path];
  const withSlashes = (text: string) => text.split(sep).join('/');
  // Only `*` and `?` are wildcards here, as in a shell.
  const pattern = withSlashes(normalize(path)).replace(/[[\]{}()!|]/g, '\\$&');
  const isMatch = picomatch(pattern, { nocase: process.platform === 'win32' });
  const found = (await filesNear('', pattern)).map((file) => (isAbsolute(path) ? file : relative('', file)));
  const matched = found.filter((file) => isMatch(withSlashes(file)));
  return matched.length > 0 ? matched.sort(inNumberOrder) : [path];
}

/** In a pattern a backslash is always an escape. If it were left in the path, Windows would take it for a separator. */
export function unescaped(pattern: string): string {
  return pattern.replace(/\\(.)/g, '$1');
}

async function filesBelow(folder: string, depth: number): Promise<string[]> {
  if (depth === 0) return [];
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    // A folder that cannot be listed may hold the very file that would fail.
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw unreadable(folder, error);
  });
  const visible = entries.filter(({ name }) => name !== '.git' && name !== 'node_modules');
  const found = await Promise.all(
    visible.map(async (entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      return target?.isDirectory() ? filesBelow(path, depth - 1) : [path];
    }),
  );
  return found.flat();
}
