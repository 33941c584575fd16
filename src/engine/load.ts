import { setImmediate } from 'node:timers/promises';
import type { Corrections } from '../config/corrections/format';
import type { Settings } from '../config/settings';
import { ColumnStore } from '../dataset/column-store';
import type { Dataset } from '../dataset/dataset';
import { JoinedTables } from '../dataset/joined-tables';
import { requireField } from '../infer/names';
import { Budget } from '../read/budget';
import { captureRevision } from '../read/files/revision';
import { STANDARD_STREAM, standardInputRevision } from '../read/files/standard-input';
import { CHUNKS_PER_HELPER } from '../read/formats/chunks/scan';
import type { Job, Parallelism } from '../read/job';
import { TAGS_COLUMN } from '../shared/corrections';
import type { EvaluateOptions, ReadOptions } from '../shared/options';
import { override } from '../shared/override';
import { InputError, problemOf, type Problem } from '../shared/problem';
import type { ReadingSummary } from '../shared/result';
import { ruleColumnsOf, withDates } from '../shared/rule-columns';
import { readingHints, readPredictions, readsNoTruth } from '../tasks/registry';
import { aggregated } from './aggregate';
import { applyCorrections, staleNotes, type AppliedCorrections, type Rows } from './corrections/applied';
import { correctionsFor } from './corrections/test-set';
import { EvaluatedFile } from './evaluated-file';
import type { FileVersion } from './file-version';
import { parallelismOf } from './parallelism';
import type { OpenRequest, Progress } from './request';
import { loadRuleColumns } from './rule-columns';
import { settleFile } from './settings';
import { openValidation } from './validation';

export interface LoadRequest extends OpenRequest {
  /** Reads the file, and all that it depends on, from an earlier version. */
  readonly version?: FileVersion;
  /** For a base. They take the place of the file's own. */
  readonly settings?: Settings;
  /** For a base: those of the candidate, or `null` if that has none. */
  readonly sharedCorrections?: Corrections | null;
  /** Another file's options, whose rules may be applied to this one, so that their columns are read too. */
  readonly otherRules?: readonly EvaluateOptions[];
  /** The file and its labels file, if they are open already. */
  readonly tables?: JoinedTables;
}

/** A failure still says how far reading got, so that the user can be shown the file and asked about it. */
export type Attempt = ({ readonly file: EvaluatedFile } | { readonly failure: Problem; readonly freeBytes: number }) & {
  readonly tables: JoinedTables | undefined;
  /** The other files that were read, or that reading tried. */
  readonly dependencies: readonly string[];
};

/** The share of the progress bar that reading takes. Sorting the scores takes the rest. */
const READING_SHARE = 0.8;

/** A file of up to this many chunks is copied into memory and read in one pass. */
const FEW_CHUNKS = 4;
/**
 * Windows refuses to rename over an open file. A file that is copied is open only once, just after it was saved, which is
 * when the next save is least likely.
 */
const WINDOWS_COPY_BYTES = 128 * 2 ** 20;

/** Reads and evaluates a file. Every problem comes back as data; only cancelling throws. */
export async function loadFile({ tables: opened, ...request }: LoadRequest, watcher: Progress = {}): Promise<Attempt> {
  const parallelism = parallelismOf(request.threadOptions);
  const progress = (share: number) => {
    watcher.signal?.throwIfAborted();
    watcher.progress?.(share);
  };
  const job: Job = {
    budget: new Budget(request.memoryLimit),
    progress: (share) => progress(share * READING_SHARE),
    parallelism,
  };

  const dependencies: string[] = [];
  const dependOn = (path: string) => {
    dependencies.push(path);
    watcher.onDependency?.(path);
  };
  request.pooled?.forEach(dependOn);
  let tables: JoinedTables | undefined;
  try {
    const settings = request.settings ?? (await settleFile(request.path, request.version, dependOn));
    const merged = override(settings.readOptions, request.readOptions);
    const noTruth = readsNoTruth(merged);
    const readOptions = noTruth ? { ...merged, labels: undefined, corrections: '' } : merged;
    for (const path of [readOptions.labels, readOptions.classNames]) if (path) dependOn(path);
    const open = (path: string, pooled: readonly string[] = []) =>
      openStore([path, ...pooled], request.version, { ...job, ...readingHints(readOptions) }, parallelism);
    tables = opened ?? new JoinedTables(await open(request.path, request.pooled), undefined);
    if (readOptions.labels && !tables.labels)
      tables = new JoinedTables(tables.predictions, await open(readOptions.labels));
    const rules = [request.options, settings.options];
    const allRules = [...rules, ...(request.otherRules ?? [])];
    const { stores } = tables;
    const run = await whileUnchanged(stores, readRun(tables, readOptions, job));
    const asWritten = aggregated(run.dataset, run.predictions, readOptions);
    const ofRules = await whileUnchanged(
      stores,
      loadRuleColumns(run, noTruth ? withDates(allRules) : ruleColumnsOf(...allRules), ruleColumnsOf(...rules), job),
    );

    const loadValidation = async (path: string, ofValidation: ReadOptions) => {
      dependOn(path);
      const attempt = await loadFile(
        {
          ...request,
          path,
          readOptions: ofValidation,
          options: {},
          settings: undefined,
          sharedCorrections: undefined,
          pooled: undefined,
          otherRules: allRules,
        },
        watcher,
      );
      dependencies.push(...attempt.dependencies);
      return attempt;
    };
    const { validation, problems } = await openValidation(request, asWritten.predictions, readOptions, loadValidation);
    const pause = pauseEvery(0.05, (share) => progress(READING_SHARE + share * (1 - READING_SHARE)));
    const evaluate = (rows: Rows, applied?: AppliedCorrections, uncorrected?: EvaluatedFile) => {
      const { dataset, predictions } =
        rows === run ? asWritten : aggregated(rows.dataset, rows.predictions, readOptions);
      const source = {
        request,
        settings,
        reading: { ...readingOf(dataset, readOptions, settings), corrections: applied?.corrections.path },
        id: readOptions.id,
        job: { budget: job.budget, progress: () => undefined },
        validation,
        ruleColumns: ofRules.columns,
        applied,
        uncorrected,
        problems: [...settings.problems, ...ofRules.problems, ...problems, ...(applied ? staleNotes(applied) : [])],
      };
      return EvaluatedFile.of(dataset, predictions, source, request.options, {
        pause,
        parallelism,
        isForRows: request.isForRows,
      });
    };

    const file = await evaluate(run);
    const finding = correctionsFor(file, readOptions, noTruth ? null : request.sharedCorrections, dependOn);
    const corrections = await whileUnchanged(stores, finding);
    if (!corrections && run.tagFilters.length > 0) requireField(tables.fields, TAGS_COLUMN, undefined);
    if (!corrections) return { file, tables, dependencies };
    const { corrected, uncorrected, applied } = await whileUnchanged(stores, applyCorrections(corrections, run, job));
    const before = corrected === uncorrected ? undefined : uncorrected === run ? file : await evaluate(uncorrected);
    return { file: await evaluate(corrected, applied, before), tables, dependencies };
  } catch (error) {
    watcher.signal?.throwIfAborted();
    return { failure: problemOf(error), freeBytes: job.budget.free, tables, dependencies };
  } finally {
    parallelism.pool.dispose();
  }
}

