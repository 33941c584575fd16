import { threadId } from 'node:worker_threads';
import { sumOf } from '../core/counts';
import { curveAtThresholds, type SampledCurve } from '../core/sampled-curve';
import { stepThreshold } from '../core/sorted-scores';
import type { ComparedFileView, NamedBase } from '../shared/compared-files';
import { pairingProblems } from '../shared/comparison';
import type { Leaderboard } from '../shared/leaderboard';
import type { EvaluateOptions } from '../shared/options';
import type { Against, Answer, Query, RowList, RowsCell } from '../shared/queries';
import type { RowPage } from '../shared/rows';
import { summarise } from '../shared/summary';
import type { SliceList, View } from '../shared/view';
import type { Findings } from '../shared/weak-slices';
import { toWire } from '../shared/wire';
import { ComparedFiles, contentKey } from './compare/compared-files';
import type { Run } from './compare/criterion';
import { leaderboardOf } from './compare/leaderboard';
import { misreadBaseWarnings, modelOf, PairedComparison, type ComparedModel } from './compare/paired-comparison';
import { compareFlags, lacksTruth, sharedPolicy } from './compare/shifts';
import { Review } from './corrections/review';
import type { EvaluatedFile } from './evaluated-file';
import { pinStatus } from './pin-status';
import type { ListedSet } from './rows/columns';
import { exportRows } from './rows/export';
import { findRows, type FoundRows } from './rows/find';
import { mediaIn, type MediaFolders } from './rows/media';
import { rowPage, rowValues, type PageLimits } from './rows/page';
import { saveRowsToLabel } from './rows/to-label';
import { Narrowing } from './slices/narrowing';
import { findWeakSlices } from './slices/weak/findings';

const MAX_COMPARISONS = 12;
/** The most slices that the panel is sent. They are the worst ones. */
const MAX_SLICES_SHOWN = 5000;

const ALL_ERRORS = { of: 'errors' } as const;

export interface AskContext {
  readonly signal?: AbortSignal;
  readonly folders?: MediaFolders;
}

let sessionsOpened = 0;

/** One revision of a file as a panel or a report explores it: narrowed to a slice, with a class open, or compared. */
export class FileSession {
  /** Distinguishes this session's plots from those of any other session, in any thread. */
  private readonly id = `${threadId}.${++sessionsOpened}`;
  private readonly comparedFiles: ComparedFiles;
  private readonly narrowing: Narrowing;
  readonly review: Review;
  private lastFind:
    { readonly key: string | undefined; readonly set: ListedSet; readonly found: FoundRows } | undefined;
  /** A cache with the most recently used entry last. `baseFile` is set if the base is another file. */
  private readonly comparisons = new Map<string, { baseFile?: EvaluatedFile; paired: Promise<PairedComparison> }>();

  /** The compared files of `previous`, a session on an earlier revision, are taken over and need not be read again. */
  constructor(
    readonly file: EvaluatedFile,
    previous?: FileSession,
  ) {
    this.comparedFiles = previous?.comparedFiles ?? new ComparedFiles();
    this.narrowing = new Narrowing(file);
    this.review = new Review(file);
  }

  /** The memory used by the columns of the file and of its compared files, in bytes. */
  get bytes(): number {
    return this.file.bytes + this.comparedFiles.bytes;
  }

  /** Without plots, the view has only the whole file's result, and ignores the open class and the narrowing. */
  async view(options: EvaluateOptions, withPlots: boolean): Promise<View> {
    const { stamp, inputs } = this.file;
    // The number of a detector's boxes differs from run to run, so the extent counts the regrouped rows.
    const { files, tables } = this.file.dataset;
    const endsMidLine = files.predictions.table.scanSummary?.()?.endsMidLine ?? false;
    const { rowsInFile, table } = tables.predictions;
    const extent = { rows: rowsInFile - (table.absentRows ?? 0) - this.file.impliedRows, endsMidLine };
    const { task, models } = this.file.result({});
    const corrections = this.file.source.applied?.corrections;
    const header = corrections?.header;
    const unadjusted = models.map((model) => summarise(task, model));
    const parts = withPlots ? await this.changedParts(options, undefined) : {};
    const result = parts.result ?? this.file.result(options);
    return {
      ...parts,
      result,
      testSet: this.file.testSet(),
      stamp,
      inputs,
      correctionTarget: header && { path: corrections.path, key: header.key },
      extent,
      unadjusted,
      pinned: this.file.pinned,
      bytes: this.bytes,
    };
  }

