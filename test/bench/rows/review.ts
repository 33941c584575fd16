// How long a reviewer waits for the next row, while each decision is written and the file is evaluated again.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { eventually } from '../../support/eventually';
import { folderWith } from '../../support/files';
import type { Data } from '../data';
import { startProbedEditor } from '../probed-editor';
import { median } from '../processes';
import { timeText, timeUnder, type Line } from '../table';

/** Enough to cross several pages of the list. */
const PRESSES = 200;
const PAUSE_MS = 200;

export async function* review(data: Data): AsyncGenerator<Line> {
  // An id that is only the row's number cannot name a correction.
  const content = readFileSync(data('csv1m'), 'utf8').replace(/^\d/gm, 'ticket-$&');
  const path = folderWith({ 'cutoff.json': '{}', 'predictions.csv': content })('predictions.csv');
  const editor = await startProbedEditor();
  try {
    const { panel, page } = editor;
    await editor.freshWindow();
    await editor.probe('evaluate', path);
    await panel.getByRole('button', { name: 'Review', exact: true }).click({ timeout: 60_000 });
    await panel.locator('.row-key').waitFor();
    const waits = await panel.locator('.review').evaluateHandle(recordWaits);
    for (let press = 1; press <= PRESSES; press++) {
      await setTimeout(PAUSE_MS);
      await page.keyboard.press('a');
      await eventually(async () => assert.equal(await waits.evaluate(({ length }) => length), press), 60_000);
    }
    await panel.getByText(`${PRESSES} labels corrected`).waitFor({ timeout: 120_000 });
    const seconds = (await waits.jsonValue()).map((milliseconds) => milliseconds / 1000);
    yield {
      work: 'Editor, 1M rows: from a key press in a review to the next row',
      cutoff: `the slowest of ${PRESSES} corrections; the median is ${timeText(median(seconds))}`,
      checks: [timeUnder(Math.max(...seconds), 0.1)],
    };
  } finally {
    await editor.stop();
  }
}

/** Runs in the page, and returns the list to which it adds the milliseconds of each wait. */
function recordWaits(section: Element): number[] {
  const waits: number[] = [];
  let shown = section.querySelector('.row-key')?.textContent;
  addEventListener(
    'keydown',
    async ({ timeStamp }) => {
      for (let key = shown; key === shown || key === undefined;) {
        await new Promise(requestAnimationFrame);
        key = section.querySelector('.row-key')?.textContent;
      }
      shown = section.querySelector('.row-key')?.textContent;
      // A task that is queued in a frame runs after that frame is drawn.
      globalThis.setTimeout(() => waits.push(performance.now() - timeStamp));
    },
    true,
  );
  return waits;
}
