import type { Settings } from '../config/settings';
import { memoize } from '../core/memoize';
import { LEFT_OUT } from '../core/sorted-scores';
import type { Wanted } from '../dataset/column-store';
import { independentGroups, rowsAt, stackedIndexOf, type Dataset } from '../dataset/dataset';
import { countGroups } from '../dataset/grouping';
import type { RuleColumns } from '../dataset/rule-columns';
import { digestOf } from '../read/files/digest';
import type { Job } from '../read/job';
import { TAGS_COLUMN } from '../shared/corrections';
import type { EvaluateOptions } from '../shared/options';
import type { Problem } from '../shared/problem';
import type { RowsCell } from '../shared/queries';
import { modelIndex, type ReadingSummary, type Result, type TaskResult } from '../shared/result';
import type { InputFile, SliceList } from '../shared/view';
import { resolveOptions, type ResolvedOptions } from '../tasks/resolved-options';
import type { ItemScope, Slicing } from '../tasks/slices';
import type { Evaluation, EvaluationContext, ItemContent, Predictions, RowSet } from '../tasks/task';
import { tagSlices, type AppliedCorrections } from './corrections/applied';
import { withUncorrected } from './corrections/uncorrected';
import type { FileVersion } from './file-version';
import type { OpenRequest } from './request';
import type { ListedSet } from './rows/columns';
import { sampleOfRightRows } from './rows/sample';
import { sliceList } from './slices/list';
import type { WholeNumbers } from './slices/slicing';
import { sliceWithUnlabelled } from './slices/unlabelled';

/** How a file was read, and its pinned settings. */
export interface FileSource {
  readonly request: OpenRequest & { readonly version?: FileVersion };
  readonly settings: Settings;
  readonly reading: ReadingSummary;
  /** The id column, if the user named one. */
  readonly id: string | undefined;
  /** For reading more columns later. */
  readonly job: Job;
  /** The validation file. `models` maps each model's index to its index in that file. */
  readonly validation?: { readonly file: EvaluatedFile; readonly models: readonly number[] };
  readonly ruleColumns: RuleColumns;
  readonly applied?: AppliedCorrections;
  /** The same rows without the corrections, where those change any. */
  readonly uncorrected?: EvaluatedFile;
  /** Warnings about the settings and the validation file. */
  readonly problems: readonly Problem[];
}

/** One revision of one file, read and evaluated. It gives results for any evaluate options without reading again. */
export class EvaluatedFile {
  /** Only the column last sliced by is kept. */
  private slicing: { readonly key: string; readonly slicing: Slicing } | undefined;

  private constructor(
    readonly dataset: Dataset,
    readonly predictions: Predictions,
    readonly evaluation: Evaluation,
    readonly source: FileSource,
  ) {}

  static async of(
    dataset: Dataset,
    predictions: Predictions,
    source: FileSource,
    options: EvaluateOptions,
    context: Pick<EvaluationContext, 'pause' | 'parallelism' | 'whole' | 'isForRows'>,
  ): Promise<EvaluatedFile> {
    const { validation, settings } = source;
    const evaluation = await predictions.evaluate({
      ...context,
      weighting: dataset.weighting,
      groups: independentGroups(dataset),
      labelling: dataset.labelling,
      ...source.ruleColumns,
      options: resolveOptions(options, settings.options, predictions),
      validation: validation && { evaluation: validation.file.evaluation, models: validation.models },
    });
    return new EvaluatedFile(dataset, predictions, evaluation, source);
  }

  /** The options from `cutoff.json`. They apply unless the caller's options override them. */
  get pinned(): EvaluateOptions {
    return this.source.settings.options;
  }

  get stamp(): string {
    return this.dataset.tables.predictions.revision.stamp;
  }

  /** The memory used by its columns and those of its validation file, in bytes. */
  get bytes(): number {
    return this.source.job.budget.used + (this.source.validation?.file.bytes ?? 0);
  }

