import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { isSameFile } from '../read/real-path';
import { InputError, reasonOf } from '../shared/problem';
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

export function unwritable(path: string, error: unknown): InputError {
  return new InputError(
    'unwritable',
    `${quote(basename(path))} could not be written (${reasonOf(error)}); choose another place.`,
  );
}

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  await writeFile(path, content).catch((error: unknown) => {
    throw unwritable(path, error);
  });
}
