// What a user of the real editor waits for, measured from the browser and from a probe in the extension host.
import { symlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { folderWith } from '../../support/files';
import type { Data } from '../data';
import { startProbedEditor, type ProbedEditor } from '../probed-editor';
import { median, race } from '../processes';
import { megabytes, timeText, timeUnder, timingText, type Line } from '../table';
import { visit } from '../visit';
import { evaluating } from './command-line';

const RUNS = 3;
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
  yield draggingLine('Editor, 10M rows: dragging', visits);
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
  const started = Math.max(...all('startedUnasked'));
  yield {
    work: 'A workspace with no predictions',
    cutoff: `activation ${runs}`,
    beside: [`as the editor lists it: ${timeText(middle('listedActivation'))}`],
    checks: [
      timeUnder(middle('activation'), 0.02),
      { measured: `${started} workers started`, target: '0', met: started === 0 },
    ],
  };
}

export async function* groupsInEditor(data: Data): AsyncGenerator<Line> {
  const path = folderWith({ 'cutoff.json': JSON.stringify({ files: { '*.csv': { group: 'patient' } } }) })('scans.csv');
  symlinkSync(data('grouped'), path);
  const visits = await inFreshWindows(async (editor) => {
    const isGrouped = editor.panel.getByText(/ in [\d,]+ patients/).waitFor({ timeout: 60_000 });
    return (await Promise.all([visit(editor, path), isGrouped]))[0];
  });
  yield draggingLine('Editor, 10M rows in 100,000 groups: dragging', visits);
}

function draggingLine(work: string, visits: readonly { frames: number; moves: number }[]): Line {
  const [frames, moves] = (['frames', 'moves'] as const).map((key) =>
    Math.round(median(visits.map((own) => own[key]))),
  );
  return {
    work,
    cutoff: `the slider moves ${moves} times a second (${RUNS} runs)`,
    checks: [{ measured: `${frames} frames a second`, target: '60', met: frames >= 60 }],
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
