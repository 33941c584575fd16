import type { AsyncBuffer, CompressionCodec, FileMetaData, SchemaTree } from 'hyparquet';
import type { FloatType } from '../../../core/floats';
import type { Budget } from '../../budget';
import { fileStream, readFully } from '../../bytes/stream';
import type { Cell } from '../../cells/cell';
import { isList, isRecord } from '../../cells/json';
import { damaged } from '../../files/errors';
import type { FileContent } from '../../files/revision';
import { checkColumnCount, checkUnpackRatio } from '../../limits';
import type { Table } from '../../table';
import { cellOfBytes } from '../bytes-cell';
import { FEATURES_KEY, labelNamesIn } from '../label-names';
import type { PageValues } from '../put-values';
import { loadCompressors } from './compressors';
import { readDensePages } from './dense-pages';
import { checkedPages } from './pages';

export interface ParquetFile {
  readonly columns: Table['columns'];
  readonly groups: readonly RowGroup[];
  /** A column's values from the start of a row group, at least as far as row `end`. */
  readonly readPages: (column: number, group: RowGroup, end: number, keepsBytes?: boolean) => Promise<PageValues[]>;
}

export async function openParquetFile(source: FileContent, budget: Budget): Promise<ParquetFile> {
  const orDamaged = <T>(work: Promise<T>) =>
    work.catch((error: unknown) => {
      throw damaged(source.path, 'Parquet', error);
    });
  const { parquetMetadataAsync, parquetRead, parquetSchema } = await import('hyparquet');
  const compressors = await loadCompressors();
  const file = bufferOf(source);
  const footer = parquetMetadataAsync(file).then((metadata) => ({ metadata, tree: parquetSchema(metadata).children }));
  const { metadata, tree } = await orDamaged(footer);
  checkColumnCount(tree.length);
  const labelNames = labelNamesIn(metadata.key_value_metadata?.find(({ key }) => key === FEATURES_KEY)?.value);
  const columns = tree.map((node) => {
    const { name } = node.element;
    return { name, type: floatTypeOf(node), labelNames: labelNames.get(name) };
  });
  const firstLeaves = [0];
  for (const node of tree) firstLeaves.push(firstLeaves[firstLeaves.length - 1] + leavesOf(node));

  const checkedChunks = (column: number, group: RowGroup) => {
    const chunks = group.chunks.slice(firstLeaves[column], firstLeaves[column + 1]);
    for (const { packed, unpacked, values } of chunks) {
      checkUnpackRatio(packed, unpacked);
      budget.check(Math.max(unpacked, values * 8));
    }
    return chunks;
  };

  const footers: (FileMetaData | undefined)[] = [];
  const readAnyPages: ParquetFile['readPages'] = async (column, group, end, keepsBytes = false) => {
    const { name } = columns[column];
    const chunks = checkedChunks(column, group);
    footers[column] ??= metadataOf(metadata, tree[column], firstLeaves[column], firstLeaves[column + 1]);
    const read: { columnData: ArrayLike<Cell> }[] = [];
    const options = {
      file: withPageChecks(file, chunks, budget),
      metadata: footers[column],
      compressors,
      columns: [name],
      utf8: !hasRawBytes(tree[column]),
      rowStart: group.start,
      rowEnd: end,
    };
    await orDamaged(parquetRead({ ...options, onChunk: (chunk) => read.push(chunk) }));
    const count = read.reduce((sum, { columnData }) => sum + columnData.length, 0);
    if (count < end - group.start) throw damaged(source.path, 'Parquet', 'a column has too few values');
    return read.map(({ columnData }) => ({
      values: options.utf8 ? columnData : Array.from(columnData, (cell) => withBytesDecoded(cell, keepsBytes)),
    }));
  };

  const readDense = async ({ offset, packed, values, codec }: Chunk, column: SchemaTree, wanted: number) => {
    const pages = checkedPages(new Uint8Array(await file.slice(offset, offset + packed)), values, budget);
    const rows = pages.reduce((sum, page) => sum + (page.kind === 'dictionary' ? 0 : page.values), 0);
    return codec && rows === values ? readDensePages(pages, wanted, column, codec, compressors) : undefined;
  };
  const readPages: ParquetFile['readPages'] = async (column, group, end, keepsBytes) => {
    const chunk = checkedChunks(column, group).at(0);
    const mayBeDense = chunk?.values === group.end - group.start && !chunk.hasNulls && !hasRawBytes(tree[column]);
    const dense = mayBeDense ? await orDamaged(readDense(chunk, tree[column], end - group.start)) : undefined;
    return dense ?? readAnyPages(column, group, end, keepsBytes);
  };

  return { columns, groups: groupsOf(metadata), readPages };
}

