import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { unreadable } from '../../read/revision';
import type { Choices, Decision } from '../../shared/choices';

export const CONFIG_NAME = 'cutoff.json';

/** What `cutoff.json` says about one prediction file. */
export interface Settings {
  /** The `cutoff.json`, if any of its patterns matches the file. */
  readonly path?: string;
  readonly choices: Choices;
  readonly decision: Decision;
  readonly bounds: readonly Bound[];
}

/** A `min` or a `max` for `cutoff check`. */
export interface Bound {
  readonly kind: 'min' | 'max';
  readonly metric: string;
  readonly limit: number;
}

/** Each metric's last bound of each kind. */
export function lastBounds(bounds: readonly Bound[]): Bound[] {
  return [...new Map(bounds.map((bound) => [`${bound.kind} ${bound.metric}`, bound])).values()];
}

export interface ConfigFile {
  readonly path: string;
  readonly text: string;
}

/** `onFound` hears of the file before it is parsed, so that a broken one can be watched for its repair. */
export async function settingsFor(file: string, onFound?: (path: string) => void): Promise<Settings> {
  const config = await nearestConfig(dirname(resolve(file)));
  if (!config) return { choices: {}, decision: {}, bounds: [] };
  onFound?.(config.path);
  return (await import('./parse')).settingsIn(config, resolve(file));
}

/** The `cutoff.json` in a folder, or in the nearest folder above it that has one. */
export async function nearestConfig(folder: string): Promise<ConfigFile | undefined> {
  const path = join(folder, CONFIG_NAME);
  try {
    return { path, text: await readFile(path, 'utf8') };
  } catch (error) {
    const absent =
      error instanceof Error && 'code' in error && ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(String(error.code));
    if (!absent) throw unreadable(path, error);
  }
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}
