import { firstAtLeast } from '../../core/sort';
import type { Source } from '../bytes/source';
import { withStream } from '../bytes/stream';
import { TextWindow } from '../bytes/window';
import type { Job } from '../job';
import { reserveRows, type Row, type Table, type Target } from '../table';
import { scanInChunks, type TextFile } from './chunks/scan';
import { addOtherLines, type ScanSummary } from './line-counts';
import { CHECKPOINT_BYTES, passPartialLine, readRows, scanLines, type Scanned } from './scan-lines';
import { searchText } from './search-text';

export interface LineSample {
  readonly rows: readonly Row[];
  readonly isWhole: boolean;
  readonly expectedRows: number;
}

const SCAN_CHUNK = 1 << 20;
const NO_CELLS: Row = { cells: [] };

/** All of a text's table but its format and its columns. `readBytes` is the size of one read. */
export function lineAccess(
  text: TextFile,
  { rows: sampled, isWhole, expectedRows }: LineSample,
  readBytes = SCAN_CHUNK,
): Omit<Table, 'format' | 'columns'> {
  const { source, syntax, config, body, above = {} } = text;
  let summary: ScanSummary | undefined;
  let rowCount = 0;
  let checkpoints: Scanned['checkpoints'] = [{ ...body, row: 0 }];
  let checkpointRows = [0];

  async function scan(targets: readonly Target[], job: Job, row: number): Promise<number> {
    const { parallelism } = job;
    const scanned =
      parallelism && config && source.wrapping === 'plain' && !source.bytes
        ? await scanInChunks({ ...text, config }, expectedRows, targets, { ...job, parallelism }, row)
        : await withWindow(source, readBytes, async (window) => {
            const limit = row + expectedRows;
            reserveRows(targets, limit);
            await window.seek(body.offset, body.line);
            const progress = (share: number) => job.progress(share);
            return scanLines(window, syntax, targets, { row, limit, to: Infinity, progress });
          });
    checkpoints = scanned.checkpoints;
    checkpointRows = checkpoints.map((checkpoint) => checkpoint.row);
    summary = { ...scanned, otherLines: addOtherLines([above, scanned.otherLines]) };
    return (rowCount = scanned.rows);
  }

  async function fetch(window: TextWindow, rows: readonly number[]): Promise<Row[]> {
    const fetched: Row[] = [];
    let row = -1;
    for (const wanted of rows) {
      const nearest = firstAtLeast(checkpointRows, wanted + 1) - 1;
      const [from, to] = [checkpoints[nearest], checkpoints.at(nearest + 1)];
      if (checkpointRows[nearest] > row) {
        row = from.row;
        await window.seek(from.offset, from.line);
      }
      // Where a stretch has as many lines as rows, lines can be passed without parsing them.
      if (to && to.line - from.line === to.row - from.row && window.line === from.line + row - from.row) {
        // The window is empty after a seek.
        if (window.lineEnd() < 0) await window.fill();
        for (let end = window.lineEnd(); end >= 0 && row < wanted; end = window.lineEnd(), row++)
          window.passLineEnd(end);
      }
      const passed = await readRows(window, syntax, (count) => count <= wanted - row);
      row += passed.length;
      fetched.push((row > wanted ? passed.at(-1) : undefined) ?? NO_CELLS);
    }
    // An editor cannot open a line of a compressed file.
    return source.wrapping === 'gzip' ? fetched.map((found) => ({ ...found, line: undefined })) : fetched;
  }

  return {
    sample: sampled.map(({ cells, fault }) => (fault ? [] : cells)),
    sampleIsWhole: isWhole,
    expectedRows,
    scan,
    scanSummary: () => summary,
    async search(wanted, signal) {
      if (!config || source.wrapping !== 'plain') return undefined;
      const offsets = [...checkpoints.map(({ offset }) => offset), source.size];
      return searchText(source, config, { rows: [...checkpointRows, rowCount], offsets }, wanted, signal);
    },
    fetch: (rows) =>
      withWindow(source, rows.length > 1000 ? SCAN_CHUNK : 2 * CHECKPOINT_BYTES, (window) => fetch(window, rows)),
  };
}

const WHOLE_BYTES = 1 << 18;
const HEAD_BYTES = 1 << 14;
const BLOCKS = 32;
const BLOCK_BYTES = 1 << 11;
/** A sample stays on the heap, so it ends early where lines are very long. */
const MAX_SAMPLED_BYTES = 1 << 27;

/**
 * Samples all rows of a small file. For a large file, samples the first rows and then blocks spread up to its end. It
 * seeks to each block if the syntax can find a record from there, and otherwise parses all the rows in between.
 */
export function sampleLines(text: TextFile, seeks = true): Promise<LineSample> {
  const { source, syntax, body } = text;
  return withWindow(source, HEAD_BYTES, async (window) => {
    await window.seek(body.offset, body.line);
    const headEnd = body.offset + (source.size <= WHOLE_BYTES ? WHOLE_BYTES : HEAD_BYTES);
    const isInHead = (count: number) => window.offset < (count < 20 ? body.offset + MAX_SAMPLED_BYTES : headEnd);
    const rows = await readRows(window, syntax, isInHead);
    if (window.done && window.start >= window.linesEnd) return { rows, isWhole: true, expectedRows: rows.length };

    let sampledBytes = window.offset - body.offset;
    const plain = source.wrapping === 'plain';
    const lastBlock = source.size - BLOCK_BYTES;
    for (let block = 1; (!plain || block <= BLOCKS) && sampledBytes < MAX_SAMPLED_BYTES; block++) {
      const offset = Math.floor(plain ? (lastBlock * block) / BLOCKS : window.offset * 1.25);
      if (!seeks) await scanLines(window, syntax, [], { row: 0, limit: Infinity, to: offset });
      else if (offset > window.offset) {
        await window.seek(offset, 0);
        if (!(await passPartialLine(window))) break;
        const isAtRecord = (await syntax.findRecordStart?.(window, source.size / BLOCKS / 4)) ?? true;
        if (!isAtRecord) return sampleLines(text, false);
      }
      const start = window.offset;
      const found = await readRows(window, syntax, (count) => window.offset < start + BLOCK_BYTES || count < 2);
      if (found.length === 0) break;
      sampledBytes += window.offset - start;
      rows.push(...found);
    }
    const length = plain ? source.size : window.offset;
    return { rows, isWhole: false, expectedRows: Math.ceil((1.08 * length * rows.length) / sampledBytes) };
  });
}

export function withWindow<T>(source: Source, readBytes: number, use: (window: TextWindow) => Promise<T>): Promise<T> {
  return withStream(source.open(), (stream) => use(new TextWindow(stream, readBytes)));
}
