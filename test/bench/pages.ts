// Puts measured figures into the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../support/files';
import { cellsText, headerOf, manualCells, type Line } from './table';

const [opening, closing] = ['<!-- bench:start -->', '<!-- bench:end -->'];

export function readPage(name: string): string {
  return readFileSync(join(ROOT, 'docs', name), 'utf8');
}

/** Replaces these lines in the table of performance.md, and keeps its other lines. */
export async function updateFigures(machine: string, lines: readonly Line[]): Promise<void> {
  const written = readPage('performance.md').split(opening)[1].split(closing)[0].split('\n');
  const rows = written
    .filter((text) => text.startsWith('|'))
    .slice(2)
    .map((text) =>
      text
        .slice(1, -1)
        .split('|')
        .map((cell) => cell.trim()),
    );
  const byWork = new Map([...rows, ...lines.map(manualCells)].map((cells) => [cells[0], cellsText(cells)]));
  const table = [headerOf(['Work', 'Cutoff', 'Measured (target)']), ...byWork.values()];
  await fillPage('performance.md', `${machine}\n\n${table.join('\n')}`);
}

/** Replaces what is between the page's two markers. */
export async function fillPage(name: string, figures: string): Promise<void> {
  const filepath = join(ROOT, 'docs', name);
  const page = readPage(name);
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) throw new Error(`docs/${name} needs the markers ${opening} and ${closing}.`);
  const filled = [page.slice(0, start) + opening, figures, page.slice(end)].join('\n\n');
  writeFileSync(filepath, await format(filled, { ...(await resolveConfig(filepath)), filepath }));
}
