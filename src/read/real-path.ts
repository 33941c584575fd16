import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The canonical path, with links resolved and in the case used on disk. A path that does not exist is unchanged. */
export function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

export async function isSameFile(a: string, b: string): Promise<boolean> {
  return (await realPathOf(a)) === (await realPathOf(b));
}

/** The folders above an absolute path, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...ancestorsOf(folder)];
}
