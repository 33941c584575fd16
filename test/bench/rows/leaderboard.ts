import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csv, folderWith, ROOT } from '../../support/files';
import { seeded } from '../../support/random';
import { cutoff, race } from '../processes';
import { memoryUnder, timeWithin, timingText, type Line } from '../table';

const RUNS = 100;
const ROWS = 100_000;
const EVALUATE_ALL = `(async () => {
  for (const path of process.argv.slice(2)) await require(process.argv[1]).evaluate(path);
})()`;

export function* leaderboard(): Generator<Line> {
  const random = seeded(1);
  const truth = Array.from({ length: ROWS }, () => Number(random() < 0.05));
  const path = folderWith();
  const paths = Array.from({ length: RUNS }, (_, index) => {
    const rows = truth.map((side, row) => [
      row,
      side,
      1 / (1 + Math.exp(2 - side * (2 + index / 200) - random.normal())),
    ]);
    writeFileSync(path(`${index}.csv`), csv('id,y_true,y_score', rows));
    return path(`${index}.csv`);
  });
  const [compared, evaluated] = race(
    { command: cutoff('compare', ...paths, '--json'), runs: 2 },
    { command: [process.execPath, '-e', EVALUATE_ALL, join(ROOT, 'dist', 'library.js'), ...paths], runs: 2 },
  );
  assert.equal(JSON.parse(compared.outputs[0]).leaderboard.length, RUNS);
  yield {
    work: 'A leaderboard of 100 runs of 100,000 rows',
    cutoff: timingText(compared),
    beside: [`evaluating them in one process: ${timingText(evaluated)}`],
    checks: [timeWithin('evaluating them', compared.seconds, evaluated.seconds, 3), memoryUnder(compared.bytes, 1e9)],
  };
}
