import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, sep } from 'node:path';
import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { activeFile, onActiveFileChange } from './active-file';
import { watchGlob } from './path-watch';
import { DATA_FILE, unaskedSizeLimit, watchPatterns } from './settings';
import type { TrackedFiles } from './tracked-files';

/** Other people's code, which is full of test data. */
const FOREIGN_FOLDER = /(^|\/)(node_modules|site-packages|\.git|\.?venv|\.tox|__pycache__)\//;

const NEW_FOLDER_DEPTH = 4;

/** Evaluates, unasked, the workspace's files whose names suggest predictions, when they are written or opened. */
export function watchWorkspace(files: TrackedFiles): vscode.Disposable {
  let matchers: ((path: string) => boolean)[] | undefined;
  const suggestsPredictions = (uri: vscode.Uri) => {
    if (uri.scheme !== 'file' || !DATA_FILE.test(uri.path) || !vscode.workspace.getWorkspaceFolder(uri)) return false;
    // A pattern without a folder is for the file's name, at any depth.
    matchers ??= watchPatterns().map((pattern) =>
      picomatch(pattern, { dot: true, nocase: true, basename: !pattern.includes('/') }),
    );
    const path = vscode.workspace.asRelativePath(uri, false);
    return !FOREIGN_FOLDER.test(path) && matchers.some((matches) => matches(path));
  };
  const notice = async (uri: vscode.Uri | undefined, why: 'written' | 'seen') => {
    if (!uri || !suggestsPredictions(uri)) return;
    const info = await stat(uri.fsPath).catch(() => undefined);
    if (info && info.size > unaskedSizeLimit()) files.overlook(uri.fsPath);
    else if (info?.isFile() || files.get(uri.fsPath)) files.notice(uri.fsPath, why);
  };
  const onEvent = (uri: vscode.Uri) => {
    if (basename(uri.fsPath) !== 'cutoff.json') return void notice(uri, 'written');
    for (const file of files.all()) if (file.path.startsWith(dirname(uri.fsPath) + sep)) file.changed();
  };
  // A file written straight after its folder was made has no event of its own.
  const lookInside = async (folder: vscode.Uri, depth: number) => {
    if (DATA_FILE.test(folder.path) || FOREIGN_FOLDER.test(`${vscode.workspace.asRelativePath(folder, false)}/`))
      return;
    for (const entry of await readdir(folder.fsPath, { withFileTypes: true }).catch(() => [])) {
      const uri = vscode.Uri.joinPath(folder, entry.name);
      if (!entry.isDirectory()) void notice(uri, 'written');
      else if (depth > 0) await lookInside(uri, depth - 1);
    }
  };
  const creations = vscode.workspace.createFileSystemWatcher('**', false, true, true);

  void notice(activeFile(), 'seen');
  return vscode.Disposable.from(
    watchGlob('**/*.{csv,tsv,tab,psv,txt,jsonl,ndjson,json,parquet,npy,npz,xlsx,gz}', onEvent),
    creations.onDidCreate((uri) => lookInside(uri, NEW_FOLDER_DEPTH)),
    creations,
    onActiveFileChange(() => void notice(activeFile(), 'seen')),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('cutoff.watch')) {
        matchers = undefined;
        for (const { path } of files.all()) if (!suggestsPredictions(vscode.Uri.file(path))) files.overlook(path);
      }
      if (change.affectsConfiguration('cutoff.memoryLimitMB')) for (const file of files.all()) file.changed();
    }),
  );
}
