import * as vscode from 'vscode';
import { DEFAULT_MEMORY, WorkerClients } from '../live/client';
import { ComparisonTracker } from '../live/comparison-tracker';
import { TemporaryCopies } from '../live/copies';
import { LiveFile } from '../live/live-file';
import type { Preferences } from '../shared/state';
import { PathWatchers } from './path-watch';
import type { PreferenceStore } from './preference-store';
import { memoryLimit } from './settings';

interface Entry {
  readonly file: LiveFile;
  /** Whether the user asked for it, rather than its name matching a pattern. */
  asked: boolean;
  /** The value of `clock` when the file was last asked for or written. */
  touched: number;
  readonly tracker: ComparisonTracker;
  /** By path. */
  readonly watchers: Map<string, vscode.Disposable>;
}

/** Every file that is being followed, with its state. */
export class TrackedFiles implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<string>();
  /** Fires with the path of a file whose state has changed, or that is no longer followed. */
  readonly onChange = this.changes.event;
  private readonly entries = new Map<string, Entry>();
  private readonly clients: WorkerClients;
  private readonly copies = new TemporaryCopies();
  private readonly paths = new PathWatchers();
  private clock = 0;

  constructor(
    workerScript: string,
    private readonly preferenceStore: PreferenceStore,
  ) {
    this.clients = new WorkerClients(workerScript);
  }

  /** Follows a file from now on, because the user asked. */
  ask(path: string): LiveFile {
    const entry = this.entryFor(path);
    entry.asked = true;
    entry.touched = ++this.clock;
    this.changed(entry.file);
    return entry.file;
  }

  /** Evaluates a file whose name suggests predictions. One that was asked for has its own watcher. */
  notice(path: string, why: 'written' | 'seen'): void {
    const known = this.entries.get(path);
    if (known?.asked || (known && why === 'seen')) return;
    const entry = this.entryFor(path);
    if (why === 'seen') return entry.file.refresh();
    entry.touched = ++this.clock;
    entry.file.changed();
  }

  /** Stops following a file that was never asked for. */
  overlook(path: string): void {
    const entry = this.entries.get(path);
    if (!entry || entry.asked) return;
    this.close(entry);
    this.entries.delete(path);
    this.changes.fire(path);
  }

  find(path: string): LiveFile | undefined {
    return this.entries.get(path)?.file;
  }

  /** Returns the file only if the user asked for it or it holds predictions. */
  get(path: string | undefined): LiveFile | undefined {
    const entry = path === undefined ? undefined : this.entries.get(path);
    return entry && (entry.asked || entry.file.state.view) ? entry.file : undefined;
  }

  /** Of the files with a result, the one last asked for or written. */
  latest(): LiveFile | undefined {
    let latest: Entry | undefined;
    for (const entry of this.entries.values())
      if (entry.file.state.view && entry.touched > (latest?.touched ?? 0)) latest = entry;
    return latest?.file;
  }

  all(): LiveFile[] {
    return [...this.entries.values()].map(({ file }) => file);
  }

  prefer(file: LiveFile, preferences: Preferences): void {
    this.preferenceStore.set(file.path, preferences);
    file.setPreferences(preferences);
  }

  dispose(): void {
    this.preferenceStore.flush();
    for (const entry of this.entries.values()) this.close(entry);
    this.entries.clear();
    this.clients.dispose();
    this.copies.dispose();
    this.changes.dispose();
  }

  private entryFor(path: string): Entry {
    const known = this.entries.get(path);
    if (known) return known;
    const context = {
      clients: this.clients,
      memoryLimit: (file: LiveFile) => this.memoryFor(file),
      onChange: (file: LiveFile) => this.changed(file),
    };
    const file = new LiveFile(path, this.preferenceStore.get(path), context);
    const tracker = new ComparisonTracker(file, this.copies, () => vscode.workspace.isTrusted);
    const entry = { file, tracker, asked: false, touched: 0, watchers: new Map() };
    this.entries.set(path, entry);
    return entry;
  }

  /** The files with an open panel share one budget. */
  private memoryFor(file: LiveFile): number {
    const held = this.all().map((other) => (other !== file && other.state.view?.plots ? other.state.view.bytes : 0));
    return Math.max(1, (memoryLimit() ?? DEFAULT_MEMORY) - held.reduce((sum, bytes) => sum + bytes, 0));
  }

  private changed(file: LiveFile): void {
    const entry = this.entries.get(file.path);
    if (entry?.file !== file) return;
    const { view, preferences } = file.state;
    const comparedFiles = view?.plots
      ? (preferences.comparedFiles ?? []).flatMap((comparedFile) =>
          comparedFile.kind === 'file' ? comparedFile.path : [],
        )
      : [];
    this.watch(entry, [
      ...(entry.asked ? [file.path] : []),
      ...(this.get(file.path) ? file.dependencies : []),
      ...comparedFiles,
    ]);
    this.changes.fire(file.path);
    entry.tracker.follow();
  }

  private watch(entry: Entry, paths: readonly string[]): void {
    for (const [path, watcher] of entry.watchers) {
      if (paths.includes(path)) continue;
      watcher.dispose();
      entry.watchers.delete(path);
    }
    for (const path of paths.filter((wanted) => !entry.watchers.has(wanted))) {
      const written = () => {
        if (path === entry.file.path) entry.touched = ++this.clock;
        if (path === entry.file.path || entry.file.dependencies.includes(path)) entry.file.changed();
        else entry.tracker.refresh();
      };
      entry.watchers.set(path, this.paths.watch(path, written));
    }
  }

  private close(entry: Entry): void {
    this.watch(entry, []);
    entry.tracker.dispose();
    entry.file.dispose();
  }
}
