import { realpathSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** The absolute path, with links resolved and in the case used on disk. The part that does not exist stays as it is written. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const absolute = resolve(path);
    return dirname(absolute) === absolute ? absolute : join(realPathOf(dirname(absolute)), basename(absolute));
  }
}

/** Whether a path is the folder or lies below it. Links are not followed. */
export function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** Hard links are the same file too. Some file systems give every file the inode 0. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  if (first && first.ino !== 0n && first.ino === second?.ino && first.dev === second.dev) return true;
  return realPathOf(a) === realPathOf(b);
}

/** The folders above an absolute path, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...ancestorsOf(folder)];
}

/** An absolute path in the case that the disk has for it, which Windows and macOS do not demand. Links are not followed. */
export function spelledAsOnDisk(path: string): string {
  const folder = dirname(path);
  if (folder === path || process.platform === 'linux') return path;
  const name = basename(realPathOf(path));
  return join(spelledAsOnDisk(folder), name.toLowerCase() === basename(path).toLowerCase() ? name : basename(path));
}