export interface RowGroup {
  readonly start: number;
  readonly end: number;
  readonly chunks: readonly Chunk[];
}

/** One column of one row group. `offset` and the sizes are in bytes. */
interface Chunk {
  readonly offset: number;
  readonly packed: number;
  readonly unpacked: number;
  readonly values: number;
  readonly codec: CompressionCodec | undefined;
  /** What the footer says, which may leave nulls unmentioned. */
  readonly hasNulls: boolean;
}

/** The file, with the pages of these chunks checked as they are read. */
function withPageChecks(file: AsyncBuffer, chunks: readonly Chunk[], budget: Budget): AsyncBuffer {
  return {
    byteLength: file.byteLength,
    async slice(start, end) {
      const bytes = await file.slice(start, end);
      for (const { offset, packed, values } of chunks) {
        const isInside = offset >= start && offset + packed <= start + bytes.byteLength;
        if (isInside) checkedPages(new Uint8Array(bytes, offset - start, packed), values, budget);
      }
      return bytes;
    },
  };
}

/** The footer reduced to one column, because the library walks all the metadata that it is given on every read. */
function metadataOf(whole: FileMetaData, column: SchemaTree, fromLeaf: number, toLeaf: number): FileMetaData {
  const elementsOf = (node: SchemaTree): FileMetaData['schema'] => [node.element, ...node.children.flatMap(elementsOf)];
  return {
    ...whole,
    schema: [{ ...whole.schema[0], num_children: 1 }, ...elementsOf(column)],
    row_groups: whole.row_groups.map((group) => ({ ...group, columns: group.columns.slice(fromLeaf, toLeaf) })),
  };
}

/** Whether a column has bytes that are not marked as text. */
function hasRawBytes({ element, children }: SchemaTree): boolean {
  return (
    children.some(hasRawBytes) || (element.type === 'BYTE_ARRAY' && !element.converted_type && !element.logical_type)
  );
}

function withBytesDecoded(cell: Cell, keepsBytes: boolean): Cell {
  if (cell instanceof Uint8Array) return cellOfBytes(cell, keepsBytes);
  if (isList(cell)) return cell.map((item) => withBytesDecoded(item, keepsBytes));
  return isRecord(cell)
    ? Object.fromEntries(Object.entries(cell).map(([key, part]) => [key, withBytesDecoded(part, keepsBytes)]))
    : cell;
}

function leavesOf({ children }: SchemaTree): number {
  return children.reduce((sum, child) => sum + leavesOf(child), 0) || 1;
}

function groupsOf({ row_groups }: FileMetaData): RowGroup[] {
  let end = 0;
  return row_groups
    .map(({ num_rows, columns }) => ({
      start: end,
      end: (end += Number(num_rows)),
      chunks: columns.map(({ meta_data: chunk }) => ({
        // Some writers give 0 for a dictionary that is not there.
        offset: Number(chunk?.dictionary_page_offset) || Number(chunk?.data_page_offset),
        packed: Number(chunk?.total_compressed_size),
        unpacked: Number(chunk?.total_uncompressed_size),
        values: Number(chunk?.num_values),
        codec: chunk?.codec,
        hasNulls: Boolean(chunk?.statistics?.null_count),
      })),
    }))
    .filter((group) => group.end > group.start);
}

function floatTypeOf({ element, children }: SchemaTree): FloatType | undefined {
  if (children.length > 0) {
    const types = new Set(children.map(floatTypeOf));
    return types.size === 1 ? floatTypeOf(children[0]) : undefined;
  }
  if (element.logical_type?.type === 'FLOAT16') return 'float16';
  return element.type === 'FLOAT' ? 'float32' : undefined;
}

function bufferOf(source: FileContent): AsyncBuffer {
  const { size } = source;
  return {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size || start > end) throw new Error('it points outside itself');
      const bytes = new Uint8Array(end - start);
      await readFully(fileStream(source, start), bytes);
      return bytes.buffer;
    },
  };
}
