import { realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { reasonOf, Refusal } from '../shared/problem';
import { quote } from '../shared/text';

/** Prediction files are only ever read. */
export async function refuseOverwriting(path: string, inputs: readonly string[]): Promise<void> {
  const [target, ...read] = await Promise.all([path, ...inputs].map((own) => realpath(own).catch(() => own)));
  if (read.includes(target))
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
