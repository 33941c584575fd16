import zlib from 'node:zlib';
import type { Compressors } from 'hyparquet';
import { compressors as portable } from 'hyparquet-compressors';

/** Node has had zstd since 22.15, and so has every editor that runs the extension. */
const newer: typeof zlib & { zstdDecompressSync?: typeof zlib.brotliDecompressSync } = zlib;
const { zstdDecompressSync } = newer;

/**
 * Node's own zstd is several times as fast as the JavaScript one, which would dominate the time to read such a file.
 */
export const compressors: Compressors = zstdDecompressSync
  ? {
      ...portable,
      ZSTD: (input, length) =>
        zstdDecompressSync(input, { maxOutputLength: Math.max(1, length), chunkSize: Math.max(64, length + 1) }),
    }
  : portable;
