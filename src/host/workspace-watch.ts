import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { isWithin } from '../read/files/real-path';
import { LINK_KEYS } from '../shared/code-link';
import { activeFile, onActiveFileChange } from './active-file';
import type { App } from './app';
import { DATA_FILE, DATA_FILES_GLOB, FOREIGN_GLOB, isForeign } from './data-files';
import { watchGlob } from './path-watch';
import { watchPatterns } from './settings';

const MAX_SEARCHED = 50_000;
const MAX_DISCOVERED = 1000;
const NEW_FOLDER_DEPTH = 4;

/**
 * Automatically evaluates the workspace's files that are named like predictions, at start-up and on each write. It does
 * not `start` the app until there is a file to follow.
 */
export function watchWorkspace(
  start: () => Promise<App>,
  ifStarted: () => Promise<App> | undefined,
): vscode.Disposable {
  let matchers: ((path: string) => boolean)[] | undefined;
  const suggestsPredictions = (uri: vscode.Uri) => {
    if (uri.scheme !== 'file' || !DATA_FILE.test(uri.path) || !vscode.workspace.getWorkspaceFolder(uri)) return false;
    // A pattern without a folder is for the file's name, at any depth.
    matchers ??= watchPatterns().map((pattern) =>
      picomatch(pattern, { dot: true, nocase: true, basename: !pattern.includes('/') }),
    );
    const path = vscode.workspace.asRelativePath(uri, false);
    return !isForeign(path) && matchers.some((matches) => matches(path));
  };
  const notice = async (uri: vscode.Uri | undefined, why: 'written' | 'seen') => {
    if (!uri || !suggestsPredictions(uri)) return;
    const info = await stat(uri.fsPath).catch(() => undefined);
    const { files } = await start();
    if (info?.isFile() || files.get(uri.fsPath)) files.notice(uri.fsPath, why);
  };
  const noticeConfig = async ({ fsPath }: vscode.Uri) => {
    const text = await readFile(fsPath, 'utf8').catch(() => '');
    const hasLinks = LINK_KEYS.some((key) => text.includes(key));
    const app = await (hasLinks ? start() : ifStarted());
    await app?.lenses.readConfig(fsPath, hasLinks);
  };
  const onEvent = async (uri: vscode.Uri) => {
    if (basename(uri.fsPath) !== 'cutoff.json') return notice(uri, 'written');
    void noticeConfig(uri);
    for (const file of (await ifStarted())?.files.all() ?? [])
      if (isWithin(file.path, dirname(uri.fsPath))) file.changed();
  };
  // A file written straight after its folder was made has no event of its own.
  const lookInside = async (folder: vscode.Uri, depth: number) => {
    if (DATA_FILE.test(folder.path) || isForeign(vscode.workspace.asRelativePath(folder, false))) return;
    for (const entry of await readdir(folder.fsPath, { withFileTypes: true }).catch(() => [])) {
      const uri = vscode.Uri.joinPath(folder, entry.name);
      if (!entry.isDirectory()) void notice(uri, 'written');
      else if (depth > 0) await lookInside(uri, depth - 1);
    }
  };
  const creations = vscode.workspace.createFileSystemWatcher('**', false, true, true);

  const discover = async () => {
    const glob = watchPatterns().length > 0 ? DATA_FILES_GLOB : '**/cutoff.json';
    const found = await vscode.workspace.findFiles(glob, FOREIGN_GLOB, MAX_SEARCHED);
    for (const uri of found) if (basename(uri.fsPath) === 'cutoff.json') await noticeConfig(uri);
    for (const uri of found.filter(suggestsPredictions).slice(0, MAX_DISCOVERED)) await notice(uri, 'seen');
  };

  void notice(activeFile(), 'seen').then(discover);
  return vscode.Disposable.from(
    watchGlob(DATA_FILES_GLOB, onEvent),
    vscode.workspace.onDidChangeWorkspaceFolders(discover),
    creations.onDidCreate((uri) => lookInside(uri, NEW_FOLDER_DEPTH)),
    creations,
    onActiveFileChange(() => void notice(activeFile(), 'seen')),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      const files = (await ifStarted())?.files;
      const followed = files?.all() ?? [];
      if (change.affectsConfiguration('cutoff.watch')) {
        matchers = undefined;
        for (const { path } of followed) if (!suggestsPredictions(vscode.Uri.file(path))) files?.overlook(path);
        void discover();
      }
      if (['memoryLimitMB', 'watch.maxSizeMB'].some((name) => change.affectsConfiguration(`cutoff.${name}`)))
        for (const file of followed) file.changed();
    }),
  );
}