  /** The other files that its numbers are computed from. */
  get inputs(): InputFile[] {
    const { labels, predictions } = this.dataset.files;
    const validation = this.source.validation?.file;
    const inputs: InputFile[] = labels ? [{ role: 'labels', path: labels.path, stamp: labels.revision.stamp }] : [];
    for (const { path, stamp } of predictions.revision.pooled ?? []) inputs.push({ role: 'pooled', path, stamp });
    if (validation) inputs.push({ role: 'validation', path: validation.source.request.path, stamp: validation.stamp });
    return [...inputs, ...(validation?.inputs ?? [])];
  }

  /** The model with this name, or else the one that is named in the request or pinned, or else the first. */
  modelIndex(name: string | undefined): number {
    return modelIndex({ models: this.predictions.models, model: this.judgedModel }, name);
  }

  private get judgedModel(): string | undefined {
    return this.source.request.options.model ?? this.pinned.model;
  }

  /** What its rows hold, where each holds several items. */
  get items(): ItemContent | undefined {
    const { rowContent } = this.predictions;
    return rowContent.is === 'items' ? rowContent : undefined;
  }

  get impliedRows(): number {
    return this.items?.impliedRows ?? 0;
  }

  /** The file as it is written, without the corrections. */
  get uncorrected(): EvaluatedFile {
    return this.source.uncorrected ?? this;
  }

  /** Equal for files that have the same truths in the same order, before any corrections. */
  readonly testSet = memoize((): string => {
    const { evaluation } = this.uncorrected;
    const [truth] = evaluation.pairWith(evaluation, [0, 0]).truthColumns();
    return digestOf(this.predictions.kind, truth.subarray(0, truth.length - this.impliedRows));
  });

  resolve(options: EvaluateOptions): ResolvedOptions {
    return resolveOptions(options, this.pinned, this.predictions);
  }

  result(options: EvaluateOptions): Result {
    const ofTask = this.evaluation.result(this.resolve(options));
    const problems = [...this.dataset.problems, ...this.source.problems, ...ofTask.problems];
    return this.withReading(withUncorrected(ofTask, this.source.uncorrected?.result(options)), problems);
  }

  /** The class in `options.focus` against the rest; `undefined` if none is open, or the file no longer has it. */
  focusedResult(options: EvaluateOptions): Result | undefined {
    const ofClass = this.openClass(options.focus)?.result(this.resolve(options));
    const uncorrected = this.source.uncorrected?.focusedResult(options);
    return ofClass && this.withReading(withUncorrected(ofClass, uncorrected), ofClass.problems);
  }

  warnings(options: EvaluateOptions): Problem[] {
    const ofReading = [...this.dataset.problems, ...this.source.problems].filter(
      ({ severity }) => severity === 'warning',
    );
    return [...ofReading, ...this.evaluation.warnings(this.resolve(options))];
  }

  openClass(label: string | undefined): Evaluation | undefined {
    return label === undefined ? undefined : this.evaluation.openClass(label);
  }

  /** The evaluation of the open class, or else of the whole file. */
  inFocus(label: string | undefined): Evaluation {
    return this.openClass(label) ?? this.evaluation;
  }

  /** Reads more columns of the same revision. */
  async loadColumns(wanted: Wanted): Promise<void> {
    const { tables } = this.dataset;
    for (const store of tables.stores) await store.checkUnchanged();
    await tables.load(wanted, this.source.job);
    for (const store of tables.stores) await store.checkUnchanged();
  }

