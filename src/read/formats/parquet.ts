import { parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import type { AsyncBuffer, FileMetaData, SchemaTree } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { FloatType } from '../../core/floats';
import { damaged, type Source } from '../bytes/source';
import { fileStream, readFully, withStream } from '../bytes/stream';
import { checkColumnCount, checkUnpackRatio, type Job } from '../job';
import { putRow, reserveRows, sampleRows, type Cell, type Table } from '../table';
import { checkPages } from './parquet-pages';

export async function openParquet(source: Source, job: Job): Promise<Table> {
  const orDamaged = <T>(work: Promise<T>) =>
    work.catch((error: unknown) => {
      throw damaged(source.path, 'Parquet', error);
    });
  const file = bufferOf(source);
  const { metadata, tree } = await orDamaged(readFooter(file));
  checkColumnCount(tree.length);
  const columns = tree.map((node) => ({ name: node.element.name, type: floatTypeOf(node) }));
  const groups = groupsOf(metadata);
  const rows = groups.at(-1)?.end ?? 0;

  /** Visits a column's values in one row group, at least as far as row `end`. */
  const readColumn = async (
    column: number,
    group: Group,
    end: number,
    visit: (values: ArrayLike<Cell>, first: number) => void,
  ) => {
    const { name } = columns[column];
    const chunks = group.chunks.filter((chunk) => chunk.name === name);
    for (const { packed, unpacked, values } of chunks) {
      checkUnpackRatio(packed, unpacked);
      job.budget.check(Math.max(unpacked, values * 8));
    }
    const read: { columnData: ArrayLike<Cell>; rowStart: number }[] = [];
    const options = {
      file: checking(file, chunks, job),
      metadata,
      compressors,
      columns: [name],
      rowStart: group.start,
      rowEnd: end,
    };
    await orDamaged(parquetRead({ ...options, onChunk: (chunk) => read.push(chunk) }));
    const count = read.reduce((sum, { columnData }) => sum + columnData.length, 0);
    if (count < end - group.start) throw damaged(source.path, 'Parquet', 'a column has too few values');
    for (const { columnData, rowStart } of read) visit(columnData, rowStart);
  };

  const fetch: Table['fetch'] = async (wanted) => {
    const cells = new Map(wanted.map((row) => [row, new Array<Cell>(columns.length)]));
    for (const group of groups) {
      const inside = [...cells].filter(([row]) => row >= group.start && row < group.end);
      for (let column = 0; inside.length > 0 && column < columns.length; column++) {
        await readColumn(column, group, inside[inside.length - 1][0] + 1, (values, first) => {
          for (const [row, into] of inside)
            if (row >= first && row < first + values.length) into[column] = values[row - first];
        });
      }
    }
    return [...cells.values()].map((found) => ({ cells: found }));
  };

  const sample = await fetch(rowsToSample(groups, rows, columns.length));
  return {
    format: 'Parquet',
    columns,
    sample: sample.map(({ cells }) => cells),
    sampleIsWhole: sample.length === rows,
    expectedRows: rows,
    async scan(targets, scanJob, firstRow) {
      reserveRows(targets, firstRow + rows);
      for (const group of groups) {
        scanJob.progress(group.start / rows);
        for (const column of new Set(targets.map((target) => target.column))) {
          const own = targets.filter((target) => target.column === column).map((target) => ({ ...target, column: 0 }));
          await readColumn(column, group, group.end, (values, first) => {
            const plain = own.length === 1 && own[0].path.length === 0 ? own[0].builder : undefined;
            for (let i = 0; i < values.length; i++) {
              if (plain) plain.put(firstRow + first + i, values[i]);
              else putRow(own, firstRow + first + i, [values[i]]);
            }
          });
        }
      }
      return rows;
    },
    fetch,
  };
}

interface Group {
  readonly start: number;
  readonly end: number;
  readonly chunks: readonly Chunk[];
}

/** One column of one row group. `offset` and the sizes are in bytes. */
interface Chunk {
  readonly name: string;
  readonly offset: number;
  readonly packed: number;
  readonly unpacked: number;
  readonly values: number;
}

/** The file, with the pages of these chunks checked as they are read. */
function checking(file: AsyncBuffer, chunks: readonly Chunk[], { budget }: Job): AsyncBuffer {
  return {
    byteLength: file.byteLength,
    async slice(start, end) {
      const bytes = await file.slice(start, end);
      for (const { offset, packed, values } of chunks) {
        const isInside = offset >= start && offset + packed <= start + bytes.byteLength;
        if (isInside) checkPages(new DataView(bytes, offset - start, packed), values, budget);
      }
      return bytes;
    },
  };
}

async function readFooter(file: AsyncBuffer): Promise<{ metadata: FileMetaData; tree: SchemaTree[] }> {
  const metadata = await parquetMetadataAsync(file);
  return { metadata, tree: parquetSchema(metadata).children };
}

function groupsOf({ row_groups }: FileMetaData): Group[] {
  let end = 0;
  return row_groups
    .map(({ num_rows, columns }) => ({
      start: end,
      end: (end += Number(num_rows)),
      chunks: columns.map(({ meta_data: chunk }) => ({
        name: chunk?.path_in_schema[0] ?? '',
        // Some writers give 0 for a dictionary that is not there.
        offset: Number(chunk?.dictionary_page_offset) || Number(chunk?.data_page_offset),
        packed: Number(chunk?.total_compressed_size),
        unpacked: Number(chunk?.total_uncompressed_size),
        values: Number(chunk?.num_values),
      })),
    }))
    .filter((group) => group.end > group.start);
}

/** Reaching a row costs the whole row group up to it, so a large file is sampled at the start of a few groups. */
function rowsToSample(groups: readonly Group[], rows: number, width: number): number[] {
  if (rows * width <= 500_000) return sampleRows(rows, width);
  const chosen = new Set([groups[0], groups[groups.length >> 1], groups[groups.length - 1]]);
  const each = Math.ceil(sampleRows(rows, width).length / chosen.size);
  return [...chosen].flatMap(({ start, end }) =>
    Array.from({ length: Math.min(each, end - start) }, (_, i) => start + i),
  );
}

function floatTypeOf({ element, children }: SchemaTree): FloatType | undefined {
  if (children.length > 0) {
    const types = new Set(children.map(floatTypeOf));
    return types.size === 1 ? floatTypeOf(children[0]) : undefined;
  }
  if (element.logical_type?.type === 'FLOAT16') return 'float16';
  return element.type === 'FLOAT' ? 'float32' : undefined;
}

function bufferOf(source: Source): AsyncBuffer {
  const { size } = source;
  return {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size || start > end) throw new Error('it points outside itself');
      const bytes = new Uint8Array(end - start);
      await withStream(fileStream(source, start), (stream) => readFully(stream, bytes));
      return bytes.buffer;
    },
  };
}
