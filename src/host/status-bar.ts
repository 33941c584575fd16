import * as vscode from 'vscode';
import { activeFile, onActiveFileChange } from './active-file';
import type { Panels } from './panels';
import { statusText } from './status-text';
import type { TrackedFiles } from './tracked-files';

/** Shows the F1 of the active prediction file, or else of the one last evaluated or written. It changes no state. */
export function showStatusBar(files: TrackedFiles, panels: Panels): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('cutoff.f1', vscode.StatusBarAlignment.Right, 200);
  item.name = 'Cutoff: F1';
  const render = () => {
    // An active file without a result shows nothing: another file's F1 would be taken for its own.
    const file = files.get(panels.activePath() ?? activeFile()?.fsPath) ?? files.latest();
    const shown = file && statusText(files.nameOf(file.path), file.state);
    if (!file || !shown) return item.hide();
    item.text = shown.text;
    item.tooltip = shown.tooltip;
    item.accessibilityInformation = { label: shown.spoken, role: 'button' };
    item.command = { command: 'cutoff.evaluate', title: 'Open the panel', arguments: [vscode.Uri.file(file.path)] };
    item.show();
  };
  const triggers = [files.onChange(render), panels.onActiveChange(render), onActiveFileChange(render)];
  return vscode.Disposable.from(item, ...triggers);
}
