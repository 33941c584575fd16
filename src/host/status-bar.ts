import * as vscode from 'vscode';
import { activeFile, onActiveFileChange } from './active-file';
import type { Panels } from './panels';
import { statusText } from './status-text';
import type { TrackedFiles } from './tracked-files';

/** Shows the F1 of the active prediction file, or else of the one last evaluated or written. It changes no state. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('cutoff.f1', vscode.StatusBarAlignment.Right, 200);
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly files: TrackedFiles,
    private readonly panels: Panels,
  ) {
    this.item.name = 'Cutoff: F1';
    const render = () => this.render();
    this.subscriptions = vscode.Disposable.from(
      this.item,
      files.onChange(render),
      panels.onActiveChange(render),
      onActiveFileChange(render),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private render(): void {
    const active = this.files.get(this.panels.activePath() ?? activeFile()?.fsPath);
    // An active file without a result shows nothing: another file's F1 would be taken for its own.
    const file = active ?? this.files.latest();
    const shown = file && statusText(this.files.nameOf(file.path), file.state);
    if (!file || !shown) return this.item.hide();
    this.item.text = shown.text;
    this.item.tooltip = shown.tooltip;
    this.item.accessibilityInformation = { label: shown.spoken, role: 'button' };
    this.item.command = {
      command: 'cutoff.evaluate',
      title: 'Open the panel',
      arguments: [vscode.Uri.file(file.path)],
    };
    this.item.show();
  }
}
