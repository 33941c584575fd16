import type { brotliDecompressSync } from 'node:zlib';
import type { Compressors } from 'hyparquet';

/** Node has had zstd since 22.15, and so has every editor that runs the extension. */
interface Zlib {
  readonly brotliDecompressSync: typeof brotliDecompressSync;
  readonly zstdDecompressSync?: typeof brotliDecompressSync;
}

/**
 * Node's own zstd is several times as fast as the JavaScript one, which would dominate the time to read such a file.
 */
export async function loadCompressors(): Promise<Compressors> {
  const { compressors: portable } = await import('hyparquet-compressors');
  const { zstdDecompressSync }: Zlib = await import('node:zlib');
  if (!zstdDecompressSync) return portable;
  return {
    ...portable,
    ZSTD: (input, length) =>
      zstdDecompressSync(input, { maxOutputLength: Math.max(1, length), chunkSize: Math.max(64, length + 1) }),
  };
}
