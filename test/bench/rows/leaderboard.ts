import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csv, folderWith, ROOT } from '../../support/files';
import { seeded } from '../../support/random';
import { cutoff, race } from '../processes';
import { memoryUnder, timeUnder, timeWithin, timingText, type Line } from '../table';

const RUNS = 100;
const EVALUATE_ALL = `(async () => {
  for (const path of process.argv.slice(2)) await require(process.argv[1]).evaluate(path);
})()`;

export function* leaderboard(): Generator<Line> {
  const { compared, evaluated, texts } = measure(100_000, 0.05, 2);
  yield {
    work: 'A leaderboard of 100 runs of 100,000 rows',
    ...texts,
    checks: [timeWithin('evaluating them', compared.seconds, evaluated.seconds, 3), memoryUnder(compared.bytes, 1e9)],
  };
}

/** With fewer than 1,000 positives, each pair's interval comes from a bootstrap. */
export function* smallLeaderboard(): Generator<Line> {
  const { compared, texts } = measure(2000, 0.3, 3);
  yield { work: 'A leaderboard of 100 runs of 2,000 rows', ...texts, checks: [timeUnder(compared.seconds, 4.2)] };
}

function measure(rowCount: number, positiveShare: number, runs: number) {
  const random = seeded(1);
  const truth = Array.from({ length: rowCount }, () => Number(random() < positiveShare));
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
    { command: cutoff('compare', ...paths, '--json'), runs },
    { command: [process.execPath, '-e', EVALUATE_ALL, join(ROOT, 'dist', 'library.js'), ...paths], runs },
  );
  assert.equal(JSON.parse(compared.outputs[0]).leaderboard.length, RUNS);
  const beside = [`evaluating them in one process: ${timingText(evaluated)}`];
  return { compared, evaluated, texts: { cutoff: timingText(compared), beside } };
}
