import { basename } from 'node:path';
import { reasonOf, Refusal } from '../shared/problem';
import { quote } from '../shared/text';
import { isSameFile } from './real-path';

/** Prediction files are only ever read. */
export async function refuseOverwriting(path: string, inputs: readonly string[]): Promise<void> {
  const same = await Promise.all(inputs.map((input) => isSameFile(path, input)));
  if (same.includes(true))
    throw new Refusal(
      'bad-option',
      `${quote(basename(path))} is being evaluated and is never overwritten; choose another name.`,
    );
}

export function unwritable(path: string, error: unknown): Refusal {
  return new Refusal(
    'unwritable',
    `${quote(basename(path))} could not be written (${reasonOf(error)}); choose another place.`,
  );
}
