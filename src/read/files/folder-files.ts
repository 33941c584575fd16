import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../shared/problem';
import { countText, inNumberOrder, quote } from '../../shared/text';
import { LIMITS } from '../limits';
import { isPart, isPartitionFolder, partNames, TABLE_LOGS } from './part-names';

// Which files of a folder are read. Names are relative to the folder, with forward slashes.

const TABLE = /\.(csv|tsv|parquet|arrows?|feather|jsonl?|gz|npy)$|^part-\d+$/;
/** What Ultralytics saves in a run's folder. */
const RUN_RESULTS = 'predictions.json';
const RUN_LABELS = 'labels';

/** A run's results, or a file for each image, or else the parts of a table. */
export function dataFileNames(folder: string, names: readonly string[]): string[] {
  const topNames = names.filter((name) => !name.includes('/'));
  const isRun = !names.some(isPart);
  const ofRun = isRun ? textsAmong(names.filter((name) => name.startsWith(`${RUN_LABELS}/`))) : [];
  if (isRun && topNames.includes(RUN_RESULTS) && (ofRun.length > 0 || !mayHoldTexts(topNames))) return [RUN_RESULTS];
  const texts = ofRun.length > textsAmong(topNames).length ? ofRun : mayHoldTexts(topNames) ? textsAmong(names) : [];
  const isTable = (name: string) => /^part-|^[^/]*=.*\//.test(name) || TABLE_LOGS.has(name.split('/')[0]);
  if (texts.length === 0 || names.some(isTable)) return partNames(folder, names);
  if (texts.length <= LIMITS.textFiles) return texts.sort(inNumberOrder);
  throw tooMany(folder);
}

/** The files that `dataFileNames` chooses from. Only a folder that may hold boxes is searched through all its subfolders. */
export async function namesBelow(folder: string): Promise<string[]> {
  let folders = 0;
  const list = async (path: string, depth: number): Promise<string[]> => {
    if (++folders > LIMITS.textFiles) throw tooMany(folder);
    const entries = await readdir(path, { withFileTypes: true });
    const files = entries.filter((entry) => !entry.isDirectory() || TABLE_LOGS.has(entry.name)).map(({ name }) => name);
    const searchesAll = depth < LIMITS.subfolders && mayHoldTexts(files);
    const isSearched = (name: string) =>
      isPartitionFolder(name) || name === RUN_LABELS || (searchesAll && !/^[._]|^(images|node_modules)$/.test(name));
    const below = entries
      .filter((entry) => entry.isDirectory() && isSearched(entry.name))
      .map(async ({ name }) => (await list(join(path, name), depth + 1)).map((inner) => `${name}/${inner}`));
    return [...files, ...(await Promise.all(below)).flat()];
  };
  return list(folder, 0);
}

function mayHoldTexts(topNames: readonly string[]): boolean {
  const tables = topNames.filter((name) => TABLE.test(name)).length;
  return tables === 0 || textsAmong(topNames).length > tables;
}

/** The text files or the XML files, whichever are more. Hidden files and folders do not count. */
function textsAmong(names: readonly string[]): string[] {
  const [texts, xml] = ['.txt', '.xml'].map((ending) =>
    names.filter((name) => name.endsWith(ending) && !/(^|\/)(\.|(classes|labels|readme[^/]*)\.txt$)/i.test(name)),
  );
  return xml.length > texts.length ? xml : texts;
}

function tooMany(folder: string): InputError {
  const message = `${quote(basename(folder))} has more than the limit of ${countText(LIMITS.textFiles)} text files; save them as one JSON or CSV file.`;
  return new InputError('over-limit', message);
}
