import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { LineProblems } from './line-problems';
import { logReadings } from './log';
import { Panels } from './panels';
import { PredictionsView } from './predictions-view';
import { Remembered } from './remembered';
import { StatusBar } from './status-bar';
import { TrackedFiles } from './tracked-files';
import { watchWorkspace } from './workspace-watch';

/** Runs at every start-up, so it only wires things together: no file is read and no worker is started. */
export function activate(context: vscode.ExtensionContext): void {
  const files = new TrackedFiles(context.asAbsolutePath('dist/worker.js'), new Remembered(context.workspaceState));
  const panels = new Panels(context.extensionUri, files);
  const predictions = new PredictionsView(files);
  context.subscriptions.push(
    files,
    panels,
    predictions,
    new StatusBar(files, panels),
    new LineProblems(files),
    watchWorkspace(files),
    logReadings(files),
    registerCommands(context, files, panels, predictions),
  );
}
