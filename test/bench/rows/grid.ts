// The manual's SQL query on real Spark and DuckDB, and Cutoff on the folders that they write.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { folderWith } from '../../support/files';
import { areasOf } from '../areas';
import type { Data } from '../data';
import { readPage } from '../pages';
import { cutoff, python, run } from '../processes';
import { cellsText, headerOf, type Line } from '../table';

const GRIDS = [100, 1000, 10_000, 100_000];
const ENGINES = { duckdb: 'DuckDB', spark: 'Spark' };
const DOCUMENTED_GRID = '1e4 AS steps';

/** Yields a line for each engine. `onErrors` gets a Markdown table of how far each grid moves the areas. */
export function* grid(data: Data, onErrors: (table: string) => void): Generator<Line> {
  const raw = data('onGrid');
  const queries = JSON.stringify(Object.fromEntries(GRIDS.map((steps) => [steps, documentedQuery(steps)])));
  const expected = GRIDS.map((steps) => JSON.parse(run(python('python/raw_counts.py', raw, String(steps)))));
  for (const [engine, name] of Object.entries(ENGINES)) {
    const out = folderWith();
    run(python('python/run_query.py', engine, raw, out(), queries));
    let [checked, wrong] = [0, 0];
    for (const [index, steps] of GRIDS.entries()) {
      for (const format of ['parquet', 'csv']) {
        const folder = out(`${steps}-${format}`);
        if (engine === 'spark') assertSparkLayout(folder);
        wrong += wrongThresholds(folder, expected[index]);
        checked += steps + 1;
      }
    }
    yield {
      work: `The grid query on ${name}, 1M rows, to Parquet and CSV folders`,
      cutoff: `${checked.toLocaleString('en')} thresholds on ${GRIDS.length} grids`,
      beside: ['the raw rows, counted by NumPy'],
      checks: [{ measured: `${wrong} differ`, target: '0', met: wrong === 0 }],
    };
    if (engine === 'spark') onErrors(errorsText(raw, (steps) => out(`${steps}-parquet`)));
  }
}

function documentedQuery(steps: number): string {
  const query = /```sql\n(.*?)\n```/s.exec(readPage('big-data.md'))?.[1];
  assert.ok(query?.includes(DOCUMENTED_GRID), `docs/big-data.md has no query with "${DOCUMENTED_GRID}"`);
  return query.replace(DOCUMENTED_GRID, `${steps}e0 AS steps`);
}

function assertSparkLayout(folder: string): void {
  const names = readdirSync(folder);
  assert.ok(names.includes('_SUCCESS') && names.some((name) => name.endsWith('.crc')), 'Spark wrote no markers');
  assert.ok(names.filter((name) => name.startsWith('part-')).length > 1, 'Spark wrote only one part');
}

/** `expected[k]` is the true and false positives at the threshold k / steps. */
function wrongThresholds(folder: string, expected: readonly [number, number][]): number {
  const steps = expected.length - 1;
  const [, ...lines] = run(cutoff('curve', folder)).trim().split('\n');
  const points = lines.map((line) => line.split(',').slice(2, 5).map(Number));
  let [wrong, next, tp, fp] = [0, 0, 0, 0];
  for (let k = steps; k >= 0; k--) {
    // The curve runs downward, and has no point where a step holds no rows.
    while (next < points.length && points[next][0] >= k / steps) [, tp, fp] = points[next++];
    if (tp !== expected[k][0] || fp !== expected[k][1]) wrong++;
  }
  return wrong;
}

function errorsText(raw: string, folderOf: (steps: number) => string): string {
  const areasIn = (path: string) => areasOf(run(cutoff('evaluate', path, '--json')));
  const exact = areasIn(raw);
  const rows = GRIDS.map((steps) => [
    steps.toLocaleString('en'),
    ...areasIn(folderOf(steps)).flatMap((area, index) => [area.toFixed(7), (area - exact[index]).toExponential(1)]),
  ]);
  return [
    headerOf(['Steps', 'Average precision', 'Error', 'ROC AUC', 'Error']),
    ...[['raw rows', ...exact.flatMap((area) => [area.toFixed(7), ''])], ...rows].map(cellsText),
  ].join('\n');
}
