import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** The canonical path, with links resolved and in the case used on disk. A path that does not exist is unchanged. */
export function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** Hard links are the same file too. Some file systems give every file the inode 0. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  if (first && first.ino !== 0n && first.ino === second?.ino && first.dev === second.dev) return true;
  return (await realPathOf(a)) === (await realPathOf(b));
}

/** The folders above an absolute path, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...ancestorsOf(folder)];
}

/** An absolute path in the case that the disk has for it, which Windows and macOS do not demand. Links are not followed. */
export async function spelledAsOnDisk(path: string): Promise<string> {
  const folder = dirname(path);
  if (folder === path || process.platform === 'linux') return path;
  const name = basename(await realPathOf(path));
  return join(
    await spelledAsOnDisk(folder),
    name.toLowerCase() === basename(path).toLowerCase() ? name : basename(path),
  );
}