  /** The parts of the view that may have changed, for a caller that already has the plots with the key `heldPlots`. */
  async changedParts(options: EvaluateOptions, heldPlots: string | undefined): Promise<Partial<View>> {
    const { file: shown, slices } = await this.narrowing.shown(options);
    const narrowed = slices.length > 0 ? { slices, of: this.file.dataset.rows } : undefined;
    const resolved = shown.resolve(options);
    const key = JSON.stringify([this.id, options.focus, resolved.iou, narrowed, narrowed && options.dateOrder]);
    const focused = shown.focusedResult(options);
    if (heldPlots !== key) {
      const result = shown.result(options);
      const plots = {
        key,
        session: this.id,
        models: [],
        classCurves: [],
        ...shown.evaluation.plots(resolved),
        ...shown.openClass(options.focus)?.plots(resolved),
      };
      return { result, focused, narrowed, plots };
    }
    // The result may be large, so it is left out where the open class's threshold cannot change it.
    return focused && shown.predictions.whyNoThreshold ? { focused } : { result: shown.result(options), focused };
  }

  async ask(
    query: Query,
    options: EvaluateOptions,
    { signal, folders = { workspace: [] } }: AskContext = {},
  ): Promise<Answer> {
    switch (query.kind) {
      case 'rows':
        return this.review.annotate(await this.rows(query, options, undefined, signal), query.model);
      case 'row': {
        const sets = this.file.predictions.models.map((_, model) => this.file.rowSet(model, ALL_ERRORS, options));
        const models = this.file.predictions.models.map(({ name }, model) => ({
          name,
          ...sets[model].describe([query.index])[0],
        }));
        return { values: await rowValues(sets[query.model], query.index), models };
      }
      case 'media':
        return mediaIn(this.file.rowSet(query.model, ALL_ERRORS, options), query.column, query.indices, folders);
      case 'compare':
        return this.compare(query.model, query.against, options);
      case 'leaderboard':
        return this.leaderboard(query, options, signal);
      case 'pin-status':
        return pinStatus(this.file, query.model, options);
      case 'step': {
        const sorted = (await this.shown(options))
          .inFocus(options.focus)
          .sortedScores(query.model, this.file.resolve(options));
        return sorted ? stepThreshold(sorted, query.threshold, query.toward) : query.threshold;
      }
      case 'slices':
        return this.slices(query.column, query.model, options);
      case 'findings':
        return this.findings(query, options, signal);
    }
  }

  /** The weak slices of the whole file, however the panel is narrowed. */
  async findings(
    { model, against }: Omit<Query<'findings'>, 'kind'>,
    given: EvaluateOptions,
    signal?: AbortSignal,
  ): Promise<Findings> {
    const options = { ...given, narrow: undefined };
    const pair = against && (await this.pair(model, against, options));
    const base = pair && { paired: pair.paired, options: pair.base.options };
    return findWeakSlices({ file: this.file, model, options, base }, signal);
  }

  async slices(column: string, model: number, options: EvaluateOptions): Promise<SliceList> {
    const { slices, ...list } = await this.narrowing.slices(column, model, options);
    return { ...list, slices: list.time ? slices.slice(-MAX_SLICES_SHOWN) : slices.slice(0, MAX_SLICES_SHOWN) };
  }

  async rows(
    { page, ...list }: Omit<Query<'rows'>, 'kind'>,
    options: EvaluateOptions,
    limits?: PageLimits,
    signal?: AbortSignal,
  ): Promise<RowPage> {
    const { set, found } = await this.find(list, options, signal);
    return rowPage(set, found, page, list.find?.search, limits);
  }

  /** Writes the rows of a list as CSV, and returns how many there were. */
  async exportRows(list: RowList, path: string, options: EvaluateOptions): Promise<number> {
    const { set, found } = await this.find(list, options);
    await exportRows(set, found, path);
    return found.total;
  }

  /** Writes a sample of the unlabelled rows on show as CSV, and returns how many it has. */
  async exportRowsToLabel(model: number, count: number, path: string, options: EvaluateOptions): Promise<number> {
    return saveRowsToLabel(await this.shown(options), model, count, path);
  }

  /** The last search is kept, so that turning a page does not repeat it. */
  async find({ model, cell, find = {} }: RowList, options: EvaluateOptions, signal?: AbortSignal) {
    const key = cell.of === 'change' ? undefined : JSON.stringify(toWire([model, cell, find, options]));
    if (key !== undefined && this.lastFind?.key === key) return this.lastFind;
    const set = await this.rowSet(model, cell, options);
    return (this.lastFind = { key, set, found: await findRows(set, find, signal) });
  }

  /** Sets the files to compare with. `memoryLimit`, in bytes, is for them and this file together. */
  async compareWith(bases: readonly NamedBase[], memoryLimit = Infinity): Promise<void> {
    await this.comparedFiles.update(bases, this.file, Math.max(0, memoryLimit - this.file.bytes));
    // Drop the comparisons whose base was removed or read again, because they would keep its columns in memory.
    for (const [key, { baseFile }] of this.comparisons)
      if (baseFile && !this.comparedFiles.holds(baseFile)) this.comparisons.delete(key);
  }

  comparedFileViews(model: number, options: EvaluateOptions, withCurves: boolean): Promise<ComparedFileView[]> {
    return this.comparedFiles.views(modelOf(this.file, model), options, withCurves);
  }

