import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import type { ComparedFile } from '../shared/compared-files';
import type { CorrectionChange } from '../shared/corrections';
import { applyIntent, withComparedFiles } from '../shared/intents';
import { parsePanelMessage, type FromPanel, type Intent, type PanelState, type ToPanel } from '../shared/messages';
import { mapPaths } from '../shared/options';
import { InputError, problemOf, type Problem } from '../shared/problem';
import type { Query } from '../shared/queries';
import { fileName } from '../shared/text';
import { toWire } from '../shared/wire';
import { linkFromPanel, writeThreshold } from './code/link';
import { addRuns, openRun } from './compare-runs';
import { offerToSaveAgain, saveCorrections } from './corrections';
import { showFailure } from './escape';
import { copy, saveChart, saveCorrectedLabels, savePolicy, saveReport, saveRows, saveRowsToLabel } from './export';
import { chooseNearby } from './nearby-files';
import { panelHtml } from './panel-html';
import { revealLine } from './reveal';
import { saveForTeam } from './save';
import type { TrackedFiles } from './tracked-files';

/** Connects one webview to one file: state goes out, and what the user does comes back. */
export class Panel implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** The questions that are being answered, by id. */
  private readonly asking = new Map<number, AbortController>();
  /** The state last sent to the webview. It is `undefined` while no page is ready to receive messages. */
  private sent: Partial<PanelState> | undefined;
  /** Set while the last write of corrections has failed. Each write includes the changes of those that failed before it. */
  private unsaved: { readonly changes: readonly CorrectionChange[]; readonly problem: Problem } | undefined;

  constructor(
    private readonly webviewPanel: vscode.WebviewPanel,
    private readonly file: LiveFile,
    private readonly files: TrackedFiles,
    extensionUri: vscode.Uri,
    private readonly tab: string | undefined,
  ) {
    const { webview } = webviewPanel;
    webviewPanel.title = `Cutoff: ${files.nameOf(file.path)}`;
    webviewPanel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'tab.svg');
    webview.options = {
      enableScripts: true,
      localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(extensionUri, folder)),
    };
    webview.html = panelHtml(webview, extensionUri);
    this.subscriptions = vscode.Disposable.from(
      files.onChange((path) => fileName(path) === fileName(file.path) && this.sendState()),
      webview.onDidReceiveMessage((received) => {
        const message = parsePanelMessage(received);
        return message && this.receive(message).catch(showFailure);
      }),
    );
  }

  dispose(): void {
    this.sent = undefined;
    this.subscriptions.dispose();
    if (this.unsaved) void offerToSaveAgain(this.file, this.unsaved.changes, this.unsaved.problem);
  }

  private async receive(message: FromPanel): Promise<unknown> {
    const { file } = this;
    const { readOptions } = file.state.preferences;
    switch (message.type) {
      case 'ready':
        this.sent = {};
        return this.sendState();
      case 'retry':
        return file.refresh();
      case 'cancel':
        return file.cancel();
      case 'mark-complete':
        return this.files.markComplete(file);
      case 'ask':
        return this.answer(message.id, message.query);
      case 'cancel-ask':
        return this.asking.get(message.id)?.abort();
      case 'choose-media-folder': {
        const picked = await vscode.window.showOpenDialog({
          title: 'Choose the folder with the images or sounds',
          canSelectFiles: false,
          canSelectFolders: true,
          defaultUri: vscode.Uri.file(dirname(file.path)),
        });
        return picked && this.files.prefer(file, { ...file.state.preferences, mediaFolder: picked[0].fsPath });
      }
      case 'reveal': {
        const path = file.dependencies.find((known) => known === message.file) ?? file.path;
        return revealLine(path, message.line, this.webviewPanel.viewColumn);
      }
      case 'choose-file': {
        const known = message.option === 'labels' ? await file.call('labelFolders', { path: file.path }) : [];
        const path = (await chooseNearby(file.path, message.option, known)).at(0);
        // The columns that were chosen for one labels file say nothing about another.
        const unset = message.option === 'labels' ? ['truth', 'id'] : [];
        return path && this.apply({ type: 'choose', readOptions: { [message.option]: path }, unset });
      }
      case 'add-file':
        return addRuns(this.files, file);
      case 'add-git-head':
        return this.addComparedFiles([{ kind: 'git', ref: 'HEAD' }]);
      case 'add-git-ref': {
        const ref = await vscode.window.showInputBox({
          title: 'Compare with git',
          prompt: 'A branch, a tag or a commit',
          value: 'HEAD~1',
        });
        return ref?.trim() && this.addComparedFiles([{ kind: 'git', ref: ref.trim() }]);
      }
      case 'export-report':
        return saveReport(file, this.files.nameOf(file.path), message);
      case 'save-choices':
      case 'save-all-choices':
        return saveForTeam(file, this.files, { type: message.type });
      case 'pin':
      case 'pin-number':
      case 'unpin':
      case 'save-limit':
        return saveForTeam(file, this.files, message);
      case 'link-code':
        return linkFromPanel(file, this.files, this.webviewPanel.viewColumn, message.key);
      case 'unlink-code':
        return saveForTeam(file, this.files, { type: 'unlink', key: message.key });
      case 'write-code':
        return writeThreshold(file, this.webviewPanel.viewColumn, message.key);
      case 'open-compared-file':
        return openRun(this.files, file, message.key);
      case 'copy':
        return copy(message.text);
      case 'export-chart':
        return saveChart(file, message.name, message.base64);
      case 'export-rows':
        return saveRows(file, message);
      case 'export-to-label':
        return saveRowsToLabel(file, message.model, message.count);
      case 'correct':
        return this.correct(message.id, message.changes);
      case 'open-corrections': {
        const path = file.state.view?.result.reading.corrections;
        return path && revealLine(path, 1, this.webviewPanel.viewColumn);
      }
      case 'export-policy':
        return savePolicy(file, file.state.view?.result.models.at(message.model)?.name);
      case 'export-corrected':
        return saveCorrectedLabels(file);
      case 'open-settings':
        return vscode.commands.executeCommand('workbench.action.openSettings', 'cutoff.memoryLimitMB');
      case 'choose':
      case 'answer': {
        // The webview may keep or remove a path, but not set one. New paths come only from the editor's own dialogs.
        const chosen = new Map<string, unknown>(Object.entries(readOptions));
        const keep = (path: string, name: string) => (chosen.get(name) === path ? path : undefined);
        return this.apply({ ...message, readOptions: mapPaths(message.readOptions, keep) });
      }
      default:
        return this.apply(message);
    }
  }

  private async answer(id: number, query: Query): Promise<void> {
    const controller = new AbortController();
    this.asking.set(id, controller);
    const workspace = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath);
    const reply = await this.file.ask(query, { signal: controller.signal, workspace }).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ problem: problemOf(error) }),
    );
    this.asking.delete(id);
    this.post({ type: 'answer', id, ...reply });
  }

  /** A page that is gone cannot show a failure, so the editor does. */
  private async correct(id: number, changes: readonly CorrectionChange[]): Promise<void> {
    const problem = await saveCorrections(this.file, changes).then(() => undefined, problemOf);
    this.unsaved = problem && { changes, problem };
    if (problem && !this.sent) void offerToSaveAgain(this.file, changes, problem);
    else if (problem && !this.webviewPanel.visible) showFailure(InputError.of(problem));
    this.post({ type: 'answer', id, problem });
  }

  private apply(intent: Intent): void {
    this.files.prefer(this.file, applyIntent(this.file.state.preferences, intent));
  }

  private addComparedFiles(added: readonly ComparedFile[]): void {
    if (added.length > 0) this.files.prefer(this.file, withComparedFiles(this.file.state.preferences, added));
  }

  private sendState(): void {
    const name = this.files.nameOf(this.file.path);
    this.webviewPanel.title = `Cutoff: ${name}`;
    if (!this.sent) return;
    const { view, ...rest } = this.file.state;
    const state: PanelState = { path: this.file.path, name, tab: this.tab, ...rest, ...view };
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
