import * as vscode from 'vscode';
import type { Output } from '../../live/calls';
import type { LiveFile } from '../../live/live-file';
import { LINK_KEYS, linkedLine, type LinkedNumbers, type LinkKey } from '../../shared/code-link';
import { markOf } from '../../shared/state';
import { thresholdText } from '../../shared/text';
import { withoutIcons } from '../escape';
import { diagnosticOf } from '../line-problems';
import { markText } from '../status-text';
import { isGone, type TrackedFiles } from '../tracked-files';
import { numbersFor, rangeOf } from './link';

/** One line has the lenses of at most this many prediction files. */
const MAX_FILES = 3;
const REFRESH_DELAY_MS = 100;

/** Shows precision and recall above each linked line, and warns on the line about each limit that its number breaks. */
export class ThresholdLenses implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changes.event;
  private readonly warnings = vscode.languages.createDiagnosticCollection('Cutoff limits');
  private readonly subscriptions: vscode.Disposable;
  /** By the path of the `cutoff.json` that has them. */
  private readonly links = new Map<string, Output<'links'>>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly files: TrackedFiles) {
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      this.warnings,
      vscode.languages.registerCodeLensProvider({ scheme: 'file' }, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.warnings.delete(uri)),
      files.onChange((path) => {
        const { code, reviewCode } = files.find(path)?.state.view?.pinned ?? {};
        if (code ?? reviewCode ?? this.all().some(({ predictions }) => predictions === path)) this.refreshSoon();
      }),
    );
  }

  /** Call when a `cutoff.json` is found, changed or deleted. */
  async readConfig(config: string, hasLinks: boolean): Promise<void> {
    const read = () => this.files.inSharedWorker((client) => client.call('links', { config })).catch(() => []);
    this.links.set(config, hasLinks ? await read() : []);
    this.refreshSoon();
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const { uri, version } = document;
    const lenses: vscode.CodeLens[] = [];
    const warnings: vscode.Diagnostic[] = [];
    const links = LINK_KEYS.flatMap((key) => this.filesLinkedTo(uri.fsPath, key).map((file) => ({ file, key })));
    for (const { file, key } of links) {
      const numbers = file.state.view && (await numbersFor(file, document.getText(), key).catch(() => undefined));
      if (!numbers) continue;
      const name = this.files.nameOf(file.path);
      const range = rangeOf(numbers.constant, document);
      lenses.push(...commandsFor(numbers, file, name, key).map((command) => new vscode.CodeLens(range, command)));
      warnings.push(...numbers.brokenLimits.map((message) => diagnosticOf(range, `${name}: ${message}`)));
    }
    if (document.version === version) this.warnings.set(uri, warnings);
    return lenses;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private all(): Output<'links'> {
    return [...this.links.values()].flat();
  }

  /** It starts to follow those that are not followed yet. The file last evaluated comes first. */
  private filesLinkedTo(code: string, key: LinkKey): LiveFile[] {
    const followed = this.files
      .all()
      .filter(({ state }) => linkedLine(state.view?.pinned ?? {}, key)?.path === code && !isGone(state));
    const listed = this.all().filter((link) => link.path === code && link.key === key);
    const latest = this.files.latest();
    const paths = [...followed.filter((file) => file === latest), ...followed]
      .map(({ path }) => path)
      .concat(listed.map(({ predictions }) => predictions));
    return [...new Set(paths)].slice(0, MAX_FILES).map((path) => this.files.follow(path));
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changes.fire();
    }, REFRESH_DELAY_MS);
  }
}

function commandsFor(
  { ratesText, other }: LinkedNumbers,
  file: LiveFile,
  name: string,
  key: LinkKey,
): vscode.Command[] {
  const target = [vscode.Uri.file(file.path)];
  const mark = markText(markOf(file.state));
  const commands = [
    { title: withoutIcons(`${ratesText} on ${name}${mark}`), command: 'cutoff.evaluate', arguments: target },
  ];
  if (!other) return commands;
  const title = `Use ${thresholdText(other.value)} from the ${other.isGoal ? 'goal' : 'slider'}`;
  return [...commands, { title, command: 'cutoff.writeThreshold', arguments: [...target, key] }];
}
