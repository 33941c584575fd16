import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { unreadable } from '../../read/revision';
import type { Choices, Decision } from '../../shared/choices';
import { Refusal } from '../../shared/problem';
import { quote } from '../../shared/text';
import { hasCode } from '../system-error';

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

/** `onFound` hears of the file before it is parsed, so that a broken or unreadable one can be watched for its repair. */
export async function settingsFor(file: string, onFound?: (path: string) => void): Promise<Settings> {
  const config = await nearestConfig(dirname(resolve(file)), onFound);
  if (!config) return { choices: {}, decision: {}, bounds: [] };
  return (await import('./parse')).settingsIn(config, resolve(file));
}

/** The `cutoff.json` in a folder, or in the nearest folder above it that has one. */
export async function nearestConfig(folder: string, onFound?: (path: string) => void): Promise<ConfigFile | undefined> {
  const path = join(folder, CONFIG_NAME);
  const text = await readFile(path, 'utf8').catch(async (error: unknown) => {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR')) return undefined;
    onFound?.(path);
    // In a folder that is closed, there may well be no such file to blame.
    const isClosed = await stat(path).then(
      () => false,
      (cause: unknown) => hasCode(cause, 'EACCES'),
    );
    throw isClosed ? closedFolder(folder) : unreadable(path, error);
  });
  if (text === undefined) return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder), onFound);
  onFound?.(path);
  return { path, text };
}

function closedFolder(folder: string): Refusal {
  return new Refusal(
    'unreadable',
    `You have no permission to open the folder ${quote(basename(folder))}, or one above it; change its permissions.`,
  );
}
