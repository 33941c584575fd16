// The benchmark's files, each made on first use and then kept.
import { closeSync, existsSync, mkdirSync, openSync, readSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../support/files';
import { python, run } from './processes';

const MILLION = 1_000_000;

/** Each file's kind, rows at full size, format and script. `plain` is the peers' own make_data.py. */
const FILES = {
  csv1m: ['plain', MILLION, 'csv'],
  csv10m: ['plain', 10 * MILLION, 'csv'],
  csv100m: ['plain', 100 * MILLION, 'csv'],
  parquet: ['plain', 10 * MILLION, 'parquet'],
  arrow: ['plain', 10 * MILLION, 'arrow'],
  jsonl: ['plain', MILLION, 'jsonl'],
  wide: ['wide', MILLION, 'csv'],
  sorted: ['sorted', 10 * MILLION, 'csv'],
  tied: ['tied', 10 * MILLION, 'csv'],
  outlier: ['outlier', 10 * MILLION, 'csv'],
  grouped: ['grouped', 10 * MILLION, 'csv'],
  pair: ['pair', MILLION, 'csv'],
  comparedFile: ['rival', MILLION, 'csv'],
  onGrid: ['on-grid', MILLION, 'parquet'],
  classes: ['classes', 50_000, 'npy'],
  labels: ['labels', 50_000, 'npy'],
  labelLists: ['json-lists', 500_000, 'csv', 'corner'],
  manyClasses: ['many-classes', 100_000, 'csv', 'corner'],
  manyClassesRival: ['many-classes-rival', 100_000, 'csv', 'corner'],
  scoredLabels: ['scored-labels', 3000, 'csv', 'corner'],
  scoredLabelsRival: ['scored-labels-rival', 3000, 'csv', 'corner'],
  textIds: ['text-ids', 2 * MILLION, 'csv', 'corner'],
  textIdsRival: ['text-ids-rival', 2 * MILLION, 'csv', 'corner'],
  manySlices: ['many-slices', 400_000, 'csv', 'corner'],
  noisyLabels: ['noisy-labels', MILLION, 'csv', 'corner'],
  tickets: ['tickets', MILLION, 'csv', 'corner'],
  tickets2m: ['tickets', 2 * MILLION, 'csv', 'corner'],
  inspectJson: ['inspect', 5000, 'json', 'log'],
  inspectDeflate: ['inspect-deflate', 20_000, 'eval', 'log'],
  inspectZstd: ['inspect-zstd', 20_000, 'eval', 'log'],
  harnessLog: ['harness', 200_000, 'jsonl', 'log'],
} as const;

/** Enough for two rows in each of 1,000 classes. */
const FEWEST_ROWS = 2000;

export type FileName = keyof typeof FILES;
export const FILE_NAMES = Object.keys(FILES) as FileName[];

/** Returns a file's path, with its bytes in the system's cache, so that no timed command waits for the disk. */
export interface Data {
  (name: FileName): string;
  /** A file of make_task_data.py, which has only one size. */
  ofTasks(name: string): string;
}

export function dataAt(scale: number): Data {
  const folder = resolve(process.env.CUTOFF_BENCH_DATA ?? join(ROOT, '.cache', 'bench'));
  mkdirSync(folder, { recursive: true });
  const ofTasks = (name: string) => {
    const own = join(folder, 'tasks');
    if (!existsSync(own)) {
      run(python('peers/make_task_data.py', `${own}-draft`));
      renameSync(`${own}-draft`, own);
    }
    readThrough(join(own, name));
    return join(own, name);
  };
  const ofRows = (name: FileName) => {
    const [kind, fullRows, format, script = 'variant'] = FILES[name];
    const rows = String(Math.max(FEWEST_ROWS, Math.round(fullRows * scale)));
    const path = join(folder, `${kind}-${rows}.${format}`);
    if (!existsSync(path)) {
      // An interrupted run must not leave a short file under the final name.
      const draft = join(folder, `draft-${kind}-${rows}.${format}`);
      run(
        kind === 'plain'
          ? python('peers/make_data.py', rows, draft)
          : python(`python/make_${script}.py`, kind, rows, draft),
      );
      renameSync(draft, path);
    }
    readThrough(path);
    return path;
  };
  return Object.assign(ofRows, { ofTasks });
}

function readThrough(path: string): void {
  const file = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(2 ** 22);
  while (readSync(file, buffer) > 0);
  closeSync(file);
}
