// One use of the panel in a new window, and everything that is measured along the way.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { ProbedEditor } from './probed-editor';

const DRAG_MS = 2000;

/** Opens the file, lists rows, drags and closes. Times are in seconds. */
export async function visit(editor: ProbedEditor, path: string) {
  const { panel, probe } = editor;
  const before = await probe('state');
  assert.ok(before.cameFirst && before.activationMs > 0, 'Cutoff started before the probe');
  const firstLine = async () => (await panel.locator('.rows tbody tr:first-child td.line').allTextContents())[0];

  const asked = performance.now();
  await Promise.all([probe('evaluate', path), chartShown(editor)]);
  const curve = (performance.now() - asked) / 1000;
  const firstPage = await secondsUntil(async () => undefined, firstLine);
  const falsePositive = await firstLine();
  const largestPage = await secondsUntil(
    () => panel.getByRole('button', { name: /true negatives$/ }).click(),
    async () => ![undefined, falsePositive].includes(await firstLine()),
  );
  const drag = await dragRates(editor);
  // A threshold that is unanswered when the panel closes would have the file read again.
  await setTimeout(1000);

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
    startedUnasked: before.workers.started,
    activation: before.activationMs / 1000,
    listedActivation: await listedActivation(editor),
  };
}

/** Polls inside the page, because each check through Playwright takes processor time from what is measured. */
async function chartShown({ page }: ProbedEditor): Promise<void> {
  const isShown = `document.querySelector('iframe.webview.ready')?.contentDocument?.querySelector('#active-frame')
    ?.contentDocument?.querySelector('canvas')?.checkVisibility()`;
  await page.waitForFunction(isShown, undefined, { polling: 10, timeout: 60_000 });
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

/**
 * Sweeps the slider, and counts the panel's frames and those in which the thumb has moved. The mouse is pressed for
 * real, but its moves are made in the page: Playwright's own arrive too slowly to give every frame some work.
 */
async function dragRates({ panel, page }: ProbedEditor): Promise<{ frames: number; moves: number }> {
  const slider = panel.getByRole('slider');
  await slider.hover();
  await page.mouse.down();
  const rates = await slider.evaluate(async (element, limitMs) => {
    const thumb = element.querySelector<HTMLElement>('.thumb');
    const { left, width } = element.getBoundingClientRect();
    const start = await new Promise(requestAnimationFrame);
    let [now, frames, moves, place] = [start, 0, 0, thumb.style.left];
    while (now - start < limitMs) {
      const clientX = left + width * (0.1 + (0.8 * (now - start)) / limitMs);
      // Chromium's mouse is pointer 1.
      element.dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, buttons: 1, bubbles: true, clientX }));
      now = await new Promise(requestAnimationFrame);
      frames++;
      if (thumb.style.left !== place) moves++;
      place = thumb.style.left;
    }
    return { frames: (1000 * frames) / (now - start), moves: (1000 * moves) / (now - start) };
  }, DRAG_MS);
  await page.mouse.up();
  assert.ok(rates.moves > rates.frames / 2, 'The slider did not follow the pointer');
  return rates;
}

/** The editor's own figure, which also counts other extensions that load in the meantime. */
async function listedActivation({ probe, page }: ProbedEditor): Promise<number> {
  await probe('command', 'workbench.action.showRuntimeExtensions');
  const entry = page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Cutoff: Precision' });
  const shown = /(\d+)\s*ms/.exec(await entry.locator('.activation-time').innerText());
  assert.ok(shown, 'The editor shows no activation time');
  return Number(shown[1]) / 1000;
}
