import { readdir } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { isWithin } from '../read/files/real-path';
import { pathsInFolder } from './data-files';

const LABEL_FOLDERS = ['labels', 'ground-truth', 'ground_truth', 'groundtruths', 'gt', 'Annotations'];
const SPLITS = ['val', 'valid', 'test'];
/** Ultralytics writes to `runs/detect/predict/labels`, which is four folders below the project. */
const LEVELS_UP = 5;

/** For predictions that may be boxes, the folders of text or XML files nearby that may hold the true ones, the nearest first. */
export async function labelFolders(predictions: string, workspace: string | undefined): Promise<string[]> {
  if (!/^(\.json|\.csv|)$/.test(extname(predictions))) return [];
  const ancestors = Array.from({ length: LEVELS_UP }, (_, up) => resolve(predictions, '../'.repeat(up + 1)));
  // Inside the workspace, a data set's folder may have any name.
  const inWorkspace = ancestors.filter((folder) => workspace !== undefined && isWithin(folder, workspace));
  const datasets = await Promise.all(
    [...ancestors.map((folder) => join(folder, 'datasets')), ...inWorkspace].map(pathsInFolder),
  );
  const roots = [
    ...ancestors.flatMap((folder) => ['', 'data', 'dataset'].map((name) => join(folder, name))),
    ...datasets.flatMap((paths) => paths.filter((path) => extname(path) === '').slice(0, 20)),
  ];
  const below = [...LABEL_FOLDERS, ...SPLITS.flatMap((split) => [join('labels', split), join(split, 'labels')])];
  const found: string[] = [];
  for (const folder of new Set(roots.flatMap((root) => below.map((name) => join(root, name))))) {
    const names = isWithin(folder, predictions) ? [] : await readdir(folder).catch(() => []);
    if (names.some((name) => /\.(txt|xml)$/.test(name) && name !== 'classes.txt')) found.push(folder);
  }
  // Ultralytics saves its own predictions in a folder "labels" too.
  const isOfRun = (folder: string) => Number(/[\\/]runs[\\/]/.test(folder));
  return found.sort((a, b) => isOfRun(a) - isOfRun(b));
}
