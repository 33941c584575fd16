// A file with an open panel, rewritten again and again, as in a long training run.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { WorkerClients } from '../../../src/live/client';
import { LiveFile } from '../../../src/live/live-file';
import { NO_PREFERENCES } from '../../../src/shared/state';
import { folderWith } from '../../support/files';
import { WORKER } from '../../support/live';
import { seeded } from '../../support/random';
import { run } from '../processes';
import { megabytes, type Line } from '../table';

const ROWS = 200_000;
const [EARLY, LAST] = [20, 200];
const MAX_GROWTH = 1.2;

/** It runs in a process of its own, so that what other rows left in memory cannot hide any growth. */
export function* rewrites(): Generator<Line> {
  const [early, last] = JSON.parse(run([process.execPath, '--require', require.resolve('tsx/cjs'), __filename]));
  yield {
    work: `200k rows rewritten ${LAST} times`,
    cutoff: `${megabytes(last)} after the ${LAST}th`,
    beside: [`after the ${EARLY}th: ${megabytes(early)}`],
    checks: [
      {
        measured: `${(last / early).toFixed(2)}× the memory`,
        target: `≤ ${MAX_GROWTH}×`,
        met: last / early <= MAX_GROWTH,
      },
    ],
  };
}

/** The resident bytes after each rewrite has been evaluated. */
async function residentBytes(): Promise<number[]> {
  const path = folderWith()('predictions.csv');
  const clients = new WorkerClients(WORKER);
  let landed = () => undefined;
  const onChange = ({ state }: LiveFile) => state.status.is !== 'reading' && landed();
  const timing = { debounceMs: 0, settleMs: 60_000 };
  const file = new LiveFile(path, NO_PREFERENCES, { clients, memoryLimit: () => undefined, onChange, timing });
  const versions = [0, 1].map(versionOf);
  const resident = [];
  try {
    for (let rewrite = 0; rewrite <= LAST; rewrite++) {
      writeFileSync(path, versions[rewrite % 2]);
      await new Promise<void>((resolve) => {
        landed = resolve;
        if (rewrite === 0) file.hold();
        else file.changed();
      });
      assert.equal(file.state.view?.result.rows, ROWS + (rewrite % 2));
      resident.push(process.memoryUsage.rss());
    }
  } finally {
    file.dispose();
    clients.dispose();
  }
  return resident;
}

/** Each version has other scores, and one row more. */
function versionOf(version: number): Buffer {
  const random = seeded(version);
  let text = 'id,label,score\n';
  for (let row = 0; row < ROWS + version; row++) {
    const truth = Number(random() < 0.3);
    text += `${row},${truth},${((truth + 2 * random()) / 3).toFixed(6)}\n`;
  }
  return Buffer.from(text);
}

if (require.main === module) residentBytes().then((bytes) => console.log(JSON.stringify([bytes[EARLY], bytes[LAST]])));
