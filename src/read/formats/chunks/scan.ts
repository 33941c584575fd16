import type { OtherLineCounts } from '../../../shared/result';
import type { Source } from '../../bytes/source';
import type { Job, Parallelism } from '../../job';
import { reserveRows, type Target } from '../../table';
import { ChunkMerger } from '../../threads/chunk-merger';
import type { WorkerPool } from '../../threads/worker-pool';
import { joinSummaries } from '../line-counts';
import type { LineSyntax, Position } from '../line-syntax';
import type { Scanned } from '../scan-lines';
import {
  READ_CHUNK,
  readChunk,
  readChunkAhead,
  type ByteRange,
  type Chunk,
  type ChunkRequest,
  type ReadAheadChunk,
} from './chunk';
import type { ParserConfig } from './parser-config';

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
export class ChunkedScan {
  private readonly chunks: Chunk[] = [];
  private readonly merger: ChunkMerger;
  private readonly count: number;
  private row: number;
  private position: Position;

  constructor(
    private readonly text: TextFile & { readonly config: ParserConfig; readonly expectedRows: number },
    private readonly targets: readonly Target[],
    private readonly job: Job,
    private readonly parallelism: Parallelism,
    private readonly firstRow: number,
  ) {
    this.count = Math.max(1, Math.ceil((text.source.size - text.body.offset) / parallelism.chunkBytes));
    this.merger = new ChunkMerger(targets, Math.ceil((1.25 * text.expectedRows) / this.count) + 16, job.budget);
    this.row = firstRow;
    this.position = text.body;
  }

  async run(): Promise<Scanned> {
    const { text, targets, firstRow, chunks } = this;
    reserveRows(targets, firstRow + text.expectedRows);
    await this.readAll(this.merger.pool(this.parallelism.pool, this.count / CHUNKS_PER_HELPER));

    let rows = 0;
    const checkpoints = chunks.flatMap((chunk) => {
      const above = rows;
      rows += chunk.rows;
      return chunk.checkpoints.map((checkpoint) => ({ ...checkpoint, row: above + checkpoint.row }));
    });
    return { rows, checkpoints, ...joinSummaries(chunks) };
  }

  private async readAll(pool: WorkerPool): Promise<void> {
    const request = (index: number) => this.requestFor(index);
    // Errors in a read-ahead chunk are dropped: they may come from a wrong guess, and have no line number yet.
    const runLocally = (index: number, isNext: boolean): Promise<Chunk | ReadAheadChunk | undefined> =>
      isNext ? this.readNext() : readChunkAhead(request(index), this.text.syntax).catch(() => undefined);
    for await (const read of pool.inOrder({ job: READ_CHUNK, count: this.count, request, runLocally })) {
      const chunk = (read && 'columns' in read ? this.mergeReadAhead(read) : read) ?? (await this.readNext());
      this.chunks.push(chunk);
      this.row += chunk.rows;
      this.position = chunk.end;
      this.job.progress(this.chunks.length / this.count);
    }
  }

  private readNext(): Promise<Chunk> {
    const { text, row } = this;
    const limit = Math.max(row, this.firstRow + text.expectedRows);
    return readChunk(this.rangeOf(this.chunks.length), text.syntax, this.position, this.targets, { row, limit });
  }

  /** Appends a read-ahead chunk to the rows so far. Returns `undefined` if it does not start where they end. */
  private mergeReadAhead({ columns, ...chunk }: ReadAheadChunk): Chunk | undefined {
    const fits = chunk.start.offset === this.position.offset;
    if (fits) this.merger.put(this.row, columns, chunk.rows);
    this.merger.recycle(columns);
    if (!fits) return undefined;
    const lines = this.position.line - chunk.start.line;
    const moved = <T extends Position>(place: T): T => ({ ...place, line: place.line + lines });
    return { ...chunk, start: this.position, end: moved(chunk.end), checkpoints: chunk.checkpoints.map(moved) };
  }

  private requestFor(index: number): ChunkRequest {
    const { config, body } = this.text;
    return { ...this.merger.request(), range: this.rangeOf(index), config, body: body.offset };
  }

  private rangeOf(index: number): ByteRange {
    const { path, size } = this.text.source;
    const { chunkBytes } = this.parallelism;
    const from = this.text.body.offset + index * chunkBytes;
    const to = index === this.count - 1 ? Infinity : from + chunkBytes;
    return { path, size, from, to };
  }
}
