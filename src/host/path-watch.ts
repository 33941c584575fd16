import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';

/**
 * Watches single files, wherever they are. The workspace's recursive watcher would miss files outside the workspace or
 * under `files.watcherExclude`. All files in a folder share one watcher. Names are compared literally, because they may
 * contain glob characters.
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

/** A rename can be reported as any kind of event, so all kinds are handled alike. */
export function watchGlob(pattern: vscode.GlobPattern, onEvent: (uri: vscode.Uri) => unknown): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(
    watcher.onDidCreate(onEvent),
    watcher.onDidChange(onEvent),
    watcher.onDidDelete(onEvent),
    watcher,
  );
}
