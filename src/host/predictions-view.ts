import * as vscode from 'vscode';
import type { Metric } from '../core/counts';
import { headlineOf } from '../shared/summary';
import { metricText } from '../shared/text';
import { withoutIcons } from './escape';
import { statusText } from './status-text';
import type { TrackedFiles } from './tracked-files';

interface Listed {
  readonly f1: Metric;
  readonly averagePrecision: Metric;
  readonly uri: vscode.Uri;
  readonly name: string;
}

const descending = (value: (own: Listed) => number | null) => (a: Listed, b: Listed) =>
  (value(b) ?? -1) - (value(a) ?? -1);
const byName = (a: Listed, b: Listed) => a.name.localeCompare(b.name, undefined, { numeric: true });
const ORDERS = new Map([
  ['F1', descending(({ f1 }) => f1)],
  ['Average precision', descending(({ averagePrecision }) => averagePrecision)],
  ['Name', byName],
]);

/** Hundreds of results arrive one by one at the start, and each would otherwise redraw the list. */
const REDRAW_DELAY_MS = 250;

/** Lists the workspace's prediction files with their F1 and average precision. It is read-only and hides if empty. */
export class PredictionsView implements vscode.TreeDataProvider<vscode.Uri>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly subscriptions: vscode.Disposable;
  private listed = new Map<string, Listed>();
  private order = 'F1';
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly files: TrackedFiles) {
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      vscode.window.createTreeView('cutoff.predictions', { treeDataProvider: this, canSelectMany: true }),
      files.onChange(() => (this.timer ??= setTimeout(() => this.redraw(), REDRAW_DELAY_MS))),
    );
  }

  async chooseOrder(): Promise<void> {
    this.order =
      (await vscode.window.showQuickPick([...ORDERS.keys()], { title: 'Sort predictions by' })) ?? this.order;
    this.changes.fire(undefined);
  }

  getChildren(): vscode.Uri[] {
    return [...this.listed.values()]
      .sort(byName)
      .sort(ORDERS.get(this.order))
      .map(({ uri }) => uri);
  }

  /**
   * The numbers come first, so that they line up and a narrow explorer does not cut them off. The description includes
   * the folder, because that often identifies a run.
   */
  getTreeItem(uri: vscode.Uri): vscode.TreeItem {
    const { f1 = null, averagePrecision = null, name = '' } = this.listed.get(uri.fsPath) ?? {};
    const state = this.files.get(uri.fsPath)?.state;
    return Object.assign(new vscode.TreeItem(`F1 ${metricText(f1)} · AP ${metricText(averagePrecision)}`), {
      id: uri.fsPath,
      description: withoutIcons(name.split('/').slice(-2).join('/')),
      tooltip: state && statusText(name, state)?.tooltip,
      iconPath: state?.status.is === 'failed' ? new vscode.ThemeIcon('warning') : undefined,
      accessibilityInformation: {
        label: `${name}: F1 ${metricText(f1)}, average precision ${metricText(averagePrecision)}`,
      },
      command: { command: 'cutoff.evaluate', title: 'Evaluate predictions', arguments: [uri] },
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private redraw(): void {
    this.timer = undefined;
    const listed = new Map<string, Listed>();
    for (const { path, state } of this.files.all()) {
      const uri = vscode.Uri.file(path);
      const isGone = state.status.is === 'failed' && state.status.problem.code === 'unreadable';
      if (!state.view || isGone || !vscode.workspace.getWorkspaceFolder(uri)) continue;
      const { main, area } = headlineOf(state.view.result, state.preferences.model);
      listed.set(path, {
        uri,
        name: vscode.workspace.asRelativePath(uri),
        f1: main.value,
        averagePrecision: area.value,
      });
    }
    if (listed.size > 0 !== this.listed.size > 0)
      void vscode.commands.executeCommand('setContext', 'cutoff.hasPredictions', listed.size > 0);
    this.listed = listed;
    this.changes.fire(undefined);
  }
}
