import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import type { Budget } from '../../budget';
import { entryOf, isRecord } from '../../cells/json';

/**
 * Throws unless each page header of a column chunk has the sizes that decoding relies on. hyparquet trusts them: it
 * loops for ever where one is missing, and allocates whatever one says. Costs one header a page, and unpacks nothing.
 */
export function checkPages(view: DataView, chunkValues: number, budget: Budget): void {
  const reader = { view, offset: 0 };
  for (let values = 0; values < chunkValues && reader.offset < view.byteLength - 1;) {
    const header: unknown = deserializeTCompactProtocol(reader);
    const layout = PAGES.get(sizeIn(header, TYPE));
    if (!layout) throw new Error('a page is of no known type');
    const details = isRecord(header) ? entryOf(header, `field_${layout.details}`) : undefined;
    const [count] = layout.sizes.map((field) => sizeIn(details, field));
    budget.check(Math.max(sizeIn(header, UNPACKED_SIZE), count * 8));
    if (layout.holdsValues) values += count;
    if (values > chunkValues) throw new Error('a page has more values than its column');
    reader.offset += sizeIn(header, PACKED_SIZE);
  }
}

// The numbers of fields in parquet.thrift.
const TYPE = 1;
const UNPACKED_SIZE = 2;
const PACKED_SIZE = 3;
/**
 * For each page type (data, dictionary, data v2): the header field that holds its details, and the fields of those
 * details that hold sizes. The first size is the number of values.
 */
const PAGES = new Map([
  [0, { details: 5, sizes: [1], holdsValues: true }],
  [2, { details: 7, sizes: [1], holdsValues: false }],
  [3, { details: 8, sizes: [1, 2, 3, 5, 6], holdsValues: true }],
]);

function sizeIn(struct: unknown, field: number): number {
  const size = isRecord(struct) ? entryOf(struct, `field_${field}`) : undefined;
  if (typeof size !== 'number' || !Number.isInteger(size) || size < 0) throw new Error('a page header is not valid');
  return size;
}
