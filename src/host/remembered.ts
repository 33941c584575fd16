import type * as vscode from 'vscode';
import { NO_PREFERENCES, type Preferences } from '../shared/state';
import { toWire } from '../shared/wire';
import { checkedPreferences } from './schemas';

/** The format's version is in the key, so a later format can read this one and leave it in place. */
const KEY = 'cutoff.preferences.v1:';
const SAVE_DELAY_MS = 300;

/** Each file's preferences, kept in the workspace's own storage. */
export class Remembered {
  private readonly unsaved = new Map<string, Preferences>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly storage: vscode.Memento) {}

  get(path: string): Preferences {
    return this.unsaved.get(path) ?? checkedPreferences(this.storage.get(KEY + path)) ?? NO_PREFERENCES;
  }

  /** Saves shortly, so that a drag is one write. */
  set(path: string, preferences: Preferences): void {
    this.unsaved.set(path, preferences);
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [path, preferences] of this.unsaved) {
      void this.storage.update(KEY + path, preferences === NO_PREFERENCES ? undefined : toWire(preferences));
    }
    this.unsaved.clear();
  }
}
