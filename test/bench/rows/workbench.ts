// Searching the rows of a large file, and paging through a gallery.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { sumOf } from '../../../src/core/counts';
import { PAGE_SIZE } from '../../../src/shared/rows';
import { countText } from '../../../src/shared/text';
import { eventually } from '../../support/eventually';
import { csv, folderWith } from '../../support/files';
import { png } from '../../support/media';
import { seeded } from '../../support/random';
import type { Data } from '../data';
import { startProbedEditor } from '../probed-editor';
import { cutoff, race } from '../processes';
import { megabytes, timeWithin, timingText, type Line } from '../table';
import { evaluating } from './command-line';

const RUNS = 3;
const IMAGES = 10_000;

/** The true negatives are the largest cell, so they are the worst case. */
export async function* search(data: Data): AsyncGenerator<Line> {
  const path = data('wide');
  for (const [text, matching] of [
    ['no such words', 'no row'],
    ['e', 'most rows'],
  ]) {
    const [searched, read] = race(
      { command: cutoff('errors', path, '--cell', 'tn', '--search', text, '--limit', '50', '--json'), runs: RUNS },
      evaluating(path, RUNS),
    );
    yield {
      work: `Search of 1M rows with text, matching ${matching}`,
      cutoff: `reading and searching: ${timingText(searched)}`,
      beside: [`a full read: ${timingText(read)}`],
      checks: [timeWithin('a full read', searched.seconds - read.seconds, read.seconds, 2)],
    };
  }
}

/** Memory is that of the extension host and of the panel's page, after a tenth of the images and after all. */
export async function* gallery(): AsyncGenerator<Line> {
  const random = seeded(1);
  const image = png(128, 128, () => 255 * random());
  const rows = Array.from({ length: IMAGES + 1 }, (_, row) => [`${row}.png`, +(row === IMAGES), 0.6 + row / 1e5]);
  const path = folderWith({
    'p.csv': csv('image,label,score', rows),
    ...Object.fromEntries(rows.map(([name]) => [name, image])),
  });
  const editor = await startProbedEditor();
  try {
    await editor.freshWindow();
    await editor.probe('evaluate', path('p.csv'));
    const { panel } = editor;
    await panel.getByRole('button', { name: 'Fold the curve away' }).click();
    await panel.getByRole('button', { name: 'Gallery' }).click();
    const session = await editor.browser.newBrowserCDPSession();
    const bytes = [];
    for (let page = 1; page <= IMAGES / PAGE_SIZE; page++) {
      await panel.getByText(`${countText(page * PAGE_SIZE)} of`).waitFor();
      await eventually(async () =>
        assert.equal(await panel.locator('.gallery canvas:not([width="0"])').count(), PAGE_SIZE),
      );
      if (page * PAGE_SIZE === IMAGES / 10 || page * PAGE_SIZE === IMAGES) {
        await setTimeout(2000);
        const { processInfo } = await session.send('SystemInfo.getProcessInfo');
        bytes.push((await editor.probe('state')).bytes + sumOf(processInfo.map(({ id }) => residentBytes(id))));
      }
      if (page * PAGE_SIZE < IMAGES) await panel.getByRole('button', { name: 'Next' }).click();
    }
    const growth = bytes[1] / bytes[0];
    yield {
      work: 'Editor: paging through a gallery of 10,000 images',
      cutoff: `${megabytes(bytes[1])} with the browser (1 run)`,
      beside: [`after 1,000 images: ${megabytes(bytes[0])}`],
      checks: [{ measured: `${growth.toFixed(2)}× the memory`, target: '≤ 1.1×', met: growth <= 1.1 }],
    };
  } finally {
    await editor.stop();
  }
}

function residentBytes(processId: number): number {
  return 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', String(processId)], { encoding: 'utf8' }));
}
