// Rows appended to a file that the editor's worker already holds.
import assert from 'node:assert/strict';
import {
  appendFileSync,
  closeSync,
  copyFileSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { EngineClient } from '../../../src/engine/client';
import { NO_PREFERENCES } from '../../../src/shared/state';
import { EXAMPLES, folderWith } from '../../support/files';
import { WORKER } from '../../support/live';
import { assertSameAreas } from '../areas';
import type { Data } from '../data';
import { median, python, run } from '../processes';
import { timeText, timeWithin, type Line } from '../table';
import { RUNS } from './command-line';

const ADDED = Array.from(
  { length: 1000 },
  (_, row) => `${1e9 + row},${Number(row % 20 === 0)},${(row + 0.5) / 1000}\n`,
).join('');

export async function* append(data: Data): AsyncGenerator<Line> {
  const path = folderWith()('growing.csv');
  copyFileSync(data('csv10m'), path);
  const { size } = statSync(path);
  const [full, appended] = [[], []];
  for (let round = 1; round <= RUNS; round++) {
    truncateSync(path, size);
    const client = new EngineClient(WORKER);
    try {
      // The worker's start is no part of a full read.
      await open(client, join(EXAMPLES, 'spam.csv'));
      const before = await open(client, path);
      appendFileSync(path, ADDED);
      const after = await open(client, path);
      assert.equal(after.result.rows, before.result.rows + 1000);
      full.push(before.seconds);
      appended.push(after.seconds);
      if (round === RUNS) await checkAgainstPolars(client, path, after.result);
    } finally {
      client.dispose();
    }
  }
  rmSync(path);
  yield {
    work: '1,000 rows appended to 10M',
    cutoff: `${timeText(median(appended))} (${RUNS} runs)`,
    beside: [`full read: ${timeText(median(full))} (${RUNS} runs)`],
    checks: [timeWithin('a full read', median(appended), median(full), 0.5)],
  };
}

/** Speed counts only if the areas are right: after an append, a last line written in two goes, and a rewrite. */
async function checkAgainstPolars(client: EngineClient, path: string, afterAppend: unknown): Promise<void> {
  const check = (result: unknown) =>
    assertSameAreas([JSON.stringify(result), run(python('peers/polars_numpy.py', path))]);
  check(afterAppend);
  appendFileSync(path, '2000000000,1,0.0');
  await open(client, path);
  appendFileSync(path, '9\n');
  check((await open(client, path)).result);
  relabelMiddleRow(path);
  appendFileSync(path, '2000000001,0,0.5\n');
  check((await open(client, path)).result);
}

function relabelMiddleRow(path: string): void {
  const middle = Math.floor(statSync(path).size / 2);
  const file = openSync(path, 'r+');
  const bytes = Buffer.alloc(4096);
  readSync(file, bytes, 0, bytes.length, middle);
  writeSync(file, ',1,', middle + bytes.indexOf(',0,'));
  closeSync(file);
}

let revisions = 0;

async function open(client: EngineClient, path: string) {
  const start = performance.now();
  const outcome = await client.call('open', { path, ...NO_PREFERENCES, plots: true, revision: String(++revisions) });
  if ('failure' in outcome) throw new Error(outcome.failure.message);
  return { seconds: (performance.now() - start) / 1000, result: outcome.view.result };
}
