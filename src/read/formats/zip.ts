import { Readable } from 'node:stream';
import type { Entry, ZipFile } from 'yauzl';
import { damaged, type Source } from '../bytes/source';
import { blockingStream, chunksOf, chunkStream, type ByteStream } from '../bytes/stream';

export interface ZipEntry {
  readonly name: string;
  /** Reading fails as soon as the entry turns out to be larger than this. */
  readonly unpackedSize: number;
  open(): Promise<ByteStream>;
}

const CHUNK_BYTES = 1 << 18;

/** The files in a zip archive, none of which is unpacked yet. */
export async function listZip(source: Source): Promise<ZipEntry[]> {
  const { fromRandomAccessReaderPromise, RandomAccessReader } = await import('yauzl');
  // This holds the file open only during each read, and so has nothing to close.
  const reader = new (class extends RandomAccessReader {
    override _readStreamForRange(start: number, end: number): Readable {
      return Readable.from(
        chunksOf(blockingStream({ ...source, size: end }, start), Math.min(end - start, CHUNK_BYTES)),
      );
    }
  })();
  const entries: ZipEntry[] = [];
  try {
    const zip = await fromRandomAccessReaderPromise(reader, source.size, { autoClose: false });
    for await (const entry of zip.eachEntry()) {
      const open = () => Promise.resolve(chunkStream(unpack(source, zip, entry)));
      entries.push({ name: entry.fileName, unpackedSize: entry.uncompressedSize, open });
    }
  } catch (error) {
    throw damaged(source.path, 'zip', error);
  }
  return entries;
}

export function unpackedSize(entries: readonly ZipEntry[]): number {
  return entries.reduce((sum, entry) => sum + entry.unpackedSize, 0);
}

async function* unpack({ path }: Source, zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  try {
    const chunks: AsyncIterable<Uint8Array> = await zip.openReadStreamPromise(entry);
    yield* chunks;
  } catch (error) {
    throw damaged(path, 'zip', error);
  }
}
