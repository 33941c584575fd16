import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const EXAMPLES = join(ROOT, 'media', 'examples');
export const FIXTURES = join(ROOT, 'test', 'fixtures');

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cutoff-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Writes files to a new folder. Returns a function from a name in it to its path. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

export function fileWith(content, name = 'predictions.csv') {
  return folderWith({ [name]: content })(name);
}

export function example(name) {
  return readFileSync(join(EXAMPLES, name), 'utf8');
}

export function csv(header, rows) {
  return `${[header, ...rows.map((row) => row.join(','))].join('\n')}\n`;
}

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** What trec_eval, seqeval and pycocotools gave. `CUTOFF_RECORDED` names a folder with more sets. */
export function recorded(task) {
  return JSON.parse(
    readFileSync(join(process.env.CUTOFF_RECORDED ?? join(FIXTURES, 'peers'), 'recorded.json'), 'utf8'),
  )[task];
}
