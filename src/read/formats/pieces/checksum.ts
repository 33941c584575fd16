import { blockingStream, withStream } from '../../bytes/stream';

/** The bytes of a file from `from` up to `to`. */
export interface Span {
  readonly path: string;
  readonly from: number;
  readonly to: number;
}

export interface Checksum {
  update(bytes: Uint8Array): void;
  digest(): string;
}

/**
 * The 128-bit tag that AES-GCM gives to bytes it only authenticates, which takes a quarter of the time of Node's
 * quickest hash. The key need not be secret, since the changes to be noticed are not forged.
 */
export async function startChecksum(): Promise<Checksum> {
  const cipher = (await import('node:crypto')).createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12));
  return {
    update: (bytes) => void cipher.setAAD(bytes),
    digest() {
      cipher.final();
      return cipher.getAuthTag().toString('base64');
    },
  };
}

let chunk: Buffer | undefined;

export async function checksumOf({ path, from, to }: Span): Promise<string> {
  const hash = await startChecksum();
  const into = (chunk ??= Buffer.allocUnsafeSlow(1 << 18));
  await withStream(Promise.resolve(blockingStream(path, to, (bytes) => hash.update(bytes))), async (stream) => {
    await stream.skip(from);
    while ((await stream.read(into, 0, into.length)) > 0);
  });
  return hash.digest();
}