  /** A model's rows in one cell, as the list of errors needs them. */
  rowSet(model: number, cell: Exclude<RowsCell, { of: 'change' }>, options: EvaluateOptions): ListedSet {
    const stackedModel = stackedIndexOf(this.dataset, this.predictions.models[model].name);
    const [evaluation, resolved] = [this.inFocus(options.focus), this.resolve(options)];
    const listed = (set: RowSet) => ({ ...set, file: this, stackedModel });
    if (cell.of !== 'suspect' && cell.of !== 'sample' && cell.of !== 'band')
      return listed(evaluation.rows(model, cell, resolved));
    const errors = evaluation.rows(model, { of: 'errors' }, resolved);
    const none = { ...errors, keyOf: () => NaN };
    if (cell.of === 'suspect') return listed(evaluation.suspects?.(model, resolved) ?? none);
    if (cell.of === 'band') return listed(evaluation.band?.(model, resolved) ?? none);
    return listed(sampleOfRightRows(errors, this.predictions.evaluatedRows(), this.dataset.weighting?.counts));
  }

  async slices(column: string, model: number, options: EvaluateOptions): Promise<SliceList> {
    return sliceList(this.inFocus(options.focus), await this.sliceBy(column, options), model, this.resolve(options));
  }

  /** Some of the evaluated rows alone, at the whole file's thresholds. Without its `unlabelled` rows, it keeps the file's weights. */
  subset(
    rows: Int32Array,
    options: EvaluateOptions,
    scope?: ItemScope,
    unlabelled?: Int32Array,
  ): Promise<EvaluatedFile> {
    const countOf = (lines: Int32Array) => lines.reduce((sum, row) => sum + rowsAt(this.dataset, row), 0);
    const whole = this.dataset.labelling;
    const labelling = unlabelled && whole?.within({ labelled: rows, unlabelled });
    const dataset = {
      ...this.dataset,
      rows: countOf(rows),
      unlabelledRows: unlabelled ? countOf(unlabelled) : 0,
      labelling: labelling ?? (whole?.isEstimate ? whole : undefined),
      weighting: labelling ? labelling.weighting : this.dataset.weighting,
    };
    const isInSlice = new Uint8Array(this.dataset.tables.predictions.rows);
    for (const row of rows) isInSlice[row] = 1;
    const predictions = this.predictions.subset((row) => isInSlice[row] === 1, scope);
    return EvaluatedFile.of(dataset, predictions, { ...this.source, uncorrected: undefined }, options, {
      pause: () => Promise.resolve(),
      whole: this.evaluation,
    });
  }

  private readonly groups = memoize(() => {
    const { grouping } = this.dataset;
    if (!grouping) return undefined;
    const evaluated = this.predictions.evaluatedRows();
    return countGroups(grouping, (row) => evaluated[row] !== LEFT_OUT);
  });

  async sliceBy(name: string, options: EvaluateOptions, wholeNumbers: WholeNumbers = 'amounts'): Promise<Slicing> {
    const { period, dateOrder } = this.resolve(options);
    const key = JSON.stringify([name, period, dateOrder, wholeNumbers]);
    if (this.slicing?.key === key) return this.slicing.slicing;
    const { applied } = this.source;
    const slicing =
      (applied && name === TAGS_COLUMN ? tagSlices(applied.decisions, this.predictions.evaluatedRows()) : undefined) ??
      this.items?.slicings.get(name)?.() ??
      (await sliceWithUnlabelled(
        this.dataset,
        this.predictions.evaluatedRows(),
        name,
        { period, dateOrder, wholeNumbers },
        this.source.job,
      ));
    this.slicing = { key, slicing };
    return slicing;
  }

  private withReading(ofTask: TaskResult, problems: readonly Problem[]): Result {
    const { rows, skippedRows, unlabelledRows, roles } = this.dataset;
    const head = {
      version: 1,
      task: ofTask.task,
      rows,
      groups: this.groups(),
      skippedRows,
      unlabelledRows: unlabelledRows || undefined,
      corrections: this.source.applied?.counts,
      truth: roles.truthName,
      model: this.predictions.models.find(({ name }) => name === this.judgedModel)?.name,
      reading: this.source.reading,
    } as const;
    return { ...head, ...ofTask, problems };
  }
}
