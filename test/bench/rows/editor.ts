// What a user of the real editor waits for, measured from the browser and from a probe in the extension host.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Data } from '../data';
import { startProbedEditor, type ProbedEditor } from '../probed-editor';
import { median, race } from '../processes';
import { megabytes, timeText, timeUnder, timingText, type Line } from '../table';
import { evaluating } from './command-line';

const RUNS = 3;
const DRAG_MS = 2000;
/** For a new window to finish starting, which includes Cutoff's search for predictions. */
const SETTLE_MS = 2000;

export async function* inEditor(data: Data): AsyncGenerator<Line> {
  const path = data('csv10m');
  const [commandLine] = race(evaluating(path, RUNS));
  const visits = await inFreshWindows((editor) => visit(editor, path));
  const all = (key: keyof (typeof visits)[0]) => visits.map((own) => own[key]);
  const middle = (key: keyof (typeof visits)[0]) => median(all(key));
  const runs = `(${RUNS} runs)`;

  yield {
    work: 'Editor, 10M rows: the curve shows',
    cutoff: `${timeText(middle('curve'))} ${runs}`,
    beside: [`command line: ${timingText(commandLine)}`],
    checks: [timeUnder(middle('curve'), commandLine.seconds + 1)],
  };
  yield {
    work: 'Editor, 10M rows: the first page of rows',
    cutoff: `false positives, after the curve<br>true negatives, after a click ${runs}`,
    checks: [timeUnder(middle('firstPage'), 1), timeUnder(middle('largestPage'), 1)],
  };
  const frames = Math.round(middle('frames'));
  yield {
    work: 'Editor, 10M rows: dragging',
    cutoff: `the slider moves ${Math.round(middle('moves'))} times a second ${runs}`,
    checks: [{ measured: `${frames} frames a second`, target: '60', met: frames >= 60 }],
  };
  yield {
    work: 'Editor, 10M rows: the longest block of the extension host',
    cutoff: `the worst, from opening to closing ${runs}`,
    checks: [timeUnder(Math.max(...all('longestBlock')), 0.05)],
  };
  const returned = (middle('open') - middle('closed')) / (middle('open') - middle('before'));
  const running = Math.max(...all('running'));
  yield {
    work: 'Editor, 10M rows: memory after the panel closes',
    cutoff: `${megabytes(middle('closed'))} ${runs}`,
    beside: [`before: ${megabytes(middle('before'))}`, `open: ${megabytes(middle('open'))}`],
    checks: [
      { measured: `${Math.round(returned * 100)}% given back`, target: '≥ 90%', met: returned >= 0.9 },
      { measured: `${running} workers left`, target: '0', met: running === 0 },
    ],
  };
}

export async function* quietWorkspace(): AsyncGenerator<Line> {
  const starts = await inFreshWindows(async ({ probe, page }) => {
    const { cameFirst, workers } = await probe('state');
    assert.ok(cameFirst, 'Cutoff started before the probe');
    // The editor's own figure, which covers loading the code and calling `activate`.
    await probe('command', 'workbench.action.showRuntimeExtensions');
    const entry = page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Cutoff: Precision' });
    const shown = /(\d+)\s*ms/.exec(await entry.locator('.activation-time').innerText());
    assert.ok(shown, 'The editor shows no activation time');
    return { seconds: Number(shown[1]) / 1000, workers: workers.started };
  });
  const workers = Math.max(...starts.map((start) => start.workers));
  yield {
    work: 'A workspace with no predictions',
    cutoff: `activation (${RUNS} runs)`,
    checks: [
      timeUnder(median(starts.map(({ seconds }) => seconds)), 0.02),
      { measured: `${workers} workers started`, target: '0', met: workers === 0 },
    ],
  };
}

async function inFreshWindows<T>(measure: (editor: ProbedEditor) => Promise<T>): Promise<T[]> {
  const editor = await startProbedEditor();
  try {
    const results = [];
    while (results.length < RUNS) {
      await editor.freshWindow();
      await setTimeout(SETTLE_MS);
      results.push(await measure(editor));
    }
    return results;
  } finally {
    await editor.stop();
  }
}

/** Opens the file, lists rows, drags and closes. Times are in seconds. */
async function visit(editor: ProbedEditor, path: string) {
  const { panel, probe } = editor;
  const before = await probe('state');
  const firstLine = async () => (await panel.locator('.rows tbody tr:first-child td:first-child').allTextContents())[0];

  const curve = await secondsUntil(
    () => probe('evaluate', path),
    () => panel.locator('canvas').first().isVisible(),
  );
  const firstPage = await secondsUntil(async () => undefined, firstLine);
  const falsePositive = await firstLine();
  const largestPage = await secondsUntil(
    () => panel.getByRole('button', { name: /true negatives$/ }).click(),
    async () => ![undefined, falsePositive].includes(await firstLine()),
  );
  const drag = await dragRates(editor);

  const open = await probe('state');
  assert.ok(open.workers.running > 0, 'The probe does not see the worker');
  await probe('command', 'workbench.action.closeAllEditors');
  await setTimeout(1500);
  const closed = await probe('state');
  return {
    curve,
    firstPage,
    largestPage,
    ...drag,
    longestBlock: closed.longestGapMs / 1000,
    before: before.bytes,
    open: open.bytes,
    closed: closed.bytes,
    running: closed.workers.running,
  };
}

/** Polls by itself, because Playwright's own waiting backs off to half a second. */
async function secondsUntil(act: () => Promise<unknown>, isDone: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await act();
  while (!(await isDone().catch(() => false))) {
    assert.ok(performance.now() - start < 60_000, 'The panel did not answer in a minute');
    await setTimeout(30);
  }
  return (performance.now() - start) / 1000;
}

/** Sweeps the slider with the real mouse. Counts the panel's frames, and those in which the thumb has moved. */
async function dragRates({ panel, page }: ProbedEditor): Promise<{ frames: number; moves: number }> {
  const slider = panel.getByRole('slider');
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  const moveTo = (share: number) => page.mouse.move(x + width * share, y + height - 8);
  await moveTo(0.5);
  await page.mouse.down();

  let isCounting = true;
  const rates = slider
    .evaluate(async (element, limitMs) => {
      const thumb = element.querySelector<HTMLElement>('.thumb');
      const start = await new Promise(requestAnimationFrame);
      let [now, frames, moves, place] = [start, 0, 0, thumb.style.left];
      while (now - start < limitMs) {
        now = await new Promise(requestAnimationFrame);
        frames++;
        if (thumb.style.left !== place) moves++;
        place = thumb.style.left;
      }
      return { frames: (1000 * frames) / (now - start), moves: (1000 * moves) / (now - start) };
    }, DRAG_MS)
    .finally(() => (isCounting = false));

  // A mouse does not wait for the page to answer, so neither do these moves.
  const moves = [];
  for (const start = performance.now(); isCounting; await setTimeout(8))
    moves.push(moveTo(0.5 + 0.4 * Math.sin((2 * Math.PI * (performance.now() - start)) / DRAG_MS)));
  await Promise.all(moves);
  await page.mouse.up();
  assert.ok((await rates).moves > 0, 'The slider did not move');
  return rates;
}
