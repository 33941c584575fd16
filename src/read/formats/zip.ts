import { fromBufferPromise, openPromise, type Entry, type ZipFile } from 'yauzl';
import { damaged, type Source } from '../bytes/source';
import { chunkStream, type ByteStream } from '../bytes/stream';

export interface ZipEntry {
  readonly name: string;
  /** Reading fails as soon as the entry turns out to be larger than this. */
  readonly unpackedSize: number;
  open(): Promise<ByteStream>;
}

/** The files in a zip archive, none of which is unpacked yet. */
export async function listZip(source: Source): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  try {
    for await (const { entry } of entriesOf(source)) {
      const name = entry.fileName;
      const open = () => Promise.resolve(chunkStream(unpack(source, name)));
      entries.push({ name, unpackedSize: entry.uncompressedSize, open });
    }
  } catch (error) {
    throw damaged(source.path, 'zip', error);
  }
  return entries;
}

async function* entriesOf({ path, bytes }: Source): AsyncGenerator<{ zip: ZipFile; entry: Entry }> {
  const zip = await (bytes ? fromBufferPromise(bytes) : openPromise(path, { autoClose: false }));
  try {
    for await (const entry of zip.eachEntry()) yield { zip, entry };
  } finally {
    zip.close();
  }
}

async function* unpack(source: Source, name: string): AsyncGenerator<Uint8Array> {
  try {
    for await (const { zip, entry } of entriesOf(source)) {
      if (entry.fileName !== name) continue;
      const chunks: AsyncIterable<Uint8Array> = await zip.openReadStreamPromise(entry);
      yield* chunks;
      return;
    }
  } catch (error) {
    throw damaged(source.path, 'zip', error);
  }
}
