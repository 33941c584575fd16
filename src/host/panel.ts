import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../engine/live-file';
import { applyIntent, withRivals } from '../shared/intents';
import type { FromPanel, Intent, PanelState, ToPanel } from '../shared/messages';
import { problemOf } from '../shared/problem';
import type { Rival } from '../shared/rivals';
import { toWire } from '../shared/wire';
import { copy, saveChart, saveReport, saveRows } from './export';
import { chooseNeighbour } from './neighbours';
import { panelHtml } from './panel-html';
import { showFailure } from './plain';
import { revealLine } from './reveal';
import { saveForTeam } from './save';
import { checkedMessage } from './schemas';
import type { TrackedFiles } from './tracked-files';

/** Connects one webview to one file: state goes out, and what the user does comes back. */
export class Panel implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** What the webview has. It is `undefined` while there is no page to receive anything. */
  private sent: Partial<PanelState> | undefined;

  constructor(
    private readonly webviewPanel: vscode.WebviewPanel,
    private readonly file: LiveFile,
    private readonly files: TrackedFiles,
    extensionUri: vscode.Uri,
    private readonly tab: string | undefined,
  ) {
    const { webview } = webviewPanel;
    webviewPanel.title = `Cutoff: ${basename(file.path)}`;
    webviewPanel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'tab.svg');
    webview.options = {
      enableScripts: true,
      localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(extensionUri, folder)),
    };
    webview.html = panelHtml(webview, extensionUri);
    this.subscriptions = vscode.Disposable.from(
      files.onChange((path) => path === file.path && this.sendState()),
      webview.onDidReceiveMessage(async (received) => {
        const message = checkedMessage(received);
        try {
          if (message) await this.receive(message);
        } catch (error) {
          showFailure(error);
        }
      }),
    );
  }

  dispose(): void {
    this.sent = undefined;
    this.subscriptions.dispose();
  }

  private async receive(message: FromPanel): Promise<unknown> {
    const { file } = this;
    const { choices } = file.state.preferences;
    switch (message.type) {
      case 'ready':
        this.sent = {};
        return this.sendState();
      case 'retry':
        return file.refresh();
      case 'cancel':
        return file.cancel();
      case 'ask':
        return file.ask(message.query).then(
          (answer) => this.post({ type: 'answer', id: message.id, answer }),
          (error: unknown) => this.post({ type: 'answer', id: message.id, problem: problemOf(error) }),
        );
      case 'reveal': {
        const path = file.dependencies.find((known) => known === message.file) ?? file.path;
        return revealLine(path, message.line, this.webviewPanel.viewColumn);
      }
      case 'choose-labels': {
        const labels = await chooseNeighbour(file.path, 'labels');
        return (
          labels && this.apply({ type: 'choose', choices: { ...choices, labels, truth: undefined, id: undefined } })
        );
      }
      case 'choose-validation': {
        const tuneOn = await chooseNeighbour(file.path, 'validation');
        return tuneOn && this.apply({ type: 'choose', choices: { ...choices, tuneOn } });
      }
      case 'drop-validation':
        return this.apply({ type: 'choose', choices: { ...choices, tuneOn: '' } });
      case 'add-file': {
        const path = await chooseNeighbour(file.path, 'rival');
        return path && this.addRival({ kind: 'file', path });
      }
      case 'add-git-head':
        return this.addRival({ kind: 'git', ref: 'HEAD' });
      case 'add-git-ref': {
        const ref = await vscode.window.showInputBox({
          title: 'Compare with git',
          prompt: 'A branch, a tag or a commit',
          value: 'HEAD~1',
        });
        return ref?.trim() && this.addRival({ kind: 'git', ref: ref.trim() });
      }
      case 'export-report':
        return saveReport(file);
      case 'save-choices':
        return saveForTeam(file, this.files);
      case 'pin':
        return saveForTeam(file, this.files, message.pin);
      case 'copy':
        return copy(message.text);
      case 'export-chart':
        return saveChart(file, message.base64);
      case 'export-rows':
        return saveRows(file, message.model, message.cell);
      case 'open-settings':
        return vscode.commands.executeCommand('workbench.action.openSettings', 'cutoff.memoryLimitMB');
      case 'choose':
        // The page may keep or drop the labels file. Only the editor's own dialog names one.
        return this.apply({
          ...message,
          choices: { ...message.choices, labels: message.choices.labels && choices.labels, tuneOn: choices.tuneOn },
        });
      default:
        return this.apply(message);
    }
  }

  private apply(intent: Intent): void {
    this.files.prefer(this.file, applyIntent(this.file.state.preferences, intent));
  }

  private addRival(rival: Rival): void {
    this.files.prefer(this.file, withRivals(this.file.state.preferences, [rival]));
  }

  private sendState(): void {
    if (!this.sent) return;
    const { view, ...rest } = this.file.state;
    const state: PanelState = { path: this.file.path, name: basename(this.file.path), tab: this.tab, ...rest, ...view };
    const before = new Map<string, unknown>(Object.entries(this.sent));
    const now = new Map(Object.entries<unknown>({ ...state }).filter(([, value]) => value !== undefined));
    const changed = Object.fromEntries([...now].filter(([key, value]) => before.get(key) !== value));
    this.sent = state;
    this.post({ type: 'state', changed, gone: [...before.keys()].filter((key) => !now.has(key)) });
  }

  private post(message: ToPanel): void {
    if (this.sent) void this.webviewPanel.webview.postMessage(toWire(message));
  }
}
