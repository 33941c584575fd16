import { damaged } from '../files/errors';
import type { FileContent } from '../files/revision';
import { checkUnpackRatio, unpacksTooFar } from '../limits';
import { chunksOf, chunkStream, fileStream, readBytes, withStream, type ByteStream, type Chunks } from './stream';

/** A file's content with gzip undone, and text in UTF-16 turned into UTF-8. */
export interface Source extends FileContent {
  /** The first bytes of the content, used to detect its format. */
  readonly head: Buffer;
  /** Unless this is `plain`, the content's length is unknown, and skipping ahead requires reading. */
  readonly wrapping: 'plain' | 'gzip' | 'utf-16';
  readonly open: () => ByteStream;
}

const HEAD_BYTES = 1 << 16;
/** Gzip compresses by about 1000 to 1 at best, so this many bytes unpack to at most 4 MB. */
const PROBE_BYTES = 1 << 12;

export async function openSource(content: FileContent): Promise<Source> {
  const wrap = async (wrapping: Source['wrapping'], open: Source['open']): Promise<Source> => {
    const head = await withStream(open(), (stream) => readBytes(stream, HEAD_BYTES));
    return { ...content, head, wrapping, open };
  };
  const file = await wrap('plain', () => fileStream(content));
  const isGzip = file.head[0] === 0x1f && file.head[1] === 0x8b;
  const unpacked = isGzip ? await wrap('gzip', () => piped(file, (chunks) => gunzipped(chunks, file))) : file;
  if (isGzip) await checkUnpackedSize(file, unpacked);
  const encoding = utf16Of(unpacked.head);
  if (!encoding) return unpacked;
  return wrap(isGzip ? 'gzip' : 'utf-16', () => piped(unpacked, (chunks) => transcoded(chunks, encoding)));
}

/** The same source, ending after `length` bytes of its content. */
export function firstBytesOf(source: Source, length: number): Source {
  const head = source.head.subarray(0, length);
  if (source.wrapping !== 'plain') return { ...source, head, open: () => piped(source, (all) => upTo(all, length)) };
  const content = { ...source, size: length, bytes: source.bytes?.subarray(0, length) };
  return { ...content, head, open: () => fileStream(content) };
}

async function* upTo(chunks: Chunks, length: number): Chunks {
  let left = length;
  for await (const chunk of chunks) {
    yield chunk.subarray(0, left);
    if ((left -= chunk.length) <= 0) return;
  }
}

function piped(source: Source, through: (chunks: Chunks) => Chunks): ByteStream {
  const stream = source.open();
  return chunkStream(through(chunksOf(stream)), stream);
}

async function* gunzipped(chunks: Chunks, { path, size }: Source): Chunks {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  // The pipeline's errors arrive through the iteration below.
  const output: Chunks = pipeline(chunks, createGunzip({ chunkSize: 1 << 18 }), () => undefined);
  let unpacked = 0;
  try {
    for await (const chunk of output) {
      checkUnpackRatio(size, (unpacked += chunk.length));
      yield chunk;
    }
  } catch (error) {
    throw damaged(path, 'gzip', error);
  }
}

/**
 * If the start of a file has a suspiciously high compression ratio, unpacks the whole file once and throws if it is too
 * large. Unpacking alone is far faster than parsing.
 */
async function checkUnpackedSize(file: Source, unpacked: Source): Promise<void> {
  const { gunzipSync, constants } = await import('node:zlib');
  const start = file.head.subarray(0, PROBE_BYTES);
  let ratio: number;
  try {
    ratio = gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }).length / start.length;
  } catch (error) {
    throw damaged(file.path, 'gzip', error);
  }
  if (unpacksTooFar(file.size, file.size * ratio)) await withStream(unpacked.open(), (stream) => stream.skip(Infinity));
}

async function* transcoded(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** Detects UTF-16 by its byte-order mark, or else by the zero in every other byte of Latin text. */
function utf16Of(head: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  const start = head.subarray(0, 256);
  const zeros = (parity: number) => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(0) === 0 && zeros(1) > start.length / 3) return 'utf-16le';
  return zeros(1) === 0 && zeros(0) > start.length / 3 ? 'utf-16be' : undefined;
}
