import type { ColumnBuilder } from '../../builders';
import { CR, LF, type TextWindow } from '../../bytes/window';
import { parseDecimal } from '../../cells/decimal';
import { decodeText } from '../../cells/text';
import type { Target } from '../../table';
import type { Shortcut } from '../lines';
import { QUOTE, SPACE, TAB } from './split';

export interface RowShape {
  readonly delimiter: number;
  readonly width: number;
  /** The first bytes of the header's line, by which a repeat of it is noticed. */
  readonly headerStart: Uint8Array;
}

/**
 * The hot loop of reading delimited text: it fills typed arrays straight from the bytes, and makes no string for a
 * number, a repeated label or an unused cell. It stops at any row that is not ordinary (a comment, another width, a
 * missing value) and leaves that row to `splitRecord`, which alone defines what such rows mean.
 */
export function delimitedShortcut(shape: RowShape, targets: readonly Target[]): Shortcut | undefined {
  const builders = new Array<ColumnBuilder | undefined>(shape.width).fill(undefined);
  for (const { column, path, builder } of targets) {
    if (path.length > 0 || column >= shape.width || builders[column]) return undefined;
    builders[column] = builder;
  }
  const headerStart = Buffer.concat([shape.headerStart], 4).readInt32LE();
  const headerMask = Buffer.alloc(4).fill(255, 0, Math.min(4, shape.headerStart.length)).readInt32LE();
  // With no header, the mask is 0 and must match nothing.
  const layout = { delimiter: shape.delimiter, builders, headerMask, headerStart: headerMask ? headerStart : 1 };
  return (window, row, limit, stopAt) => scanRows(window, layout, row, limit, stopAt);
}

interface Layout {
  readonly delimiter: number;
  readonly builders: readonly (ColumnBuilder | undefined)[];
  readonly headerStart: number;
  readonly headerMask: number;
}

const HASH = 35;
const COMMA = 44;
const POINT = 46;
const BOM_START = 0xef;

function scanRows(window: TextWindow, layout: Layout, firstRow: number, limit: number, stopAt: number): number {
  const { bytes, view, linesEnd } = window;
  const { delimiter, builders, headerStart, headerMask } = layout;
  const otherDelimiter = delimiter === SPACE ? TAB : delimiter;
  const last = builders.length - 1;
  let { start, line } = window;
  let row = firstRow;

  rows: for (; start < stopAt && row < limit; row++) {
    let at = start;
    let breaks = 1;
    let byte = bytes[at];
    if (byte === HASH || byte === BOM_START || (view.getInt32(at, true) & headerMask) === headerStart) break;

    for (let column = 0; ; column++, byte = bytes[++at]) {
      const builder = builders[column];
      while (byte === SPACE) byte = bytes[++at];
      if (byte === TAB && delimiter === SPACE) break rows;
      let from = at;
      let parsedTo = -1;
      let to: number;
      if (byte === QUOTE) {
        from++;
        for (byte = bytes[++at]; at < linesEnd; byte = bytes[++at]) {
          if (byte > QUOTE) continue;
          if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) breaks++;
          else if (byte === QUOTE && (builder !== undefined || bytes[at + 1] !== QUOTE)) break;
          else if (byte === QUOTE) at++;
          else if (byte === TAB && delimiter === TAB) break rows;
        }
        if (at >= linesEnd) break rows;
        if (builder?.kind === 'number') {
          parsedTo = parseDecimal(view, from, builder.notation === 'comma' ? COMMA : POINT, builder.values, row);
        }
        to = at;
        byte = bytes[++at];
      } else {
        if (builder?.kind === 'number') {
          const mark = builder.notation === 'point' ? POINT : delimiter === COMMA ? -1 : COMMA;
          parsedTo = parseDecimal(view, from, mark, builder.values, row);
          if (parsedTo > 0) byte = bytes[(at = parsedTo)];
        }
        while (byte !== delimiter && byte !== LF && byte !== CR && byte !== otherDelimiter) byte = bytes[++at];
        to = at;
        if (from === to && delimiter === SPACE) break rows;
      }

      if (column < last ? byte !== delimiter : byte !== LF && byte !== CR) break rows;
      if (builder !== undefined && parsedTo !== to && !putCell(builder, row, bytes, from, to)) break rows;
      if (column === last) break;
    }
    start = at + (byte === CR && bytes[at + 1] === LF ? 2 : 1);
    line += breaks;
  }
  window.start = start;
  window.line = line;
  return row;
}

/** Returns false for a cell without a value, whose row may turn out to be no row at all. */
function putCell(builder: ColumnBuilder, row: number, bytes: Buffer, from: number, to: number): boolean {
  if (builder.kind === 'text') return builder.putBytes(row, bytes, from, to);
  builder.put(row, decodeText(bytes, from, to));
  return !Number.isNaN(builder.values[row]);
}
