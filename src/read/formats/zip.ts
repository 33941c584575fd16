import { pipeline } from 'node:stream';
import type * as Zlib from 'node:zlib';
import type { Entry, RandomAccessReader } from 'yauzl';
import type { Source } from '../bytes/source';
import { blockingStream, chunkStream, fileStream, readBytes, type ByteStream, type Chunks } from '../bytes/stream';
import { damaged } from '../files/errors';
import { checkDocumentSize } from '../limits';
import { loadCompressors } from './parquet/compressors';

export interface ZipEntry {
  readonly name: string;
  /** Reading fails as soon as the entry turns out to be larger than this. */
  readonly unpackedSize: number;
  readonly open: () => ByteStream;
}

/** The files in a zip archive, none of which is unpacked yet. */
export async function listZip(source: Source): Promise<ZipEntry[]> {
  const { fromRandomAccessReaderPromise, RandomAccessReader } = await import('yauzl');
  const zlib = await import('node:zlib');
  const entries: ZipEntry[] = [];
  try {
    const zip = await fromRandomAccessReaderPromise(blockReader(source, RandomAccessReader), source.size);
    for await (const entry of zip.eachEntry()) {
      const open = () => chunkStream(unpack(source, entry, zlib));
      entries.push({ name: entry.fileName, unpackedSize: entry.uncompressedSize, open });
    }
  } catch (error) {
    throw damaged(source.path, 'zip', error);
  }
  return entries;
}

/** The library asks for each part of each entry's header separately, so they are served from larger blocks. */
function blockReader(source: Source, Reader: typeof RandomAccessReader): RandomAccessReader {
  let block: { readonly from: number; readonly bytes: Buffer } = { from: 0, bytes: Buffer.alloc(0) };
  const bytesAt = async (from: number, length: number) => {
    if (from < block.from || from + length > block.from + block.bytes.length)
      block = { from, bytes: await readBytes(fileStream(source, from), Math.max(length, CHUNK_BYTES)) };
    if (from + length > block.from + block.bytes.length) throw new Error('it ends too early');
    return block.bytes.subarray(from - block.from, from - block.from + length);
  };
  return new (class extends Reader {
    override read(into: Buffer, at: number, length: number, from: number, done: (error: Error | null) => void): void {
      bytesAt(from, length)
        .then((bytes) => {
          into.set(bytes, at);
          done(null);
        })
        .catch(done);
    }
  })();
}

export function unpackedSize(entries: readonly ZipEntry[]): number {
  return entries.reduce((sum, entry) => sum + entry.unpackedSize, 0);
}

const [STORED, DEFLATED, ZSTD] = [0, 8, 93];
const HEADER_BYTES = 30;
const CHUNK_BYTES = 1 << 18;

/** Goes straight to the entry, so that an archive of many is not listed again for each. */
async function* unpack(source: Source, entry: Entry, zlib: typeof Zlib): Chunks {
  try {
    if (entry.isEncrypted() || ![STORED, DEFLATED, ZSTD].includes(entry.compressionMethod))
      throw new Error('it is encrypted, or not packed with deflate or zstd');
    const packed = packedChunks(source, entry);
    const method = entry.compressionMethod;
    const chunks =
      method === STORED ? packed : method === ZSTD ? fromZstd(packed, entry) : inflated(packed, entry, zlib);
    let unpacked = 0;
    for await (const chunk of chunks) {
      if ((unpacked += chunk.length) > entry.uncompressedSize) throw new Error('a part is longer than it says');
      yield chunk;
    }
  } catch (error) {
    throw damaged(source.path, 'zip', error);
  }
}

async function* packedChunks(source: Source, entry: Entry): Chunks {
  const stream = blockingStream(source, entry.relativeOffsetOfLocalHeader);
  const header = await readBytes(stream, HEADER_BYTES);
  if (header.toString('latin1', 0, 4) !== 'PK\x03\x04') throw new Error('a part has no header');
  // The header ends with the lengths of a name and of extra fields, which come before the content.
  await stream.skip(header.readUInt16LE(26) + header.readUInt16LE(28));
  for (let left = entry.compressedSize; left > 0; left -= CHUNK_BYTES) {
    const chunk = await readBytes(stream, Math.min(left, CHUNK_BYTES));
    if (chunk.length === 0) throw new Error('it ends too early');
    yield chunk;
  }
}

/** Setting up a stream would take longer than unpacking a small entry at once. */
async function* inflated(packed: Chunks, entry: Entry, zlib: typeof Zlib): Chunks {
  if (Math.max(entry.compressedSize, entry.uncompressedSize) <= CHUNK_BYTES) {
    for await (const whole of packed) yield zlib.inflateRawSync(whole, { maxOutputLength: CHUNK_BYTES });
    return;
  }
  // The pipeline's errors arrive through the iteration.
  const output: Chunks = pipeline(packed, zlib.createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
  yield* output;
}

/** The decoders take an entry whole. */
async function* fromZstd(packed: Chunks, { uncompressedSize }: Entry): Chunks {
  checkDocumentSize(uncompressedSize, 'part of the archive');
  const chunks: Uint8Array[] = [];
  for await (const chunk of packed) chunks.push(chunk);
  const unpacked = (await loadCompressors()).ZSTD?.(Buffer.concat(chunks), uncompressedSize);
  if (unpacked?.length !== uncompressedSize) throw new Error('a part has another length than it says');
  yield unpacked;
}
