import { InputError } from '../../shared/problem';
import type { Budget } from '../budget';
import type { Revision } from './revision';

/** The path that stands for standard input, or for standard output where a file is written. */
export const STANDARD_STREAM = '-';

let content: Promise<Buffer> | undefined;

/** Standard input can be read only once, so all of it is kept in memory. */
export async function standardInputRevision(budget: Budget): Promise<Revision> {
  const bytes = await (content ??= readAll(budget));
  const files = [{ path: STANDARD_STREAM, size: bytes.length, bytes }];
  return { path: STANDARD_STREAM, stamp: STANDARD_STREAM, isFolder: false, files, writtenAt: 0 };
}

async function readAll(budget: Budget): Promise<Buffer> {
  if (process.stdin.isTTY)
    throw new InputError('unreadable', 'Nothing is piped to standard input; name a file instead of -.');
  const input: AsyncIterable<Buffer> = process.stdin;
  const chunks: Buffer[] = [];
  for await (const chunk of input) {
    budget.take(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
