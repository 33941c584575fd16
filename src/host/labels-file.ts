import { readdir } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import * as vscode from 'vscode';
import { DATA_FILE } from './settings';

const TRUTH_NAME = /label|truth|solution|gold|answer|target|actual|y_?(true|test|val)/i;
const MOST_OFFERED = 30;

/** Asks which file holds the truth, offering the likeliest neighbours first. */
export async function chooseLabelsFile(predictions: string): Promise<string | undefined> {
  const here = dirname(predictions);
  const folders = [here, dirname(here), join(here, 'data'), join(dirname(here), 'data')];
  const listed = await Promise.all(
    folders.map(async (folder) => (await readdir(folder).catch(() => [])).map((name) => join(folder, name))),
  );
  const likelihood = (path: string) =>
    (TRUTH_NAME.test(basename(path)) ? 4 : /test|val/i.test(basename(path)) ? 1 : 0) +
    (dirname(path) === here ? 2 : 0) -
    (/pred|submission/i.test(basename(path)) ? 2 : 0);
  const neighbours = [...new Set(listed.flat())]
    .filter(
      (path) =>
        DATA_FILE.test(path) && path !== predictions && basename(path) !== 'cutoff.json' && likelihood(path) > 0,
    )
    .sort((a, b) => likelihood(b) - likelihood(a))
    .slice(0, MOST_OFFERED);

  const asText = (text: string) => text.replaceAll('$(', '\\$(');
  const items = neighbours.map((path) => ({
    label: asText(basename(path)),
    description: asText(relative(here, dirname(path))),
    path,
  }));
  const picked = await vscode.window.showQuickPick([...items, { label: '$(folder-opened) Browse…', path: undefined }], {
    title: 'Choose a labels file',
    placeHolder: 'The file that holds the true labels',
  });
  if (!picked || picked.path) return picked?.path;
  const browsed = await vscode.window.showOpenDialog({
    title: 'Choose a labels file',
    defaultUri: vscode.Uri.file(here),
  });
  return browsed?.at(0)?.fsPath;
}
