import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';

/**
 * Watches one file, or one folder of parts, wherever it is. The workspace's recursive watcher would miss it outside
 * the workspace and under `files.watcherExclude`. The name is compared, not matched, as it may look like a pattern.
 */
export function watchPath(path: string, onEvent: () => void): vscode.Disposable {
  const isOwn = ({ fsPath }: vscode.Uri) => basename(fsPath) === basename(path);
  return watchGlob(new vscode.RelativePattern(vscode.Uri.file(dirname(path)), '*'), (uri) => isOwn(uri) && onEvent());
}

/** A rename has no dependable type, so every kind of event is the same event. */
export function watchGlob(pattern: vscode.GlobPattern, onEvent: (uri: vscode.Uri) => unknown): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(
    watcher.onDidCreate(onEvent),
    watcher.onDidChange(onEvent),
    watcher.onDidDelete(onEvent),
    watcher,
  );
}
