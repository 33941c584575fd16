import type { Hash } from 'node:crypto';
import { blockingStream, withStream } from '../../bytes/stream';

/** The bytes of a file from `from` up to `to`. */
export interface Span {
  readonly path: string;
  readonly from: number;
  readonly to: number;
}

/** SHA-1 is the quickest of Node's hashes on most processors, and the changes to be noticed are not forged. */
export async function startChecksum(): Promise<Hash> {
  return (await import('node:crypto')).createHash('sha1');
}

let chunk: Buffer | undefined;

export async function checksumOf({ path, from, to }: Span): Promise<string> {
  const hash = await startChecksum();
  const into = (chunk ??= Buffer.allocUnsafeSlow(1 << 18));
  await withStream(Promise.resolve(blockingStream(path, to, (bytes) => hash.update(bytes))), async (stream) => {
    await stream.skip(from);
    while ((await stream.read(into, 0, into.length)) > 0);
  });
  return hash.digest('base64');
}
