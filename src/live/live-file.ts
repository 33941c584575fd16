import type { EvaluateOptions } from '../shared/options';
import { InputError, problemOf, type Problem } from '../shared/problem';
import type { Answer, Query } from '../shared/queries';
import type { FileState, Preferences } from '../shared/state';
import type { Outcome } from '../shared/view';
import type { Input, Method, Output } from './calls';
import { CANCELLED, type WorkerClient, type WorkerClients } from './client';
import { hasChanged, stampsOf, statusOfFile, type Stamps } from './stamps';
import type { ViewRequest } from './worker/session';

export interface LiveFileContext {
  readonly engines: WorkerClients;
  /** In bytes. */
  memoryLimit(file: LiveFile): number | undefined;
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

/** The one thing that a file is doing. Work that wakes to find another in its place has been superseded. */
type Activity =
  | { readonly is: 'polling' | 'debouncing'; readonly timer: NodeJS.Timeout }
  | { readonly is: 'reading'; readonly controller: AbortController; readonly mustFinish: boolean; outdated: boolean };

/** A prediction file whose evaluation follows it as it is rewritten. Whoever watches the disk calls `changed`. */
export class LiveFile {
  state: FileState;
  /** The other files to watch for this one. */
  dependencies: readonly string[] = [];
  /** Present while someone is looking. */
  private client: WorkerClient | undefined;
  /** The client, while its worker has the rows of the view. */
  private rows: WorkerClient | undefined;
  private activity: Activity | undefined;
  /** The decision that the view was made under. */
  private shown: EvaluateOptions | undefined;
  private deciding = false;
  constructor(
    readonly path: string,
    preferences: Preferences,
    private readonly context: LiveFileContext,
  ) {
    this.state = { status: { is: 'reading' }, preferences };
  }

  /** Keeps the rows in memory, so that the threshold can move and rows can be listed. */
  hold(): void {
    if (this.client) return;
    this.client = this.context.engines.own((cause) => {
      this.rows = undefined;
      this.fail(cause);
    });
    this.refresh();
  }

  /** Gives the memory back. The file is still followed, but only its result is kept. */
  release(): void {
    if (!this.client) return;
    this.endClient();
    const { view } = this.state;
    this.update({ view: view && { ...view, plots: undefined }, preview: undefined });
    if (this.activity?.is === 'reading') this.refresh();
  }

  /** A newer write cancels the reading under way, but not twice running: a file written without pause must update. */
  changed(): void {
    const { activity } = this;
    if (activity?.is === 'debouncing') return;
    if (activity?.is === 'reading' && activity.mustFinish) {
      activity.outdated = true;
      return;
    }
    const timer = setTimeout(() => void this.read(activity?.is === 'reading'), this.timing.debounceMs);
    this.begin({ is: 'debouncing', timer });
  }

  /** Reads the file again now. */
  refresh(): void {
    void this.read(false);
  }

  cancel(): void {
    if (this.state.status.is === 'reading') this.fail(CANCELLED);
  }

  setPreferences(preferences: Preferences): void {
    const before = this.state.preferences;
    this.update({ preferences });
    if (JSON.stringify(preferences.readOptions) !== JSON.stringify(before.readOptions)) this.refresh();
    void this.decide();
  }

  async ask(query: Query): Promise<Answer> {
    if (!this.rows) throw new InputError('unreadable', 'The rows are no longer in memory; read the file again.');
    return this.rows.call('ask', { query, options: this.state.preferences.options });
  }

  call<M extends Method>(method: M, input: Input<M>): Promise<Output<M>> {
    return this.withClient((client) => client.call(method, input));
  }

  /** How the file is to be read at the moment, and whether anyone is looking. */
  request(): ViewRequest {
    const { readOptions, options } = this.state.preferences;
    return {
      path: this.path,
      readOptions,
      options,
      memoryLimit: this.context.memoryLimit(this),
      plots: this.client !== undefined,
    };
  }

  /** Adds what is known of the file beside other files. */
  annotate(change: Pick<FileState, 'comparisons' | 'trend'>): void {
    if (Object.values(change).some(Boolean) || this.state.comparisons) this.update(change);
  }

  /** Records what the worker's columns take, now that rivals have come or gone. */
  recordMemory(bytes: number): void {
    const { view } = this.state;
    if (view && view.bytes !== bytes) this.update({ view: { ...view, bytes } });
  }

  dispose(): void {
    this.begin(undefined);
    this.endClient();
    // A decision still in flight must not start another reading.
    this.shown = this.state.preferences.options;
  }

