import type { CorrectionChange } from '../shared/corrections';
import type { EvaluateOptions } from '../shared/options';
import { InputError, problem, problemOf, type Problem } from '../shared/problem';
import type { Answer, Query } from '../shared/queries';
import { ruleColumnsOf } from '../shared/rule-columns';
import type { FileState, Preferences } from '../shared/state';
import { bytesText } from '../shared/text';
import type { Outcome } from '../shared/view';
import type { Input, Method, Output } from './calls';
import { CANCELLED, type WorkerClient, type WorkerClients } from './client';
import { hasChanged, stampsOf, statusOfFile, type Stamps } from './stamps';
import type { ViewRequest } from './worker/session';

export interface LiveFileContext {
  readonly clients: WorkerClients;
  /** In bytes. */
  memoryLimit(file: LiveFile): number | undefined;
  onChange(file: LiveFile): void;
  /** In bytes. A larger file is not read, and keeps its last result as stale. */
  sizeLimit?(file: LiveFile): number;
  /** How many settling times to wait between two looks at a settled file; `Infinity` leaves it to the watchers. */
  pollInterval?(file: LiveFile): number;
  gitPaths?(): readonly string[];
  readonly timing?: Timing;
}

export interface Timing {
  /** Events within this time of the first are one write. */
  readonly debounceMs: number;
  /** A file that has not changed for this long is settled. */
  readonly settleMs: number;
}

const TIMING: Timing = { debounceMs: 100, settleMs: 1500 };

/** What a file is doing now. Async work that resumes and finds a different activity has been superseded. */
type Activity =
  | { readonly is: 'polling'; readonly timer: NodeJS.Timeout }
  | { readonly is: 'debouncing'; readonly timer: NodeJS.Timeout; readonly cancelledRead: boolean }
  | { readonly is: 'reading'; readonly controller: AbortController; readonly mustFinish: boolean; outdated: boolean };

