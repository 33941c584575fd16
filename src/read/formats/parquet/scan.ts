import { groupBy } from '../../../core/group-by';
import { Budget } from '../../budget';
import type { FileContent } from '../../files/revision';
import type { Job } from '../../job';
import { putRow, reserveRows, type Target } from '../../table';
import {
  ChunkMerger,
  readAheadColumns,
  readAheadTargets,
  type ReadAheadColumns,
  type ReadAheadRequest,
} from '../../threads/chunk-merger';
import { WorkerPool, type HelperJob } from '../../threads/worker-pool';
import { putValues } from '../put-values';
import { openParquetFile, type ParquetFile, type RowGroup } from './file';

export interface RowGroupRequest extends ReadAheadRequest {
  readonly content: FileContent;
  readonly group: RowGroup;
}

/** Starting a helper thread is worthwhile if it gets about this many times `chunkBytes` of the file, or more. */
const CHUNKS_PER_HELPER = 6;

/** Reads every row group into the targets. For a large file, the worker pool shares the row groups. */
export async function scanParquet(
  { path, size, bytes }: FileContent,
  file: ParquetFile,
  targets: readonly Target[],
  job: Job,
  firstRow: number,
): Promise<number> {
  const { groups } = file;
  const rows = groups.at(-1)?.end ?? 0;
  reserveRows(targets, firstRow + rows);
  const longest = groups.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  const merger = new ChunkMerger(targets, longest, job.budget);
  const { parallelism } = job;
  const helpers =
    parallelism && !bytes ? Math.min(groups.length - 1, size / parallelism.chunkBytes / CHUNKS_PER_HELPER) : 0;
  const pool = parallelism ? merger.pool(parallelism.pool, helpers) : new WorkerPool(1);

  const request = (index: number) => ({ ...merger.request(), content: { path, size }, group: groups[index] });
  const readNext = (group: RowGroup) => readGroup(file, group, targets, firstRow + group.start);
  const runLocally = (index: number, isNext: boolean): Promise<ReadAheadColumns | 'put' | undefined> =>
    isNext
      ? readNext(groups[index]).then(() => 'put' as const)
      : readAhead(file, request(index)).catch(() => undefined);
  let nextResult = 0;
  for await (const read of pool.inOrder({ job: READ_ROW_GROUP, count: groups.length, request, runLocally })) {
    const group = groups[nextResult++];
    if (read === undefined) {
      await readNext(group);
    } else if (read !== 'put') {
      merger.put(firstRow + group.start, read, group.end - group.start);
      merger.recycle(read);
    }
    job.progress(group.end / rows);
  }
  return rows;
}

let opened: { readonly path: string; readonly file: ParquetFile } | undefined;

/** A helper thread can cache the footer, because it lives for one evaluation and so sees one revision. */
export const READ_ROW_GROUP: HelperJob<RowGroupRequest, ReadAheadColumns> = {
  name: 'row-group',
  async run(request) {
    const { content, memoryLimit } = request;
    if (opened?.path !== content.path)
      opened = { path: content.path, file: await openParquetFile(content, new Budget(memoryLimit)) };
    return readAhead(opened.file, request);
  },
};

async function readAhead(file: ParquetFile, request: RowGroupRequest): Promise<ReadAheadColumns> {
  const targets = readAheadTargets(request);
  await readGroup(file, request.group, targets, 0);
  return readAheadColumns(targets);
}

async function readGroup(
  file: ParquetFile,
  group: RowGroup,
  targets: readonly Target[],
  firstRow: number,
): Promise<void> {
  for (const [column, ofColumn] of groupBy(targets, (target) => target.column)) {
    const parts = ofColumn.map((target) => ({ ...target, column: 0 }));
    let done = 0;
    for (const page of await file.readPages(column, group, group.end)) {
      const { values, indices } = page;
      const row = firstRow + done;
      const count = Math.min((indices ?? values).length, group.end - group.start - done);
      if (parts.length === 1 && parts[0].path.length === 0) putValues(parts[0].builder, row, page, count);
      else for (let i = 0; i < count; i++) putRow(parts, row + i, [values[indices ? indices[i] : i]]);
      done += count;
    }
  }
}
