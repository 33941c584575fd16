// The benchmark's Markdown table, and the targets in it.
import type { Timing } from './processes';

export interface Check {
  readonly measured: string;
  readonly target: string;
  readonly met: boolean;
}

export interface Line {
  readonly work: string;
  readonly cutoff: string;
  /** What Cutoff is measured against. */
  readonly beside?: readonly string[];
  readonly checks: readonly Check[];
}

export const HEADER = headerOf(['Work', 'Cutoff', 'Beside', 'Measured', 'Target', 'Met']);

export function lineText({ work, cutoff, beside = [], checks }: Line): string {
  const stacked = (textOf: (check: Check) => string) => checks.map(textOf).join('<br>');
  return cellsText([
    work,
    cutoff,
    beside.join('<br>'),
    stacked(({ measured }) => measured),
    stacked(({ target }) => target),
    stacked(({ met }) => (met ? 'yes' : '**no**')),
  ]);
}

/** The manual's shorter table leaves out the peers' own times and the numbers of runs. */
export function manualCells({ work, cutoff, checks }: Line): string[] {
  const checkText = ({ measured, target, met }: Check) =>
    met ? `${measured} (${target})` : `**${measured} (missed ${target})**`;
  return [work, cutoff.replace(/ \(\d+ runs?\)/g, ''), checks.map(checkText).join('<br>')];
}

export function failureText(name: string, error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return cellsText([name, '**failed**', '', message.replace(/[\s|]+/g, ' ').slice(0, 200), '', '**no**']);
}

export function headerOf(names: readonly string[]): string {
  return [names, names.map(() => '---')].map(cellsText).join('\n');
}

export function cellsText(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function timingText({ seconds, bytes, runs }: Timing): string {
  return `${timeText(seconds)}, ${megabytes(bytes)} (${runs === 1 ? '1 run' : `${runs} runs`})`;
}

export function timeText(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
}

export function asFastAs(name: string, own: number, other: number, times: number): Check {
  const ratio = other / own;
  return { measured: `${ratio.toFixed(1)}× as fast as ${name}`, target: `≥ ${times}×`, met: ratio >= times };
}

export function timeWithin(name: string, own: number, other: number, times: number): Check {
  const ratio = own / other;
  return { measured: `${ratio.toFixed(2)}× the time of ${name}`, target: `≤ ${times}×`, met: ratio <= times };
}

export function timeUnder(seconds: number, limit: number): Check {
  return { measured: timeText(seconds), target: `< ${timeText(limit)}`, met: seconds < limit };
}

export function memoryUnder(bytes: number, limit: number, name = megabytes(limit)): Check {
  return { measured: megabytes(bytes), target: `< ${name}`, met: bytes < limit };
}
