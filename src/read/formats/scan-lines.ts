import { sumOf } from '../../core/counts';
import type { TextWindow } from '../bytes/window';
import { putRow, reserveRows, type Row, type Target } from '../table';
import { addOtherLines, type ScanSummary } from './line-counts';
import type { LineSyntax, Position } from './line-syntax';

export interface Scanned extends ScanSummary {
  readonly rows: number;
  /** The places that a fetch can start from, with rows counted from the first one scanned. */
  readonly checkpoints: readonly (Position & { readonly row: number })[];
}

export interface ScanRange {
  /** The first row to fill, and the first for which the targets have no room yet. */
  readonly row: number;
  readonly limit: number;
  /** A record that starts at this offset or later is left unread. */
  readonly to: number;
  readonly progress?: (share: number) => void;
}

export const CHECKPOINT_BYTES = 1 << 15;

/** Reads records into the targets, from the window's current position. */
export async function scanLines(
  window: TextWindow,
  syntax: LineSyntax,
  targets: readonly Target[],
  range: ScanRange,
): Promise<Scanned> {
  const checkpoints: Scanned['checkpoints'][number][] = [];
  const fastPath = syntax.fastPath?.(targets);
  const [otherLines, strayQuotes, firstLine] = [addOtherLines([]), { count: 0, firstRow: 0 }, window.line];
  const faultyRows: number[] = [];
  let { row, limit } = range;
  do {
    range.progress?.(window.share());
    const end = Math.min(window.linesEnd, window.start + range.to - window.offset) | 0;
    batches: while (window.start < end) {
      checkpoints.push({ row: row - range.row, offset: window.offset, line: window.line });
      const stopAt = Math.min(end, window.start + CHECKPOINT_BYTES);
      while (window.start < stopAt) {
        if (fastPath) row = fastPath(window, row, limit, stopAt);
        if (window.start >= stopAt) break;
        const record = syntax.next(window);
        if (record === undefined) break batches;
        if (typeof record === 'string') {
          otherLines[record]++;
          continue;
        }
        if (record.hasStrayQuote && strayQuotes.count++ === 0) strayQuotes.firstRow = row - range.row;
        if (record.fault) faultyRows.push(row - range.row);
        if (row === limit) reserveRows(targets, (limit += 1024));
        putRow(targets, row++, record.fault ? [] : record.cells);
      }
    }
  } while (window.offset < range.to && (await window.fill()));
  const rows = row - range.row;
  otherLines.continued = window.line - firstLine - rows - sumOf(Object.values(otherLines));
  return { rows, checkpoints, otherLines, faultyRows, strayQuotes, endsMidLine: window.unterminated };
}

/** Reads rows while `more` returns true for the number of rows read so far. */
export async function readRows<T extends Row>(
  window: TextWindow,
  syntax: LineSyntax<T>,
  more: (count: number) => boolean,
): Promise<T[]> {
  const rows: T[] = [];
  while (more(rows.length)) {
    const record = syntax.next(window);
    if (record === undefined) {
      if (!(await window.fill())) break;
    } else if (typeof record !== 'string') {
      rows.push(record);
    }
  }
  return rows;
}

export async function passPartialLine(window: TextWindow): Promise<boolean> {
  while (window.lineEnd() < 0) if (!(await window.fill())) return false;
  window.passLineEnd(window.lineEnd());
  return true;
}
