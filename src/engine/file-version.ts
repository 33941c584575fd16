import type { Settings } from '../config/settings';
import type { Budget } from '../read/budget';
import type { Revision } from '../read/files/revision';

/** An earlier version of a prediction file and of its dependencies. The methods take the files' current paths. */
export interface FileVersion {
  has(path: string): Promise<boolean>;
  /** What a file held in this version; `undefined` if the version has no such file. */
  revisionOf(
    path: string,
    limits: { readonly budget: Budget; readonly copyBytes: number },
  ): Promise<Revision | undefined>;
  /** What `cutoff.json` said about a file in this version; `undefined` if it said nothing. */
  settingsFor(path: string): Promise<Settings | undefined>;
}
