import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { FileContent } from '../files/revision';

/** Bytes read from front to back. Whoever opens one closes it, unless it is of a plain file, which holds nothing. */
export interface ByteStream {
  /** Reads up to `length` bytes; 0 only at the end. */
  read(into: Uint8Array, at: number, length: number): Promise<number>;
  skip(length: number): Promise<void>;
  close(): Promise<void>;
  /** The share of the file on disk that has been read or skipped. */
  share(): number;
}

/** The bytes of a file from `start` to `size`. Anything appended in the meantime belongs to the next revision. */
export function fileStream(content: FileContent, start = 0): ByteStream {
  const stream = blockingStream(content, start);
  // Other work, such as a request to cancel, gets a turn before each read from disk.
  const read: ByteStream['read'] = (...request) => setImmediate().then(() => stream.read(...request));
  return content.bytes ? stream : { ...stream, read };
}

/**
 * A `fileStream` for a thread with nothing else to do. The file is open only during each read, because Windows refuses
 * to rename over an open file, which would make a training run's atomic save fail.
 */
export function blockingStream({ path, size, bytes }: FileContent, start = 0): ByteStream {
  let position = start;
  const readFromDisk = (into: Uint8Array, at: number, length: number) => {
    const descriptor = openSync(path, 'r');
    try {
      return readSync(descriptor, into, at, length, position);
    } finally {
      closeSync(descriptor);
    }
  };
  return {
    read(into, at, length) {
      const wanted = Math.min(length, size - position);
      const count =
        wanted <= 0 ? 0 : bytes ? bytes.copy(into, at, position, position + wanted) : readFromDisk(into, at, wanted);
      position += count;
      return Promise.resolve(count);
    },
    skip(length) {
      position += length;
      return Promise.resolve();
    },
    close: () => Promise.resolve(),
    share: () => Math.min(1, position / size),
  };
}

export type Chunks = AsyncIterable<Uint8Array>;

/** A stream over generated chunks, such as a decompressor's output. Skipping still has to generate them. */
export function chunkStream(chunks: Chunks, origin?: ByteStream): ByteStream {
  const iterator = chunks[Symbol.asyncIterator]();
  let rest: Uint8Array = new Uint8Array(0);
  const take = async (length: number) => {
    while (rest.length === 0) {
      const next = await iterator.next();
      if (next.done) return rest;
      rest = next.value;
    }
    const taken = rest.subarray(0, length);
    rest = rest.subarray(taken.length);
    return taken;
  };
  return {
    async read(into, at, length) {
      const taken = await take(length);
      into.set(taken, at);
      return taken.length;
    },
    async skip(length) {
      for (let left = length, taken = 1; left > 0 && taken > 0; left -= taken) taken = (await take(left)).length;
    },
    async close() {
      await iterator.return?.();
      await origin?.close();
    },
    share: () => origin?.share() ?? 0,
  };
}

/** Fills `into` unless the stream ends first. Returns how many bytes it read. */
export async function readFully(stream: ByteStream, into: Uint8Array): Promise<number> {
  let filled = 0;
  for (let count = 1; filled < into.length && count > 0; filled += count) {
    count = await stream.read(into, filled, into.length - filled);
  }
  return filled;
}

/** Up to `length` bytes, in a new buffer. */
export async function readBytes(stream: ByteStream, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, await readFully(stream, bytes));
}

export async function* chunksOf(stream: ByteStream, size = 1 << 16): AsyncGenerator<Buffer> {
  for (let chunk = await readBytes(stream, size); chunk.length > 0; chunk = await readBytes(stream, size)) yield chunk;
}

export async function withStream<T>(stream: ByteStream, use: (stream: ByteStream) => Promise<T>): Promise<T> {
  try {
    return await use(stream);
  } finally {
    await stream.close();
  }
}
