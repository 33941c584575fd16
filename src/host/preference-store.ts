import type * as vscode from 'vscode';
import { NO_PREFERENCES, type Preferences } from '../shared/state';
import { fromStored, STORAGE_KEY, toStored } from '../shared/stored-preferences';
import { LAST_ASKED_KEY } from './ids';

const SAVE_DELAY_MS = 300;
const FOLDED_KEY = 'cutoff.isFolded';

/** Each file's preferences, kept in the workspace's own storage. */
export class PreferenceStore {
  private readonly unsaved = new Map<string, Preferences>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly storage: vscode.Memento) {}

  /** The status bar shows this file again after a reload. */
  set lastAsked(path: string) {
    void this.storage.update(LAST_ASKED_KEY, path);
  }

  get(path: string): Preferences {
    return this.unsaved.get(path) ?? fromStored(this.storage.get(STORAGE_KEY + path)) ?? this.usual();
  }

  /** A file without choices of its own starts with the layout that the user last chose in this workspace. */
  private usual(): Preferences {
    return this.storage.get(FOLDED_KEY) === true ? { ...NO_PREFERENCES, isFolded: true } : NO_PREFERENCES;
  }

  /** Saves after a short delay, so that a drag causes only one write. */
  set(path: string, preferences: Preferences): void {
    if (preferences.isFolded !== undefined && preferences.isFolded !== this.get(path).isFolded)
      void this.storage.update(FOLDED_KEY, preferences.isFolded);
    this.unsaved.set(path, preferences);
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [path, preferences] of this.unsaved) {
      void this.storage.update(STORAGE_KEY + path, preferences === NO_PREFERENCES ? undefined : toStored(preferences));
    }
    this.unsaved.clear();
  }
}
