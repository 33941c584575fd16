import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import type { Budget } from '../../budget';
import { entryOf, isRecord } from '../../cells/json';

export interface Page {
  readonly kind: 'data' | 'dictionary' | 'data-v2';
  readonly values: number;
  readonly packed: Uint8Array;
  readonly unpackedSize: number;
  /** The numbers that parquet.thrift gives to the encodings, in pages other than data v2. */
  readonly valueEncoding: unknown;
  readonly levelEncoding: unknown;
}

/**
 * Lists the pages of a column chunk, and throws unless each header has the sizes that decoding relies on. hyparquet
 * trusts them: it loops for ever where one is missing, and allocates whatever one says. Nothing is unpacked.
 */
export function checkedPages(chunk: Uint8Array, chunkValues: number, budget: Budget): Page[] {
  const reader = { view: new DataView(chunk.buffer, chunk.byteOffset, chunk.length), offset: 0 };
  const pages: Page[] = [];
  for (let total = 0; total < chunkValues && reader.offset < chunk.length - 1;) {
    const header: unknown = deserializeTCompactProtocol(reader);
    const layout = LAYOUTS.get(sizeIn(header, TYPE));
    if (!layout) throw new Error('a page is of no known type');
    const details = fieldIn(header, layout.details);
    const [values] = layout.sizes.map((field) => sizeIn(details, field));
    const unpackedSize = sizeIn(header, UNPACKED_SIZE);
    budget.check(Math.max(unpackedSize, values * 8));
    if (layout.kind !== 'dictionary') total += values;
    if (total > chunkValues) throw new Error('a page has more values than its column');
    const packed = chunk.subarray(reader.offset, (reader.offset += sizeIn(header, PACKED_SIZE)));
    const [valueEncoding, levelEncoding] = [VALUE_ENCODING, LEVEL_ENCODING].map((field) => fieldIn(details, field));
    pages.push({ kind: layout.kind, values, packed, unpackedSize, valueEncoding, levelEncoding });
  }
  return pages;
}

// The numbers of fields in parquet.thrift: of a page's header, and then of its details.
const TYPE = 1;
const UNPACKED_SIZE = 2;
const PACKED_SIZE = 3;
const VALUE_ENCODING = 2;
const LEVEL_ENCODING = 3;
/**
 * For each type of page: the header field that holds its details, and the fields of those details that hold sizes. The
 * first size is the number of values.
 */
const LAYOUTS = new Map<number, { kind: Page['kind']; details: number; sizes: number[] }>([
  [0, { kind: 'data', details: 5, sizes: [1] }],
  [2, { kind: 'dictionary', details: 7, sizes: [1] }],
  [3, { kind: 'data-v2', details: 8, sizes: [1, 2, 3, 5, 6] }],
]);

function fieldIn(struct: unknown, field: number): unknown {
  return isRecord(struct) ? entryOf(struct, `field_${field}`) : undefined;
}

function sizeIn(struct: unknown, field: number): number {
  const size = fieldIn(struct, field);
  if (typeof size !== 'number' || !Number.isInteger(size) || size < 0) throw new Error('a page header is not valid');
  return size;
}
