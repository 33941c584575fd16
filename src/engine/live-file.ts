import { revisionOf } from '../read/revision';
import { problem, problemOf, type Problem } from '../shared/problem';
import type { FileState, Preferences } from '../shared/state';
import type { Answer, Outcome, Query } from '../shared/view';
import type { Input, Method, Output } from './calls';
import type { EngineClient, Engines } from './client';

export interface Surroundings {
  readonly engines: Engines;
  /** In bytes. */
  memoryLimit(): number | undefined;
  onChange(file: LiveFile): void;
  readonly timing?: Timing;
}

export interface Timing {
  /** Events within this time of the first are one write. */
  readonly debounceMs: number;
  /** A file that has not changed for this long is settled. */
  readonly settleMs: number;
}

const TIMING: Timing = { debounceMs: 100, settleMs: 1500 };

/** A prediction file whose evaluation follows it as it is rewritten. Whoever watches the disk calls `changed`. */
export class LiveFile {
  state: FileState;
  /** The other files to watch for this one. */
  dependencies: readonly string[] = [];
  /** Present while someone is looking; it keeps the rows in memory. */
  private client: EngineClient | undefined;
  private reading: AbortController | undefined;
  /** Whether the reading under way replaced one that a write cancelled, and whether a write has come since. */
  private pressure: 'none' | 'replaced' | 'written-again' = 'none';
  private timer: NodeJS.Timeout | undefined;
  private revisions = 0;
  private deciding = false;

  constructor(
    readonly path: string,
    preferences: Preferences,
    private readonly surroundings: Surroundings,
  ) {
    this.state = { status: { is: 'reading' }, preferences };
  }

  /** Keeps the rows in memory, so that the threshold can move and rows can be listed. */
  hold(): void {
    if (this.client) return;
    this.client = this.surroundings.engines.own((cause) => this.fail(cause));
    this.refresh();
  }

  /** Gives the memory back. The file is still followed, but only its result is kept. */
  release(): void {
    const { client, reading } = this;
    this.client = undefined;
    const { view } = this.state;
    this.update({ view: view && { ...view, plots: undefined }, preview: undefined });
    if (reading) this.refresh();
    client?.dispose();
  }

  /** A newer write cancels the reading under way, but not twice running: a file written without pause must update. */
  changed(): void {
    if (this.reading && this.pressure !== 'none') {
      this.pressure = 'written-again';
      return;
    }
    const interrupted = this.reading !== undefined;
    if (!interrupted && this.pressure === 'replaced') return;
    this.stop();
    this.pressure = 'replaced';
    this.timer = setTimeout(() => void this.read(interrupted ? 'replaced' : 'none'), this.timing.debounceMs);
  }

  /** Reads the file again now. */
  refresh(): void {
    this.stop();
    void this.read('none');
  }

  cancel(): void {
    if (!this.reading) return;
    this.fail(problem('cancelled', 'Reading was cancelled.'));
  }

  setPreferences(preferences: Preferences): void {
    const before = this.state.preferences;
    this.update({ preferences });
    if (JSON.stringify(preferences.choices) !== JSON.stringify(before.choices)) this.refresh();
    else if (preferences.decision !== before.decision) void this.decide();
  }

  ask(query: Query): Promise<Answer> {
    return this.call('ask', { query, decision: this.state.preferences.decision });
  }

  call<M extends Method>(method: M, input: Input<M>): Promise<Output<M>> {
    return this.withClient((client) => client.call(method, input));
  }

  dispose(): void {
    this.stop();
    this.client?.dispose();
    this.client = undefined;
  }

  private get timing(): Timing {
    return this.surroundings.timing ?? TIMING;
  }

  private async read(pressure: 'none' | 'replaced'): Promise<void> {
    const reading = (this.reading = new AbortController());
    const { signal } = reading;
    this.pressure = pressure;
    this.update({ status: { is: 'reading' } });
    const before = await this.stamp();
    const { choices, decision } = this.state.preferences;
    const request = { path: this.path, choices, decision, memoryLimit: this.surroundings.memoryLimit() };
    const progress = (share: number) => !signal.aborted && this.update({ status: { is: 'reading', share } });
    const outcome = await this.withClient((client) => {
      signal.throwIfAborted();
      return client.call(
        'open',
        { ...request, revision: String(++this.revisions), plots: client === this.client },
        { signal, progress },
      );
    }).catch((error: unknown): Outcome => ({ failure: problemOf(error), dependencies: this.dependencies }));
    if (this.reading !== reading) return;

    this.reading = undefined;
    this.dependencies = outcome.dependencies;
    const again = this.wasWrittenAgain() || ('failure' in outcome && outcome.failure.code === 'changing');
    this.pressure = 'none';
    const settled = !again && Date.now() - before.writtenAt > this.timing.settleMs;
    if ('view' in outcome)
      this.update({ status: { is: 'ready', settled }, view: outcome.view, preview: outcome.preview });
    else if (!again) this.update({ status: { is: 'failed', problem: outcome.failure }, preview: outcome.preview });
    if (decision !== this.state.preferences.decision) void this.decide();
    if (again) this.changed();
    else if (!settled || this.client) this.checkLater(before.stamp);
  }

  private wasWrittenAgain(): boolean {
    return this.pressure === 'written-again';
  }

  /**
   * Asks the file itself whether it has come to rest, and keeps asking while someone is looking:
   * watchers merge and drop events, and on a network drive there are none.
   */
  private checkLater(stamp: string): void {
    const check = async () => {
      const now = await this.stamp();
      if (this.timer !== timer) return;
      if (now.stamp !== stamp) return this.changed();
      const { status } = this.state;
      if (status.is === 'ready' && !status.settled) this.update({ status: { is: 'ready', settled: true } });
      if (this.client) this.checkLater(stamp);
    };
    const timer = (this.timer = setTimeout(() => void check(), this.timing.settleMs));
  }

  /** One call at a time, with the newest decision, so that a fast drag never builds a queue. */
  private async decide(): Promise<void> {
    if (this.deciding) return;
    this.deciding = true;
    for (let sent; sent !== this.state.preferences.decision;) {
      const { view, preferences } = this.state;
      sent = preferences.decision;
      if (!view?.plots || !this.client) break;
      const answer = await this.client.call('view', { decision: sent, held: view.plots.key }).catch(() => undefined);
      if (answer && this.state.view === view) this.update({ view: { ...view, ...answer } });
      else if (answer) sent = undefined;
    }
    this.deciding = false;
  }

  private withClient<T>(work: (client: EngineClient) => Promise<T>): Promise<T> {
    const { client } = this;
    return client ? Promise.resolve(client).then(work) : this.surroundings.engines.inTurn(work);
  }

  private stamp(): Promise<{ stamp: string; writtenAt: number }> {
    return revisionOf(this.path).catch(() => ({ stamp: '', writtenAt: Date.now() }));
  }

  private fail(cause: Problem): void {
    this.stop();
    this.update({ status: { is: 'failed', problem: cause } });
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.reading?.abort();
    this.timer = this.reading = undefined;
    this.pressure = 'none';
  }

  private update(change: Partial<FileState>): void {
    this.state = { ...this.state, ...change };
    this.surroundings.onChange(this);
  }
}
