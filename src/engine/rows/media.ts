import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { mediaKindOfPath, mediaTypeOf } from '../../read/cells/media';
import { cellText } from '../../read/cells/text';
import type { Media } from '../../shared/rows';
import { cellAt, fetchJoined, listColumns, type ListedSet } from './columns';

const MAX_BYTES = 64 * 2 ** 20;

/**
 * The images or sounds in one column of some rows. A relative path is tried against the files' own folders, and then
 * against `folders`.
 */
export async function mediaIn(
  set: ListedSet,
  name: string,
  rows: readonly number[],
  folders: MediaFolders,
): Promise<(Media | null)[]> {
  const { dataset } = set.file;
  const column = listColumns(dataset).find((listed) => listed.name === name);
  if (!column) return rows.map(() => null);
  const roots = [...dataset.tables.stores.map(({ path }) => dirname(resolve(path))), ...folders.workspace];
  const media: (Media | null)[] = [];
  for (const row of await fetchJoined(dataset, rows, set.stackedModel, { keepsBytes: true })) {
    const cell = cellAt(row, column);
    // A copy leaves the rest of a Parquet page behind.
    media.push(
      cell instanceof Uint8Array
        ? mediaOf(Uint8Array.from(cell))
        : await firstMedia(candidatesFor(cellText(cell).trim(), roots, folders.chosen)),
    );
  }
  return media;
}

export interface MediaFolders {
  readonly workspace: readonly string[];
  /** The folder that the user picked. A path from another machine is found in it by any of its endings. */
  readonly chosen?: string;
}

/** Never an address: a URL, or a path such as `\\host\share`, for which Windows would contact that host. */
export function candidatesFor(text: string, roots: readonly string[], chosen: string | undefined): string[] {
  if (!mediaKindOfPath(text) || text.includes('\0')) return [];
  const parts = text.split(/[\\/]+/);
  const isAddress = /^([\\/]{2}|\\\?\?\\|[a-z][\w+.-]+:)/i.test(text);
  const path = text.replaceAll('\\', '/');
  const asWritten = isAddress ? [] : isAbsolute(path) ? [path] : roots.map((root) => join(root, path));
  const endings = chosen === undefined ? [] : parts.map((_, from) => join(chosen, ...parts.slice(from))).slice(-8);
  return [...asWritten, ...endings];
}

async function firstMedia(paths: readonly string[]): Promise<Media | null> {
  for (const path of paths) {
    const info = await stat(path).catch(() => undefined);
    if (info?.isFile() && info.size <= MAX_BYTES)
      return readFile(path).then(
        (bytes) => mediaOf(Uint8Array.from(bytes)),
        () => null,
      );
  }
  return null;
}

/** Only what really is an image or a sound leaves the worker, whatever a cell names. */
function mediaOf(bytes: Uint8Array): Media | null {
  const type = mediaTypeOf(bytes);
  return type === undefined ? null : { type, bytes };
}
