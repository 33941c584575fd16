import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';

/**
 * Watches single files, wherever they are. The workspace's recursive watcher would miss them outside the workspace and
 * under `files.watcherExclude`. All files of a folder share one watcher, and names are compared, not matched, as they
 * may look like patterns.
 */
export class PathWatchers {
  private readonly folders = new Map<string, { watcher: vscode.Disposable; listeners: Map<() => void, string> }>();

  watch(path: string, listener: () => void): vscode.Disposable {
    const folder = dirname(path);
    const entry = this.folders.get(folder) ?? this.open(folder);
    entry.listeners.set(listener, basename(path));
    return new vscode.Disposable(() => {
      entry.listeners.delete(listener);
      if (entry.listeners.size > 0) return;
      entry.watcher.dispose();
      this.folders.delete(folder);
    });
  }

  private open(folder: string) {
    const listeners = new Map<() => void, string>();
    const watcher = watchGlob(new vscode.RelativePattern(vscode.Uri.file(folder), '*'), ({ fsPath }) => {
      for (const [listener, name] of [...listeners]) if (name === basename(fsPath)) listener();
    });
    this.folders.set(folder, { watcher, listeners });
    return { watcher, listeners };
  }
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
