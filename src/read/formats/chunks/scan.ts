import type { OtherLineCounts } from '../../../shared/result';
import type { Source } from '../../bytes/source';
import type { Job, Parallelism } from '../../job';
import { reserveRows, type Target } from '../../table';
import { ChunkMerger } from '../../threads/chunk-merger';
import { joinSummaries } from '../line-counts';
import type { LineSyntax, Position } from '../line-syntax';
import type { Scanned } from '../scan-lines';
import { READ_CHUNK, readChunk, readChunkAhead, type Chunk, type ParserConfig, type ReadAheadChunk } from './chunk';

export interface TextFile {
  readonly source: Source;
  readonly syntax: LineSyntax;
  /** Absent for a syntax that helper threads do not know. */
  readonly config?: ParserConfig;
  readonly body: Position;
  /** The lines above `body`. */
  readonly above?: Partial<OtherLineCounts>;
}

/** Starting a helper thread is worthwhile if it gets about this many chunks or more. */
export const CHUNKS_PER_HELPER = 16;

/**
 * One scan of a large uncompressed text file, in chunks of a fixed size. Any thread may read a chunk ahead of time by
 * guessing where its first record starts. The result is used only if the previous chunk ends exactly there; otherwise
 * the chunk is read again. The columns are therefore identical to those of a sequential scan.
 */
export async function scanInChunks(
  { source: { path, size }, syntax, config, body }: TextFile & { config: ParserConfig },
  expectedRows: number,
  targets: readonly Target[],
  job: Job & { parallelism: Parallelism },
  firstRow: number,
): Promise<Scanned> {
  const { chunkBytes } = job.parallelism;
  const count = Math.max(1, Math.ceil((size - body.offset) / chunkBytes));
  const merger = new ChunkMerger(targets, Math.ceil((1.25 * expectedRows) / count) + 16, job.budget);
  const chunks: Chunk[] = [];
  let row = firstRow;
  let position = body;

  const rangeOf = (index: number) => {
    const from = body.offset + index * chunkBytes;
    return { path, size, from, to: index === count - 1 ? Infinity : from + chunkBytes };
  };
  const request = (index: number) => ({ ...merger.request(), range: rangeOf(index), config, body: body.offset });
  const limit = firstRow + expectedRows;
  const readNext = () =>
    readChunk(rangeOf(chunks.length), syntax, position, targets, { row, limit: Math.max(row, limit) });
  // Errors in a read-ahead chunk are dropped: they may come from a wrong guess, and have no line number yet.
  const runLocally = (index: number, isNext: boolean): Promise<Chunk | ReadAheadChunk | undefined> =>
    isNext ? readNext() : readChunkAhead(request(index), syntax).catch(() => undefined);

  /** Appends a read-ahead chunk to the rows so far. Returns `undefined` if it does not start where they end. */
  function merge({ columns, start, ...chunk }: ReadAheadChunk): Chunk | undefined {
    const fits = start.offset === position.offset;
    if (fits) merger.put(row, columns, chunk.rows);
    merger.recycle(columns);
    const moved = <T extends Position>(place: T): T => ({ ...place, line: place.line + position.line - start.line });
    return fits ? { ...chunk, end: moved(chunk.end), checkpoints: chunk.checkpoints.map(moved) } : undefined;
  }

  reserveRows(targets, limit);
  const pool = merger.pool(job.parallelism.pool, count / CHUNKS_PER_HELPER);
  for await (const read of pool.inOrder({ job: READ_CHUNK, count, request, runLocally })) {
    const chunk = (read && 'columns' in read ? merge(read) : read) ?? (await readNext());
    const checkpoints = chunk.checkpoints.map((place) => ({ ...place, row: row - firstRow + place.row }));
    chunks.push({ ...chunk, checkpoints });
    row += chunk.rows;
    position = chunk.end;
    job.progress(chunks.length / count);
  }
  return { rows: row - firstRow, checkpoints: chunks.flatMap((chunk) => chunk.checkpoints), ...joinSummaries(chunks) };
}
