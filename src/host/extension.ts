import * as vscode from 'vscode';
import { activeFile } from './active-file';
import { LineProblems } from './line-problems';
import { Panels } from './panels';
import { Remembered } from './remembered';
import { StatusBar } from './status-bar';
import { TrackedFiles } from './tracked-files';
import { watchWorkspace } from './workspace-watch';

/** Runs at every start-up, so it only wires things together: no file is read and no worker is started. */
export function activate(context: vscode.ExtensionContext): void {
  const files = new TrackedFiles(context.asAbsolutePath('dist/worker.js'), new Remembered(context.workspaceState));
  const panels = new Panels(context.extensionUri, files);
  context.subscriptions.push(
    files,
    panels,
    new StatusBar(files, panels),
    new LineProblems(files),
    watchWorkspace(files),
    vscode.commands.registerCommand('cutoff.evaluate', async (target?: unknown) => {
      const uri = target instanceof vscode.Uri ? target : (activeFile() ?? (await askForFile()));
      if (!uri) return;
      if (uri.scheme === 'file') panels.show(uri.fsPath);
      else void vscode.window.showWarningMessage('Cutoff reads files on disk. Save this one, then evaluate it.');
    }),
  );
}

async function askForFile(): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({ title: 'Evaluate predictions', openLabel: 'Evaluate' });
  return picked?.at(0);
}