  /** Whether a compared file has the same rows with the same truths, apart from those that either leaves out. */
  async hasSameRows(model: number, comparedFile: string, options: EvaluateOptions): Promise<boolean> {
    const { paired, base } = await this.pair(model, { comparedFile }, options);
    const { unmatchedRows, relabelledRows } = paired.alignment.totals;
    const files = [this.file, base.side.file];
    const [size, baseSize] = files.map(({ dataset, impliedRows }) => dataset.rows + dataset.skippedRows - impliedRows);
    const skippedRows = sumOf(files.map(({ dataset }) => dataset.skippedRows));
    return size === baseSize && relabelledRows === 0 && unmatchedRows <= skippedRows;
  }

  /** A key that changes whenever any of these files does, or the commit that a ref names. */
  async contentKeyOf(bases: readonly NamedBase[]): Promise<string> {
    return JSON.stringify(await Promise.all(bases.map(({ source }) => contentKey(source, this.file.source.request))));
  }

  /** An earlier version's counts at each of some thresholds, and at all of its own if it has few. */
  async curveAt(
    model: number,
    comparedFile: string,
    thresholds: Float64Array,
    options: EvaluateOptions,
  ): Promise<SampledCurve | undefined> {
    const { side } = await this.sideOf({ comparedFile }, modelOf(this.file, model), {});
    const sorted = side.file.inFocus(options.focus).sortedScores(side.model, side.file.resolve(options));
    return sorted && curveAtThresholds(sorted, thresholds);
  }

  /** A comparison, with warnings about the rows that it left out and about its base. */
  async compare(model: number, against: Against, options: EvaluateOptions): Promise<Answer<'compare'>> {
    const candidate = modelOf(this.file, model);
    const { side } = await this.sideOf(against, candidate, options);
    if (lacksTruth(side.file, this.file)) {
      const policy = sharedPolicy(candidate, [side], options);
      const comparison = await compareFlags([side, candidate], policy, this.file.resolve(options).slice);
      return { comparison, problems: policy.problems };
    }
    const { paired, base } = await this.pair(model, against, options);
    const comparison = await paired.compare([base.options, options]);
    const warnings = 'model' in against ? [] : misreadBaseWarnings(base.side, base.options);
    return { comparison, problems: [...pairingProblems(comparison), ...warnings] };
  }

  async leaderboard(
    query: Omit<Query<'leaderboard'>, 'kind'>,
    options: EvaluateOptions,
    signal?: AbortSignal,
  ): Promise<Leaderboard> {
    const candidate = modelOf(await this.shown(options), query.model);
    const runs: Run[] = [];
    for (const against of query.runs) {
      const run = await this.sideOf(against, candidate, options);
      const { task, models } = run.side.file.focusedResult(run.options) ?? run.side.file.result(run.options);
      runs.push({ ...run, summary: summarise(task, models[run.side.model]) });
    }
    return leaderboardOf(runs, options.focus, signal);
  }

  private async sideOf(against: Against, candidate: ComparedModel, options: EvaluateOptions) {
    if ('comparedFile' in against) return this.comparedFiles.counterpart(against.comparedFile, candidate, options);
    return { side: modelOf(candidate.file, against.model), options, revision: '' };
  }

  private async shown(options: EvaluateOptions): Promise<EvaluatedFile> {
    return (await this.narrowing.shown(options)).file;
  }

  private async rowSet(model: number, cell: RowsCell, options: EvaluateOptions): Promise<ListedSet> {
    const set = (await this.shown(options)).rowSet(model, cell.of === 'change' ? ALL_ERRORS : cell, options);
    if (cell.of !== 'change') return set;
    const { paired, base } = await this.pair(model, cell.against, options);
    const changes = paired.changes([base.options, options]);
    // The broken rows are errors, and keep their order.
    if (cell.change === 'broken')
      return { ...set, keyOf: (row) => (changes?.[row] === -1 ? set.keyOf(row) || 0 : NaN) };
    return { ...set, keyOf: (row) => (changes?.[row] === 1 ? 0 : NaN) };
  }

  private async pair(model: number, against: Against, options: EvaluateOptions) {
    const { file: shown, slices } = await this.narrowing.shown(options);
    const candidate = modelOf(shown, model);
    const base = await this.sideOf(against, candidate, options);
    const key = JSON.stringify([model, against, base.revision, options.focus, slices, options.dateOrder]);
    const made = this.comparisons.get(key) ?? {
      baseFile: 'model' in against ? undefined : base.side.file,
      paired: PairedComparison.of(base.side, candidate, options.focus),
    };
    this.comparisons.delete(key);
    this.comparisons.set(key, made);
    for (const oldest of [...this.comparisons.keys()].slice(0, -MAX_COMPARISONS)) this.comparisons.delete(oldest);
    return { paired: await made.paired, base };
  }
}
