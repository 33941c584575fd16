// A quicker way through the commonest column, which has a value in every row. It calls hyparquet's own decoders, but
// does not list which rows are null, and keeps a dictionary's indices instead of copying its values to each row.
import type { CompressionCodec, Compressors, SchemaTree } from 'hyparquet';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import type { Cell } from '../../cells/cell';
import type { PageValues } from '../put-values';
import type { Page } from './pages';

interface Reader {
  readonly view: DataView;
  offset: number;
}

// The numbers of encodings in parquet.thrift.
const PLAIN = 0;
const RLE = 3;
const DICTIONARY_ENCODINGS: readonly unknown[] = [2, 8];

/**
 * Reads pages until it has `wanted` rows. Returns `undefined` for a column that is nested, has a null, or is encoded in
 * another way.
 */
export function readDensePages(
  pages: readonly Page[],
  wanted: number,
  column: SchemaTree,
  codec: CompressionCodec,
  compressors: Compressors,
): PageValues[] | undefined {
  const { element, children, path } = column;
  const { type, repetition_type: repetition } = element;
  if (!type || children.length > 0 || repetition === 'REPEATED' || !pages.every(hasUsualEncoding)) return undefined;
  const decoder = { pathInSchema: path, type, element, schemaPath: [column], codec, parsers: DEFAULT_PARSERS };
  const plainValues = (reader: Reader, count: number): ArrayLike<Cell> =>
    convert(readPlain(reader, type, count, element.type_length), decoder);

  const read: PageValues[] = [];
  let dictionary: ArrayLike<Cell> | undefined;
  let rows = 0;
  for (const page of pages) {
    if (rows >= wanted) break;
    if (page.kind !== 'dictionary') rows += page.values;
    const bytes = decompressPage(page.packed, page.unpackedSize, codec, compressors);
    const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
    if (page.kind === 'dictionary') dictionary = plainValues(reader, page.values);
    else if (repetition !== 'REQUIRED' && !passesLevelsWithoutNulls(reader, page)) return undefined;
    else if (page.valueEncoding === PLAIN) read.push({ values: plainValues(reader, page.values) });
    else if (dictionary && type !== 'BOOLEAN')
      read.push({ values: dictionary, indices: readIndices(reader, page.values) });
    else return undefined;
  }
  return read;
}

function hasUsualEncoding({ kind, valueEncoding }: Page): boolean {
  return kind !== 'data-v2' && (valueEncoding === PLAIN || DICTIONARY_ENCODINGS.includes(valueEncoding));
}

/** Moves past a page's definition levels, and returns whether they are a single run of ones, which means no nulls. */
function passesLevelsWithoutNulls(reader: Reader, { values, levelEncoding }: Page): boolean {
  if (levelEncoding !== RLE || values === 0) return false;
  const end = 4 + reader.view.getUint32(0, true);
  reader.offset = 4;
  const isOneRun = readVarInt(reader) === 2 * values && reader.view.getUint8(reader.offset) === 1;
  reader.offset = end;
  return isOneRun;
}

function readIndices(reader: Reader, count: number): Int32Array {
  const indices = new Int32Array(count);
  const bits = reader.view.getUint8(reader.offset++);
  if (bits > 0) readRleBitPackedHybrid(reader, bits, indices, reader.view.byteLength - reader.offset);
  return indices;
}
