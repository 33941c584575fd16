import { basename } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';
import { isWithin, realPathOf } from './real-path';

// A process can be confined to some folders. They are kept in its environment, so that every thread started later has them.

const VARIABLE = 'CUTOFF_READABLE_FOLDERS';

export function readOnlyUnder(folders: readonly string[]): void {
  process.env[VARIABLE] = JSON.stringify(folders.map(realPathOf));
}

export function isReadable(path: string): boolean {
  const folders = process.env[VARIABLE];
  return folders === undefined || isUnder(path, v.parse(v.array(v.string()), JSON.parse(folders)));
}

export function requireReadable(path: string): void {
  if (isReadable(path)) return;
  const message = `${quote(basename(path))} is outside the folders that Cutoff may read; give its folder to cutoff mcp.`;
  throw new InputError('unreadable', message);
}

/** Whether a path, after any links, is one of the folders or lies below one. */
export function isUnder(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(realPathOf(path), realPathOf(folder)));
}
