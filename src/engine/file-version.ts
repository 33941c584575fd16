import type { Settings } from '../config/settings';
import type { Budget } from '../read/budget';
import type { Revision } from '../read/files/revision';

/** An earlier version of a prediction file and of its dependencies. The methods take the files' current paths. */
export interface FileVersion {
  /** Whether the version holds the file, or shows that the current one is the same. */
  has(path: string): Promise<boolean>;
  /** What a file held in this version; `undefined` if the version does not hold it, so that the current one is read. */
  revisionOf(
    path: string,
    limits: { readonly budget: Budget; readonly copyBytes: number },
  ): Promise<Revision | undefined>;
  /** What `cutoff.json` said about a file in this version; `undefined` if it said nothing. */
  settingsFor(path: string): Promise<Settings | undefined>;
}
