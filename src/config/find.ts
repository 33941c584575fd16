import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { hasCode, unreadable } from '../read/files/errors';
import { requireReadable } from '../read/files/readable';
import { spelledAsOnDisk } from '../read/files/real-path';
import { InputError } from '../shared/problem';
import { quote } from '../shared/text';
import { settingsIn } from './parse';
import { CONFIG_NAME, NO_SETTINGS, type ConfigFile, type Settings } from './settings';

/** `onFound` is called before the file is read, so that a broken or unreadable one can be watched for a fix. */
export async function settingsFor(file: string, onFound?: (path: string) => void): Promise<Settings> {
  const path = spelledAsOnDisk(resolve(file));
  const config = await nearestConfig(dirname(path), onFound);
  return config ? settingsIn(config, path) : NO_SETTINGS;
}

/** The `cutoff.json` in a folder, or in the nearest folder above it that has one. */
export async function nearestConfig(folder: string, onFound?: (path: string) => void): Promise<ConfigFile | undefined> {
  const path = join(folder, CONFIG_NAME);
  // Passing over it would give other numbers than the command line does.
  const exists = existsSync(path);
  if (exists) {
    requireReadable(path);
    onFound?.(path);
  }
  const text = await readFile(path, 'utf8').catch(async (error: unknown) => {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR')) return undefined;
    if (!exists) onFound?.(path);
    // If the folder itself is inaccessible, the file may not exist at all, so the error names the folder.
    const cause = await stat(path).catch((failure: unknown) => failure);
    if (!hasCode(cause, 'EACCES')) throw unreadable(path, error);
    const message = `You have no permission to open the folder ${quote(basename(folder))}, or one above it; change its permissions.`;
    throw new InputError('unreadable', message);
  });
  if (text === undefined) return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder), onFound);
  if (!exists) onFound?.(path);
  return { path, text };
}