  private get timing(): Timing {
    return this.context.timing ?? TIMING;
  }

  private async read(mustFinish: boolean): Promise<void> {
    const reading: Activity = { is: 'reading', controller: new AbortController(), mustFinish, outdated: false };
    this.begin(reading);
    this.update({ status: { is: 'reading' } });
    const [{ stamp, writtenAt }, others] = await Promise.all([statusOfFile(this.path), stampsOf(this.dependencies)]);
    if (this.activity !== reading) return;
    const { client } = this;
    const { preferences } = this.state;
    const outcome = await this.open(reading.controller.signal);

    // A cancel can reach the worker too late. Its rows are then the new ones, so the view must be too, though stale.
    const superseded = this.activity !== reading;
    if (superseded && !(client && client === this.client && 'view' in outcome)) return;
    this.dependencies = outcome.dependencies;
    if ('view' in outcome) {
      this.rows = client;
      this.shown = preferences.options;
    }
    const found = { preview: outcome.preview, ...('view' in outcome && { view: outcome.view }) };
    if (superseded) {
      this.update(found);
    } else if (reading.outdated || ('failure' in outcome && outcome.failure.code === 'changing')) {
      this.begin(undefined);
      this.changed();
      if ('view' in outcome) this.update({ ...found, status: { is: 'ready', settled: false } });
    } else {
      const before = new Map([...others, [this.path, stamp]]);
      const settled = Date.now() - writtenAt > this.timing.settleMs;
      const watched = [this.path, ...this.dependencies];
      this.begin(!settled || client ? this.poll(stampsOf(watched, before)) : undefined);
      this.update({
        ...found,
        status: 'view' in outcome ? { is: 'ready', settled } : { is: 'failed', problem: outcome.failure },
      });
    }
    void this.decide();
  }

  private open(signal: AbortSignal): Promise<Outcome> {
    const input = this.request();
    const progress = (share: number) => !signal.aborted && this.update({ status: { is: 'reading', share } });
    return this.withClient((client) => client.call('open', input, { signal, progress })).catch((error: unknown) => ({
      failure: problemOf(error),
      dependencies: this.dependencies,
    }));
  }

  /**
   * Asks the file and its dependencies whether they have come to rest, and keeps asking while someone is looking:
   * watchers merge and drop events, and on a network drive there are none.
   */
  private poll(stamps: Promise<Stamps>): Activity {
    const check = async () => {
      const changed = await hasChanged(await stamps);
      if (this.activity !== polling) return;
      if (changed) return this.changed();
      this.begin(this.client && this.poll(stamps));
      const { status } = this.state;
      if (status.is === 'ready' && !status.settled) this.update({ status: { is: 'ready', settled: true } });
    };
    const polling: Activity = { is: 'polling', timer: setTimeout(() => void check(), this.timing.settleMs) };
    return polling;
  }

  /** Brings the view up to the newest decision, one call at a time, so that a fast drag never builds a queue. */
  private async decide(): Promise<void> {
    if (this.deciding) return;
    this.deciding = true;
    const isBehind = () => this.shown !== this.state.preferences.options;
    while (this.rows && this.state.view && isBehind()) {
      const { view, preferences } = this.state;
      const input = { options: preferences.options, held: view.plots?.key };
      const answer = await this.rows.call('view', input).catch(() => undefined);
      if (this.state.view !== view) continue;
      if (!answer) break;
      this.shown = preferences.options;
      this.update({ view: { ...view, ...answer } });
    }
    this.deciding = false;
    // Without the rows, only another reading can answer.
    if (!this.rows && this.state.status.is === 'ready' && isBehind()) this.refresh();
  }

  private withClient<T>(work: (client: WorkerClient) => Promise<T>): Promise<T> {
    return this.client ? work(this.client) : this.context.engines.inTurn(work);
  }

  private endClient(): void {
    this.client?.dispose();
    this.client = this.rows = undefined;
  }

  private fail(cause: Problem): void {
    this.begin(undefined);
    this.update({ status: { is: 'failed', problem: cause } });
  }

  /** Ends whatever was under way. */
  private begin(next: Activity | undefined): void {
    if (this.activity?.is === 'reading') this.activity.controller.abort();
    else clearTimeout(this.activity?.timer);
    this.activity = next;
  }

  private update(change: Partial<FileState>): void {
    this.state = { ...this.state, ...change };
    this.context.onChange(this);
  }
}
