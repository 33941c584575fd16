import type * as vscode from 'vscode';
import { runTool } from './agent-tools';
import { ThresholdLenses } from './code/lenses';
import { commandsOf } from './commands';
import { showFailure } from './escape';
import type { CommandId, ToolName } from './ids';
import { LineProblems } from './line-problems';
import { logReadings } from './log';
import { Panels } from './panels';
import { PredictionsView } from './predictions-view';
import { PreferenceStore } from './preference-store';
import { StatusBar } from './status-bar';
import { TrackedFiles } from './tracked-files';

export interface App {
  readonly files: TrackedFiles;
  readonly panels: Panels;
  readonly lenses: ThresholdLenses;
  runTool(name: ToolName, input: unknown): Promise<vscode.LanguageModelToolResult>;
  run(id: CommandId, target: unknown, selection: unknown): Promise<void>;
}

/** Wires the parts together. No file is read and no worker is started until one is asked for. */
export function startApp(context: vscode.ExtensionContext): App {
  const files = new TrackedFiles(context.asAbsolutePath('dist/worker.js'), new PreferenceStore(context.workspaceState));
  const panels = new Panels(context.extensionUri, files);
  const predictions = new PredictionsView(files, context.workspaceState);
  const lenses = new ThresholdLenses(files);
  context.subscriptions.push(
    files,
    lenses,
    panels,
    predictions,
    new StatusBar(files, panels),
    new LineProblems(files),
    logReadings(files),
  );
  const commands = commandsOf(context, files, panels, predictions);
  return {
    files,
    panels,
    lenses,
    runTool: (name, input) => runTool(files, name, input),
    run: (id, target, selection) => commands[id](target, selection).catch(showFailure),
  };
}
