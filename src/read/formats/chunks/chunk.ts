import { QUOTE } from '../../bytes/ascii';
import { blockingStream, type ByteStream } from '../../bytes/stream';
import { TextWindow } from '../../bytes/window';
import type { Target } from '../../table';
import {
  readAheadColumns,
  readAheadTargets,
  type ReadAheadColumns,
  type ReadAheadRequest,
} from '../../threads/chunk-merger';
import type { HelperJob } from '../../threads/worker-pool';
import { delimitedSyntax, type DelimitedParserConfig } from '../delimited/syntax';
import { jsonLinesSyntax, type JsonLinesParserConfig } from '../json-lines/syntax';
import type { LineSyntax, Position } from '../line-syntax';
import { passPartialLine, scanLines, type Scanned } from '../scan-lines';

/** A syntax as plain data, so that it can be sent to another thread. */
export type ParserConfig = DelimitedParserConfig | JsonLinesParserConfig;

/** The records of a file that start from `from` up to `to`. */
interface ByteRange {
  readonly path: string;
  /** The size of the whole file. */
  readonly size: number;
  readonly from: number;
  readonly to: number;
}

export interface Chunk extends Scanned {
  /** Where the next record starts. */
  readonly end: Position;
}

interface ChunkRequest extends ReadAheadRequest {
  readonly range: ByteRange;
  readonly config: ParserConfig;
  /** Where the first record of the file starts. */
  readonly body: number;
}

/**
 * A chunk read before the ones above it. Its start is a guess, and it has its own numbering of rows, lines and codes.
 */
export interface ReadAheadChunk extends Chunk {
  readonly start: Position;
  readonly columns: ReadAheadColumns;
}

/** Reads a chunk with a known start directly into the targets, from `row` on. The targets have room up to `limit`. */
export function readChunk(
  range: ByteRange,
  syntax: LineSyntax,
  start: Position,
  targets: readonly Target[],
  rows: { row: number; limit: number },
): Promise<Chunk> {
  return readFrom(range, blockingStream(range), start, (window) =>
    scanLines(window, syntax, targets, { ...rows, to: range.to }),
  );
}

/**
 * Read-ahead starts parsing this far before its chunk. A parser that starts inside a quoted cell usually resynchronises
 * at the end of that record.
 */
const RESYNC_BYTES = 1 << 11;

export const READ_CHUNK: HelperJob<ChunkRequest, ReadAheadChunk> = {
  name: 'chunk',
  run: (request) => readChunkAhead(request, syntaxOf(request.config)),
};

function syntaxOf(config: ParserConfig): LineSyntax {
  return config.format === 'delimited' ? delimitedSyntax(config) : jsonLinesSyntax(config);
}

export async function readChunkAhead(request: ChunkRequest, syntax: LineSyntax): Promise<ReadAheadChunk> {
  const { range, arrays } = request;
  const targets = readAheadTargets(request);
  const limit = Math.min(...arrays.map(({ length }) => length));
  const offset = Math.max(request.body, range.from - RESYNC_BYTES);
  const chunk = await readFrom(range, limitedStream(range), { offset, line: 0 }, async (window) => {
    if (offset > request.body) await resync(window, range.from);
    // The records above the chunk belong to the chunk before it, so their cells are not kept.
    await scanLines(window, syntax, [], { row: 0, limit: RESYNC_BYTES, to: range.from });
    const start = { offset: window.offset, line: window.line };
    return { ...(await scanLines(window, syntax, targets, { row: 0, limit, to: range.to })), start };
  });
  return { ...chunk, columns: readAheadColumns(targets) };
}

/**
 * Fails after twice the length of the chunk, which is then read in its turn. Otherwise every chunk inside a very long
 * record would read all the rest of it.
 */
function limitedStream(range: ByteRange): ByteStream {
  const stream = blockingStream(range);
  let left = 2 * (range.to - range.from + 4 * RESYNC_BYTES);
  const read: ByteStream['read'] = (into, at, length) =>
    (left -= length) < 0
      ? Promise.reject(new Error('A record is too long to read ahead'))
      : stream.read(into, at, length);
  return { ...stream, read };
}

/** Moves to a line start before `from`. If no quote precedes `from`, moves directly to the chunk's first line. */
async function resync(window: TextWindow, from: number): Promise<void> {
  await window.fill();
  const last = window.start + from - 1 - window.offset;
  if (last < window.linesEnd && !window.bytes.subarray(window.start, last).includes(QUOTE)) window.start = last;
  await passPartialLine(window);
}

/** Keeps each read small enough to stay in the processor's cache until it is parsed. On Windows, it matters more that the file is seldom open. */
const READS_PER_CHUNK = process.platform === 'win32' ? 1 : 4;

/** The buffer of this thread's last chunk. A new one for each chunk would cause many garbage collections. */
let spareBuffer: Buffer | undefined;

async function readFrom<T extends Scanned>(
  { size, from, to }: ByteRange,
  stream: ByteStream,
  { offset, line }: Position,
  scan: (window: TextWindow) => Promise<T>,
): Promise<T & Chunk> {
  // The last read reaches a little past the chunk, where its last record most likely ends.
  const readBytes = Math.ceil((Math.min(to, size) - from + 2 * RESYNC_BYTES) / READS_PER_CHUNK);
  // The second half holds a record that is left over from the read before.
  const buffer = spareBuffer ?? Buffer.allocUnsafeSlow(2 * readBytes);
  spareBuffer = undefined;
  const window = new TextWindow(stream, readBytes, buffer);
  await window.seek(offset, line);
  const scanned = await scan(window);
  if (buffer === window.bytes) spareBuffer = buffer;
  return { ...scanned, end: { offset: window.offset, line: window.line } };
}
