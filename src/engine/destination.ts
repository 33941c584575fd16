import { createReadStream } from 'node:fs';
import { access, constants, stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { CONFIG_NAME } from '../config/settings';
import { isSameFile } from '../read/files/real-path';
import { replaceFile, type Content } from '../read/files/replace-file';
import { badOption, InputError, reasonOf } from '../shared/problem';
import { quote } from '../shared/text';

/** Throws if an output path is one of the input files, which must never be overwritten. */
export async function refuseOverwriting(path: string, inputs: readonly string[]): Promise<void> {
  const same = await Promise.all(inputs.map((input) => isSameFile(path, input)));
  if (same.includes(true))
    throw new InputError(
      'bad-option',
      `${quote(basename(path))} is being evaluated and is never overwritten; choose another name.`,
    );
}

/** What Cutoff writes. An existing file is replaced only if it starts like one of the same kind. */
export interface OutputKind {
  readonly name: string;
  /** `head` is the start of the existing file, in Latin-1. */
  startsLike(head: string): boolean;
}

export const REPORT: OutputKind = {
  name: 'an HTML page',
  startsLike: (head) => /^(\xef\xbb\xbf)?\s*<(!doctype html|html)/i.test(head),
};
export const CHART: OutputKind = { name: 'a PNG image', startsLike: (head) => head.startsWith('\x89PNG') };

/** Writes a file in one step. A device or a pipe, such as `/dev/null`, is written to directly. */
export async function writeOutput(path: string, kind: OutputKind, content: Content): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) return await writeFile(path, content);
    if (basename(path) === CONFIG_NAME || (existing?.size && !kind.startsLike(await headOf(path))))
      throw badOption(`${quote(basename(path))} is not ${kind.name}, and is never overwritten; choose another name.`);
    // Renaming would get past a file that is marked read-only.
    if (existing) await access(path, constants.W_OK);
    await replaceFile(path, content);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = reasonOf(error).replace(/, \w+ '.*$/s, '');
    throw new InputError(
      'unwritable',
      `${quote(basename(path))} could not be written (${reason}); choose another place.`,
    );
  }
}

async function headOf(path: string): Promise<string> {
  const { text } = await import('node:stream/consumers');
  return text(createReadStream(path, { end: 1 << 16, encoding: 'latin1' }));
}