/** A prediction file whose evaluation follows it as it is rewritten. Whoever watches the disk calls `changed`. */
export class LiveFile {
  state: FileState;
  /** The other files to watch for this one. */
  dependencies: readonly string[] = [];
  /** How many times the file has been read. It tells whether anything that the numbers depend on may have changed. */
  reads = 0;
  /** When the version in the view was written, by the file's own time. */
  writtenAt = 0;
  /** The file's own worker. It exists only while a panel is open. */
  private client: WorkerClient | undefined;
  /** The same as `client` while that worker holds the rows of the current view, and otherwise `undefined`. */
  private rows: WorkerClient | undefined;
  private activity: Activity | undefined;
  /** The evaluate options that the current view was computed with. */
  private appliedOptions: EvaluateOptions | undefined;
  private isApplyingOptions = false;
  /** How long the last read took, and when any correction was saved that no read has started on since, in milliseconds. */
  private readonly times = { read: 0, correctedAt: -Infinity };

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
    this.client = this.context.clients.dedicated((cause) => {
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

  /** A new write cancels the current read, but not twice in a row, so that a constantly written file still updates. */
  changed(): void {
    const { activity } = this;
    if (activity?.is === 'debouncing') return;
    if (activity?.is === 'reading' && activity.mustFinish) {
      activity.outdated = true;
      return;
    }
    this.readAfter(this.timing.debounceMs, activity?.is === 'reading');
  }

  /** A read that the next correction would outdate only slows the review, so it waits for a pause as long as it takes. */
  private readAfter(delayMs: number, cancelledRead: boolean): void {
    const timer = setTimeout(() => {
      const left = this.times.correctedAt + Math.min(this.times.read, this.timing.settleMs) - performance.now();
      if (left > 0) this.readAfter(left, cancelledRead);
      else void this.read(cancelledRead);
    }, delayMs);
    this.begin({ is: 'debouncing', timer, cancelledRead });
  }

  /** Reads the file again now. */
  refresh(): void {
    void this.read(false);
  }

  cancel(): void {
    if (this.state.status.is === 'reading') this.fail(CANCELLED);
  }

  /** `mustRead` is for preferences that go with a change to `cutoff.json`, and would be wrong for the rows in memory. */
  setPreferences(preferences: Preferences, mustRead = false): void {
    const before = this.state.preferences;
    this.update({ preferences });
    if (mustRead || readKeyOf(preferences) !== readKeyOf(before)) this.refresh();
    if (!mustRead) void this.applyOptions();
  }

  /**
   * Resolves once the file is not being read, so that the worker holds the rows for the current read options. If a write
   * cancels the read, or a correction is not read yet, this waits for the next read.
   */
  async whenRead(): Promise<void> {
    const isAwaited = (activity: Activity | undefined) =>
      activity?.is === 'debouncing'
        ? activity.cancelledRead || this.times.correctedAt > -Infinity
        : activity?.is === 'reading';
    while (isAwaited(this.activity)) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  async ask(
    query: Query,
    { signal, workspace = [] }: { signal?: AbortSignal; workspace?: readonly string[] } = {},
  ): Promise<Answer> {
    if (!this.rows) throw new InputError('unreadable', 'The rows are no longer in memory; read the file again.');
    const { options, mediaFolder: chosen } = this.state.preferences;
    return this.rows.call('ask', { query, options, folders: { workspace, chosen } }, { signal });
  }

  call<M extends Method>(method: M, input: Input<M>): Promise<Output<M>> {
    return this.withClient((client) => client.call(method, input));
  }

  /** Writes corrections after any earlier ones. The shared worker does it, so that closing the panel does not stop it. */
  correct(changes: readonly CorrectionChange[], folder: string): Promise<void> {
    const known = this.state.view?.correctionTarget;
    const target = known ? Promise.resolve(known) : this.call('correctionTarget', undefined);
    // It may fail before its turn comes, and is awaited then.
    target.catch(() => undefined);
    return this.context.clients.inTurn(async (client) => {
      await client.call('correct', { file: this.path, folder, target: await target, changes });
      this.times.correctedAt = performance.now();
      if (this.activity) this.changed();
    });
  }

  /** The request for the file's current options. It asks for plots only if a panel is open. */
  request(): ViewRequest {
    const { readOptions, options, pooled } = this.state.preferences;
    return {
      path: this.path,
      readOptions,
      options,
      pooled,
      memoryLimit: this.context.memoryLimit(this),
      plots: this.client !== undefined,
      gitPaths: this.context.gitPaths?.(),
    };
  }

  /** Updates what the state says about the file's saves and comparisons. */
  annotate(change: Pick<FileState, 'comparisons' | 'trend' | 'incomplete'>): void {
    if (!('comparisons' in change) || change.comparisons || this.state.comparisons) this.update(change);
  }

  /** Records the memory used by the worker's columns, after compared files were added or removed. */
  recordMemory(bytes: number): void {
    const { view } = this.state;
    if (view && view.bytes !== bytes) this.update({ view: { ...view, bytes } });
  }

  dispose(): void {
    this.begin(undefined);
    this.endClient();
    // Marks the options as applied, so that a pending `applyOptions` does not start another read.
    this.appliedOptions = this.state.preferences.options;
  }

  get timing(): Timing {
    return this.context.timing ?? TIMING;
  }

  private async read(mustFinish: boolean): Promise<void> {
    const reading: Activity = { is: 'reading', controller: new AbortController(), mustFinish, outdated: false };
    this.begin(reading);
    this.update({ status: { is: 'reading' } });
    const [{ stamp, writtenAt, size }, others] = await Promise.all([
      statusOfFile(this.path),
      stampsOf(this.dependencies),
    ]);
    if (this.activity !== reading) return;
    const { client } = this;
    const { preferences } = this.state;
    const started = performance.now();
    this.times.correctedAt = -Infinity;
    const outcome = this.refusalOf(size) ?? (await this.open(reading.controller.signal));

    // A cancel can reach the worker too late. The worker then holds the new rows, so the view must be updated to match
    // them, even though it is already stale.
    const superseded = this.activity !== reading;
    if (superseded && !(client && client === this.client && 'view' in outcome)) return;
    this.dependencies = outcome.dependencies;
    this.reads++;
    if ('view' in outcome) {
      this.times.read = performance.now() - started;
      this.rows = client;
      this.writtenAt = writtenAt;
      this.appliedOptions = preferences.options;
    }
    const found = { preview: outcome.preview, ...('view' in outcome && { view: outcome.view }) };
    if (superseded) {
      this.update(found);
    } else if (reading.outdated || ('failure' in outcome && outcome.failure.code === 'changing')) {
      this.begin(undefined);
      this.changed();
      if ('view' in outcome) this.update({ ...found, status: { is: 'ready', settled: false } });
    } else {
      // Only the worker's stamp shows a file that was new to this read, or that appeared during it.
      const present = [...others].filter(([, earlier]) => earlier !== '');
      const before = new Map([...others, ...(outcome.stamps ?? []), ...present, [this.path, stamp]]);
      const settled = Date.now() - writtenAt > this.timing.settleMs;
      const watched = [this.path, ...this.dependencies];
      this.begin(this.poll(stampsOf(watched, before), 1));
      this.update({
        ...found,
        status:
          'view' in outcome
            ? { is: 'ready', settled }
            : { is: 'failed', problem: outcome.failure, isGone: stamp === '' },
      });
    }
    void this.applyOptions();
  }

  private refusalOf(size: number): Outcome | undefined {
    const limit = this.context.sizeLimit?.(this) ?? Infinity;
    const message = `The file is over ${bytesText(limit)}, so it is evaluated only when you open its panel.`;
    return size > limit ? { failure: problem('over-limit', message), dependencies: this.dependencies } : undefined;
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
   * Checks whether the file and its dependencies have stopped changing. It keeps polling after that, because watchers drop
   * events, and report none in a linked or excluded folder, for a deleted folder, or on a network drive.
   */
  private poll(stamps: Promise<Stamps>, interval: number): Activity | undefined {
    if (interval === Infinity) return undefined;
    const check = async () => {
      const changed = await hasChanged(await stamps);
      if (this.activity !== polling) return;
      if (changed) return this.changed();
      this.begin(this.poll(stamps, this.client ? 1 : (this.context.pollInterval?.(this) ?? 1)));
      const { status } = this.state;
      if (status.is === 'ready' && !status.settled) this.update({ status: { is: 'ready', settled: true } });
    };
    const polling: Activity = { is: 'polling', timer: setTimeout(() => void check(), interval * this.timing.settleMs) };
    return polling;
  }

  /** Updates the view to the newest evaluate options, one call at a time, so that a fast drag never builds a queue. */
  private async applyOptions(): Promise<void> {
    if (this.isApplyingOptions) return;
    this.isApplyingOptions = true;
    const isBehind = () => this.appliedOptions !== this.state.preferences.options;
    while (this.rows && this.state.view && isBehind()) {
      const { view, preferences } = this.state;
      const input = { options: preferences.options, held: view.plots?.key };
      const answer = await this.rows.call('view', input).catch(() => undefined);
      if (this.state.view !== view) continue;
      if (!answer) break;
      this.appliedOptions = preferences.options;
      this.update({ view: { ...view, ...answer } });
    }
    this.isApplyingOptions = false;
    // If the rows are not in memory, the file has to be read again to apply the options.
    if (!this.rows && this.state.status.is === 'ready' && isBehind()) this.refresh();
  }

  private withClient<T>(work: (client: WorkerClient) => Promise<T>): Promise<T> {
    return this.client ? work(this.client) : this.context.clients.inTurn(work);
  }

  private endClient(): void {
    this.client?.dispose();
    this.client = this.rows = undefined;
  }

  private fail(cause: Problem): void {
    this.begin(undefined);
    this.update({ status: { is: 'failed', problem: cause } });
  }

  /** Ends the current activity and starts the next. */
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

/** Equal for preferences that need the same columns of the same files. */
function readKeyOf({ readOptions, options, pooled }: Preferences): string {
  return JSON.stringify([readOptions, pooled, ruleColumnsOf(options), options.dateColumn, options.dateOrder]);
}
