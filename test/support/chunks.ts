import { join } from 'node:path';
import { ROOT } from './files';

export const HELPER = join(ROOT, 'dist', 'helper.js');

/** A request that splits even a small file. Without `threads`, the file is read in one pass. */
export function requestFor(path, threads?, chunkBytes = 1024) {
  return { path, readOptions: {}, options: {}, threadOptions: threads && { threads, chunkBytes, script: HELPER } };
}

/** Rows of `id,note,y_true,y_score`. The same arguments give the same rows. */
export function predictionRows(from, to, noteOf: (row: number) => string = () => 'plain') {
  return Array.from({ length: to - from }, (_, index) => {
    const row = from + index;
    const noise = (Math.imul(row + 1, 0x9e3779b1) >>> 0) / 2 ** 32;
    const truth = Number(row % 7 < 2);
    return `${row},${noteOf(row)},${truth},${row % 11 === 0 ? 0.5 : (noise + truth / 2) / 1.5}\n`;
  }).join('');
}

export const HEADER = 'id,note,y_true,y_score\n';
