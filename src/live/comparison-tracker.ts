import { basename, dirname, relative } from 'node:path';
import {
  comparedFileKey,
  PREVIOUS_SAVE,
  type ComparedFile,
  type NamedBase,
  type TrendPoint,
} from '../shared/compared-files';
import { problem } from '../shared/problem';
import type { FileState } from '../shared/state';
import { headlineOf } from '../shared/summary';
import type { View } from '../shared/view';
import type { Input, Output } from './calls';
import type { TemporaryCopies } from './copies';
import type { LiveFile } from './live-file';
import { SaveHistory } from './save-history';

const MAX_SAVES = 20;

const UNTRUSTED = problem('no-base', 'Git is run only in a trusted workspace; trust this one, or compare with a file.');

/** Keeps one file's comparisons up to date: with its previous save, and with whatever files the user added. */
export class ComparisonTracker {
  private readonly history: SaveHistory;
  private trend: readonly (TrendPoint & { stamp: string; reading: string })[] = [];
  /** The parts of the file's state that the comparisons were last made from. */
  private madeFrom: readonly unknown[] = [];
  /** Identifies the two sides of the last verdict against the previous save, to tell whether it still applies. */
  private verdictKey: string | undefined;
  /** Whether the worker was last told to keep any compared files in memory. */
  private workerHoldsFiles = false;
  private activity: 'idle' | 'busy' | 'disposed' = 'idle';

  constructor(
    private readonly file: LiveFile,
    copies: TemporaryCopies,
    private readonly mayRunGit: () => boolean,
  ) {
    this.history = new SaveHistory(file.path, copies);
  }

  /** Call whenever the file's state changes. One update runs at a time, always with the newest state. */
  follow(): void {
    if (this.activity !== 'idle') return;
    const { status, view, preferences } = this.file.state;
    if (status.is !== 'ready') return;
    const madeFrom = [...numbersOf(view), status.settled, preferences.comparedFiles, preferences.model];
    if (areSame(madeFrom, this.madeFrom)) return;
    this.madeFrom = madeFrom;
    this.activity = 'busy';
    void this.update(this.file.state)
      .catch(() => this.file.annotate({ comparisons: undefined }))
      .finally(() => {
        if (this.activity === 'disposed') return;
        this.activity = 'idle';
        this.follow();
      });
  }

  /** Call when a compared file has been written. */
  refresh(): void {
    this.madeFrom = [];
    this.follow();
  }

  dispose(): void {
    this.activity = 'disposed';
    this.history.dispose();
  }

  private async update({ status, view, preferences }: FileState): Promise<void> {
    if (!view) return;
    const { stamp } = view;
    if (status.is === 'ready' && status.settled) {
      await this.history.record(view);
      if (!view.focused && !view.narrowed) this.addToTrend(view, preferences.model);
    }
    if (view.narrowed) return this.file.annotate({ comparisons: undefined });

    const previous = this.history.previous(view);
    // Compared files take memory, so a file without a panel is compared only with its previous save.
    const added = namedBases(this.file.path, view.plots ? (preferences.comparedFiles ?? []) : []);
    const refused = added.filter(({ source }) => source.kind === 'git' && !this.mayRunGit());
    const bases = [
      ...(previous ? [{ key: PREVIOUS_SAVE, name: 'previous save', source: previous }] : []),
      ...added.filter((base) => !refused.includes(base)),
    ];
    const model = headlineOf(view.result, preferences.model).name;
    const input = { ...this.file.request(), bases, model, stamp };
    if (bases.length + refused.length === 0) {
      this.file.annotate({ comparisons: undefined });
      if (this.workerHoldsFiles && view.plots) await this.ask({ ...input, verdict: false });
      return;
    }

    // With a panel open, the curves come first and the verdict after. Without one, a second call would read both files again.
    const first = await this.ask({ ...input, verdict: previous !== undefined && !view.plots });
    const base = first.comparedFiles.find(({ key }) => key === PREVIOUS_SAVE);
    const verdictKey = JSON.stringify([stamp, base?.revision, model, preferences.options.focus]);
    const kept = this.verdictKey === verdictKey ? this.file.state.comparisons?.sinceLastSave : undefined;
    // A verdict by average precision does not depend on the threshold.
    const needsVerdict = base !== undefined && kept?.basis !== 'averagePrecision';
    const failures = refused.map(({ key, name }) => ({ key, name, revision: '', failure: UNTRUSTED }));
    const comparisons = {
      stamp,
      comparedFiles: [...first.comparedFiles, ...failures],
      sinceLastSave: first.sinceLastSave ?? kept,
    };
    this.file.annotate({ comparisons });
    this.verdictKey = verdictKey;
    if (!needsVerdict || !view.plots || !areSame(numbersOf(this.file.state.view), numbersOf(view))) return;
    const { sinceLastSave } = await this.ask({ ...input, verdict: true });
    this.file.annotate({ comparisons: { ...comparisons, sinceLastSave } });
  }

  private async ask(input: Input<'comparisons'>): Promise<Output<'comparisons'>> {
    const output = await this.file.call('comparisons', input);
    this.workerHoldsFiles = input.bases.length > 0;
    this.file.recordMemory(output.bytes);
    return output;
  }

  /** Numbers from another model, or from another way of reading the file, start a new trend. */
  private addToTrend(view: View, chosen: string | undefined): void {
    const { main, area, name } = headlineOf(view.result, chosen);
    const reading = JSON.stringify([name, view.result.truth, view.result.reading]);
    const earlier = this.trend.filter((save) => save.stamp !== view.stamp && save.reading === reading);
    this.trend = [...earlier, { f1: main.value, averagePrecision: area.value, stamp: view.stamp, reading }].slice(
      -MAX_SAVES,
    );
    this.file.annotate({ trend: this.trend.map(({ f1, averagePrecision }) => ({ f1, averagePrecision })) });
  }
}

/** Names each compared file by its file name, or by more of its path if another file has the same name. */
function namedBases(ownPath: string, compared: readonly ComparedFile[]): NamedBase[] {
  const paths = [ownPath, ...compared.flatMap((other) => (other.kind === 'file' ? other.path : []))];
  const nameOf = (path: string) =>
    paths.filter((other) => basename(other) === basename(path)).length > 1
      ? relative(dirname(dirname(ownPath)), path)
      : basename(path);
  return compared.map((source) => ({
    key: comparedFileKey(source),
    name: source.kind === 'git' ? `git ${source.ref}` : nameOf(source.path),
    source,
  }));
}

/** The parts of a view that comparisons depend on. `bytes` is not among them, because comparing changes it. */
function numbersOf(view: View | undefined): unknown[] {
  return [view?.result, view?.focused, view?.plots];
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.every((item, index) => item === b[index]);
}
