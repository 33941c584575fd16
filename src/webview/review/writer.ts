import type { CorrectionChange, RowReview } from '../../shared/corrections';
import { problemOf, type Problem } from '../../shared/problem';
import type { Host } from '../host';
import { afterDecision, identityOf, type Reviewed } from './decisions';

/** Where the changes are stored until they are on disk, because the page is destroyed while the panel is hidden. */
export interface UnsavedStore {
  readonly initial: readonly CorrectionChange[];
  set(unsaved: readonly CorrectionChange[]): void;
}

/**
 * Sends decisions to the host, and holds each until it is on disk. Every write repeats the unsaved changes before the new
 * one. Applying them twice gives the same file, and so a failed change can never be saved after a later one.
 */
export class DecisionWriter {
  unsaved: readonly CorrectionChange[];
  /** Why the last write failed. */
  problem: Problem | undefined;
  /** The changes that are on disk, but perhaps not yet in the engine's rows. */
  private unread: readonly CorrectionChange[] = [];

  constructor(
    private readonly correct: Host['correct'],
    private readonly store: UnsavedStore,
    private readonly onChange: () => void,
  ) {
    this.unsaved = store.initial;
  }

  add(change: CorrectionChange): void {
    this.unsaved = [...this.unsaved, change];
    this.store.set(this.unsaved);
    void this.write();
  }

  async write(): Promise<void> {
    const sent = this.unsaved;
    if (sent.length === 0) return;
    try {
      await this.correct(sent);
      this.unread = [...this.unread, ...this.unsaved.filter((change) => sent.includes(change))];
      this.unsaved = this.unsaved.filter((change) => !sent.includes(change));
      this.problem = undefined;
      this.store.set(this.unsaved);
    } catch (error) {
      if (this.unsaved.length > 0) this.problem = problemOf(error);
    }
    this.onChange();
  }

  /** Called when the engine has read the files again. */
  markRead(): void {
    this.unread = [];
  }

  /** A row as it is after the changes that the engine does not have yet. */
  current(review: RowReview): Reviewed {
    const identity = identityOf(review);
    return [...this.unread, ...this.unsaved]
      .filter((change) => identityOf(change) === identity)
      .reduce(afterDecision, review);
  }
}
