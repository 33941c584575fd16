import { BOM_START, COMMA, CR, HASH, LF, POINT, QUOTE, SPACE, TAB } from '../../bytes/ascii';
import { NumberBuilder, type ColumnBuilder } from '../../builders';
import { type TextWindow } from '../../bytes/window';
import { parseDecimal } from '../../cells/decimal';
import { decodeText } from '../../cells/text';
import { Budget } from '../../job';
import type { Target } from '../../table';
import type { Shortcut } from '../lines';
import { CellSkipper } from './skip';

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
  const marks = Int32Array.from(builders, (builder) => {
    if (builder?.kind !== 'number') return 0;
    return builder.notation === 'comma' ? COMMA : POINT;
  });
  const unused = new NumberBuilder(new Budget(0), 'point');
  const numbers = builders.map((builder) => (builder?.kind === 'number' ? builder : unused));
  const skipper = new CellSkipper(shape.delimiter, builders.map(Boolean));
  const layout = {
    skipper,
    delimiter: shape.delimiter,
    builders,
    numbers,
    marks,
    headerMask,
    headerStart: headerMask ? headerStart : 1,
  };
  return (window, row, limit, stopAt) => scanRows(window, layout, row, limit, stopAt);
}

interface Layout {
  readonly delimiter: number;
  readonly builders: readonly (ColumnBuilder | undefined)[];
  /** The same builders, with a stand-in where no number is wanted, so that the loop meets one kind alone. */
  readonly numbers: readonly NumberBuilder[];
  /** By column: the decimal mark, or 0 where no number is wanted. */
  readonly marks: Int32Array;
  readonly skipper: CellSkipper;
  readonly headerStart: number;
  readonly headerMask: number;
}

function scanRows(window: TextWindow, layout: Layout, firstRow: number, limit: number, stopAt: number): number {
  const { bytes, view, linesEnd } = window;
  const { builders, numbers, marks, skipper } = layout;
  const { runs } = skipper;
  // `| 0` spares the loop a check of each one's type.
  const delimiter = layout.delimiter | 0;
  const headerStart = layout.headerStart | 0;
  const headerMask = layout.headerMask | 0;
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
      if (runs[column] !== 0) {
        byte = bytes[(at = skipper.skip(view, at, runs[column]))];
        column += skipper.passed;
      }
      const builder = builders[column];
      const mark = marks[column];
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
        if (mark !== 0) parsedTo = parseDecimal(view, from, mark, numbers[column].values, row);
        to = at;
        byte = bytes[++at];
      } else {
        if (mark !== 0) {
          parsedTo = parseDecimal(view, from, mark === delimiter ? -1 : mark, numbers[column].values, row);
          if (parsedTo > 0) byte = bytes[(at = parsedTo)];
        }
        while (byte !== delimiter && (byte > CR || (byte !== LF && byte !== CR && byte !== otherDelimiter)))
          byte = bytes[++at];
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