export function loadedFile(attempt: Attempt): EvaluatedFile {
  if ('failure' in attempt) throw InputError.of(attempt.failure);
  return attempt.file;
}

/** If the version lacks a labels file, the current one is read, because such files are often kept out of git. */
async function openStore(
  paths: readonly string[],
  version: FileVersion | undefined,
  job: Job,
  { pool, chunkBytes }: Parallelism,
): Promise<ColumnStore> {
  const copyBytes = Math.max(
    FEW_CHUNKS * chunkBytes,
    process.platform === 'win32' ? Math.min(WINDOWS_COPY_BYTES, job.budget.free / 4) : 0,
  );
  const capture = async (path: string) =>
    path === STANDARD_STREAM
      ? standardInputRevision(job.budget)
      : ((await version?.revisionOf(path, { budget: job.budget, copyBytes })) ?? captureRevision(path, copyBytes));
  const [first, ...pooled] = await Promise.all(paths.map(capture));
  const revision = { ...first, pooled };
  // The first worker thread starts up while the file is sampled.
  if (revision.files[0].size > CHUNKS_PER_HELPER * chunkBytes && !revision.files[0].bytes) pool.spawn(1);
  return ColumnStore.open(revision, job);
}

/** Filters on the tags are kept apart, because the tags are known only once the rows have been read. */
async function readRun(tables: JoinedTables, readOptions: ReadOptions, job: Job) {
  const { where, id } = readOptions;
  const hasOwnTags = tables.fields.some(({ name }) => name === TAGS_COLUMN);
  const tagFilters = where?.filter(({ column }) => column === TAGS_COLUMN && !hasOwnTags) ?? [];
  const others = where?.filter((filter) => !tagFilters.includes(filter));
  return { ...(await readPredictions(tables, { ...readOptions, where: others }, job)), tagFilters, id };
}

/** Throws if a file was rewritten during the work, because its result or its error could then mix two versions. */
function whileUnchanged<T>(stores: readonly ColumnStore[], work: Promise<T>): Promise<T> {
  return work.finally(() => Promise.all(stores.map((store) => store.checkUnchanged({ allowAppended: true }))));
}

/** Returns a function that lets other work run and reports progress, at most once in so many seconds. */
function pauseEvery(seconds: number, progress: (share: number) => void): (share: number) => Promise<void> {
  let last = process.uptime();
  return async (share) => {
    if (process.uptime() - last < seconds) return;
    await setImmediate();
    progress(share);
    last = process.uptime();
  };
}

function readingOf(
  { files: tables, roles, pairedBy, weight, count, grouping, modelColumn, lines, problems, where }: Dataset,
  readOptions: ReadOptions,
  settings: Settings,
): ReadingSummary {
  const { pooled = [] } = tables.predictions.revision;
  return {
    format: tables.predictions.table.format,
    lowerIsPositive: readOptions.lowerIsPositive ?? false,
    scoresByClass: roles.scoresByClass || problems.some(({ code }) => code === 'confidence-score'),
    labels: tables.labels?.path,
    id: pairedBy,
    weight: weight?.name,
    count: count?.name,
    group: grouping?.field.name,
    aggregate: readOptions.aggregate === 'none' ? undefined : readOptions.aggregate,
    pooled: pooled.length > 0 ? pooled.map(({ path }) => path) : undefined,
    where: where.length > 0 ? where : undefined,
    tuneOn: readOptions.tuneOn || undefined,
    classNames: readOptions.classNames || undefined,
    thresholdFrom: settings.thresholdFrom && {
      file: settings.thresholdFrom.path,
      name: settings.thresholdFrom.name,
      model: settings.thresholdFrom.model,
    },
    config: settings.path,
    modelColumn,
    missing: readOptions.missing === 'wrong' ? 'wrong' : undefined,
    ...lines,
  };
}
