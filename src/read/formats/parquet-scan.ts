import type { ColumnBuilder, TextBuilder } from '../builders';
import { Budget, type Job } from '../job';
import type { FileContent } from '../revision';
import { putRow, reserveRows, type Cell, type Target } from '../table';
import { Crew } from '../threads/crew';
import { Gatherer, looseColumns, looseTargets, type LooseColumns, type LooseOrder } from '../threads/loose';
import { openParquetFile, type Group, type ParquetFile } from './parquet-file';

export interface GroupOrder extends LooseOrder {
  readonly content: FileContent;
  readonly group: Group;
}

/** Starting a helper pays from about this many pieces' worth of bytes for it. */
const PIECES_PER_HELPER = 6;

/** Reads every row group into the targets. Those of a large file are shared out among the crew. */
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
  const gatherer = new Gatherer(targets, longest, job.budget);
  const { sharing } = job;
  const helpers = sharing && !bytes ? Math.min(groups.length - 1, size / sharing.pieceBytes / PIECES_PER_HELPER) : 0;
  const crew = sharing ? gatherer.team(sharing.crew, helpers) : new Crew(1);

  const order = (index: number) => ({ ...gatherer.order(), content: { path, size }, group: groups[index] });
  const readDue = (group: Group) => readGroup(file, group, targets, firstRow + group.start);
  const doHere = (index: number, isDue: boolean): Promise<LooseColumns | 'put' | undefined> =>
    isDue ? readDue(groups[index]).then(() => 'put' as const) : readLoose(file, order(index)).catch(() => undefined);
  let due = 0;
  for await (const read of crew.inOrder({ kind: 'group', count: groups.length, order, doHere })) {
    const group = groups[due++];
    if (read === undefined) {
      await readDue(group);
    } else if (read !== 'put') {
      gatherer.put(firstRow + group.start, read, group.end - group.start);
      gatherer.takeBack(read);
    }
    job.progress(group.end / rows);
  }
  return rows;
}

let opened: { readonly path: string; readonly file: ParquetFile } | undefined;

/** For a helper, which lives for one evaluation and so for one revision of each file. */
export async function readLooseGroup(order: GroupOrder): Promise<LooseColumns> {
  const { content, memoryLimit } = order;
  if (opened?.path !== content.path)
    opened = { path: content.path, file: await openParquetFile(content, new Budget(memoryLimit)) };
  return readLoose(opened.file, order);
}

async function readLoose(file: ParquetFile, order: GroupOrder): Promise<LooseColumns> {
  const targets = looseTargets(order);
  await readGroup(file, order.group, targets, 0);
  return looseColumns(targets);
}

async function readGroup(file: ParquetFile, group: Group, targets: readonly Target[], firstRow: number): Promise<void> {
  for (const column of new Set(targets.map((target) => target.column))) {
    const own = targets.filter((target) => target.column === column).map((target) => ({ ...target, column: 0 }));
    await file.readColumn(column, group, group.end, (values, first) => {
      const row = firstRow + first - group.start;
      const count = Math.min(values.length, group.end - first);
      if (own.length === 1 && own[0].path.length === 0) putValues(own[0].builder, row, values, count);
      else for (let i = 0; i < count; i++) putRow(own, row + i, [values[i]]);
    });
  }
}

function putValues(builder: ColumnBuilder, row: number, values: ArrayLike<Cell>, count: number): void {
  if (builder.kind === 'number' && (values instanceof Float64Array || values instanceof Float32Array)) {
    builder.values.set(values.subarray(0, count), row);
  } else if (builder.kind === 'text') {
    putLabels(builder, row, values, count);
  } else {
    for (let i = 0; i < count; i++) builder.put(row + i, values[i]);
  }
}

/** Labels are mostly 0 and 1 of 64 bits, and comparing a `bigint` is far quicker than looking it up. */
function putLabels(builder: TextBuilder, row: number, values: ArrayLike<Cell>, count: number): void {
  for (let i = 0; i < count; i++) {
    const cell = values[i];
    if (typeof cell === 'bigint' && (cell === 0n || cell === 1n)) builder.putNumber(row + i, cell === 0n ? 0 : 1);
    else builder.put(row + i, cell);
  }
}
