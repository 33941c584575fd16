// Puts measured figures into the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../support/files';

export function readPage(name: string): string {
  return readFileSync(join(ROOT, 'docs', name), 'utf8');
}

/** Replaces what is between two of the page's markers. */
export async function fillPage(name: string, figures: string, marker = 'bench'): Promise<void> {
  const [opening, closing] = [`<!-- ${marker}:start -->`, `<!-- ${marker}:end -->`];
  const filepath = join(ROOT, 'docs', name);
  const page = readPage(name);
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) throw new Error(`docs/${name} needs the markers ${opening} and ${closing}.`);
  const filled = [page.slice(0, start) + opening, figures, page.slice(end)].join('\n\n');
  writeFileSync(filepath, await format(filled, { ...(await resolveConfig(filepath)), filepath }));
}
