// Puts measured figures into the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../support/files';

const START = '<!-- bench:start -->';
const END = '<!-- bench:end -->';

export function readPage(name: string): string {
  return readFileSync(join(ROOT, 'docs', name), 'utf8');
}

/** Replaces what is between the page's two markers. */
export async function fillPage(name: string, figures: string): Promise<void> {
  const filepath = join(ROOT, 'docs', name);
  const page = readPage(name);
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`docs/${name} needs the markers ${START} and ${END}.`);
  const filled = [page.slice(0, start) + START, figures, page.slice(end)].join('\n\n');
  writeFileSync(filepath, await format(filled, { ...(await resolveConfig(filepath)), filepath }));
}
