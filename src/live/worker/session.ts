import {
  CHART,
  compareWithBase,
  constantsIn,
  errors,
  evaluate,
  folderKind,
  labelFoldersFor,
  linkedNumbers,
  linksIn,
  open,
  policyToSave,
  refuseOverwriting,
  repairLink,
  runChoices,
  saveChoices,
  saveCorrectedLabels,
  saveCorrections,
  writeOutput,
  writePolicy,
  writeReport,
  type BaseRequest,
  type CommandRequest,
  type CompareResult,
  type CorrectRequest,
  type ErrorsRequest,
  type ErrorsResult,
  type FileSession,
  type LeftChoices,
  type LinkAction,
  type LinkedEnd,
  type MediaFolders,
  type OpenRequest,
  type Progress,
  type ReportRequest,
  type SaveChoices,
  type SavedPolicy,
} from '../../engine/api';
import { DEFAULT_MEMORY } from '../../read/limits';
import type { CodeConstant, LinkedNumbers } from '../../shared/code-link';
import { PREVIOUS_SAVE, type Comparisons, type NamedBase } from '../../shared/compared-files';
import type { CorrectionTarget } from '../../shared/corrections';
import type { EvaluateOptions } from '../../shared/options';
import { InputError } from '../../shared/problem';
import type { Answer, Query, RowList } from '../../shared/queries';
import type { Result } from '../../shared/result';
import type { Outcome, View } from '../../shared/view';
import { stampsOf, type Stamps } from '../stamps';

export interface ViewRequest extends OpenRequest {
  /** Whether a panel is open. Without one, only the result is needed. */
  readonly plots: boolean;
}

interface ComparisonsRequest extends ViewRequest {
  readonly bases: readonly NamedBase[];
  /** The name of the model in the headline. */
  readonly model: string;
  /** The revision of the file that the caller has. */
  readonly stamp: string;
  /** Whether to compare with the previous save too. */
  readonly verdict: boolean;
}

interface Export {
  readonly path: string;
  /** The files that must not be overwritten. */
  readonly inputs: readonly string[];
}

/** The calls that a worker answers for one file. It keeps the last good revision until a newer one replaces it. */
export class WorkerSession {
  private current: FileSession | undefined;
  /** Set while `current` was opened for a lens, and has the caller's key for that version of the file. */
  private lensKey: string | undefined;

  async open(request: ViewRequest, progress: Progress): Promise<Outcome> {
    const stamping: Promise<Stamps>[] = [];
    const onDependency = (path: string) => void stamping.push(stampsOf([path]));
    const opening = await open(request, { ...progress, onDependency }, this.current);
    // Of a file that was read twice, the first stamp counts.
    const stamps = new Map((await Promise.all(stamping)).reverse().flatMap((stamped) => [...stamped]));
    const found = {
      preview: request.plots ? opening.preview() : undefined,
      dependencies: opening.dependencies,
      stamps,
    };
    if ('failure' in opening) return { ...found, failure: opening.failure };
    const view = await opening.session.view(request.options, request.plots);
    progress.signal?.throwIfAborted();
    this.current = opening.session;
    this.lensKey = undefined;
    return { ...found, view };
  }

  view({ options, held }: { options: EvaluateOptions; held: string | undefined }): Promise<Partial<View>> {
    return this.session.changedParts(options, held);
  }

  ask(
    { query, options, folders }: { query: Query; options: EvaluateOptions; folders?: MediaFolders },
    { signal }: Progress = {},
  ): Promise<Answer> {
    return this.session.ask(query, options, { signal, folders });
  }

  async comparisons({
    bases,
    model: name,
    stamp,
    verdict,
    ...request
  }: ComparisonsRequest): Promise<Omit<Comparisons, 'stamp'> & Pick<View, 'bytes'>> {
    if (!request.plots) await this.reopen(request);
    const { session } = this;
    if (session.file.stamp !== stamp) throw new InputError('changing', 'The file has changed since.');
    const { options, memoryLimit = DEFAULT_MEMORY } = request;
    await session.compareWith(bases, memoryLimit);
    const model = session.file.modelIndex(name);
    const views = await session.comparedFileViews(model, options, request.plots);
    const hasSameRows = await session.hasSameRows(model, PREVIOUS_SAVE, options).catch(() => false);
    const comparedFiles = views.map((view) => (view.key === PREVIOUS_SAVE ? { ...view, hasSameRows } : view));
    const answer =
      verdict && !session.file.predictions.lacksTruth
        ? await session.compare(model, { comparedFile: PREVIOUS_SAVE }, options).catch(() => undefined)
        : undefined;
    // The status bar speaks only of changes on the same rows.
    const sinceLastSave = answer && { ...answer.comparison, unpaired: undefined };
    return { comparedFiles, sinceLastSave, bytes: session.bytes };
  }

  runChoices({ path, model, options }: { path: string; model: string | undefined; options: EvaluateOptions }) {
    return runChoices(this.session.file, model, options, path);
  }

  contentKey({ bases }: { bases: readonly NamedBase[] }): Promise<string> {
    return this.session.contentKeyOf(bases);
  }

  async exportRows({
    list,
    options,
    path,
    inputs,
  }: Export & { list: RowList; options: EvaluateOptions }): Promise<number> {
    await refuseOverwriting(path, inputs);
    return this.session.exportRows(list, path, options);
  }

  async exportRowsToLabel({
    model,
    count,
    options,
    path,
    inputs,
  }: Export & { model: number; count: number; options: EvaluateOptions }): Promise<number> {
    await refuseOverwriting(path, inputs);
    return this.session.exportRowsToLabel(model, count, path, options);
  }

  async exportCorrectedLabels({ path, inputs }: Export): Promise<number> {
    await refuseOverwriting(path, inputs);
    return saveCorrectedLabels(this.session.file, path);
  }

  policy({ model, options }: { model: string | undefined; options: EvaluateOptions }): Promise<SavedPolicy> {
    return Promise.resolve(policyToSave(this.session.file, model, options));
  }

  exportPolicy({ policy, path, inputs }: Export & { policy: SavedPolicy }): Promise<void> {
    return writePolicy(policy, path, inputs);
  }

  correctionTarget(): Promise<CorrectionTarget> {
    return this.session.review.target();
  }

  correct(request: CorrectRequest): Promise<void> {
    return saveCorrections(request);
  }

  /** These three read the file themselves, and do not change what the worker holds. */
  async evaluate({ path, ...request }: OpenRequest & CommandRequest): Promise<Result> {
    return (await evaluate(path, request)).result;
  }

  errors({ path, ...request }: OpenRequest & ErrorsRequest): Promise<ErrorsResult> {
    return errors(path, request);
  }

  compare({ path, ...request }: OpenRequest & BaseRequest): Promise<CompareResult> {
    return compareWithBase(path, request);
  }

  async exportReport({ path, inputs, ...request }: Export & ReportRequest): Promise<void> {
    await refuseOverwriting(path, inputs);
    await writeReport(this.session, request, path);
  }

  async exportChart({ path, inputs, png }: Export & { png: Uint8Array }): Promise<void> {
    await refuseOverwriting(path, inputs);
    await writeOutput(path, CHART, png);
  }

  /** A number that is being typed asks often, so a file without a panel is read again only when `key` changes. */
  async linkedNumbers({
    text,
    end,
    key,
    ...request
  }: ViewRequest & { text: string; end?: LinkedEnd; key: string }): Promise<LinkedNumbers | undefined> {
    if (!request.plots && this.lensKey !== key) {
      await this.reopen(request);
      this.lensKey = key;
    }
    return linkedNumbers(this.session.file, text, request.options, end);
  }

  links({ config }: { config: string }) {
    return linksIn(config);
  }

  folderKind({ path }: { path: string }) {
    return folderKind(path);
  }

  labelFolders({ path }: { path: string }): Promise<string[]> {
    return labelFoldersFor(path);
  }

  constants({ path, text }: { path: string; text: string }): Promise<CodeConstant[]> {
    return constantsIn(path, text);
  }

  async save({ file, ...request }: SaveChoices & { file: ViewRequest }): Promise<LeftChoices> {
    if (!file.plots) await this.reopen(file);
    return saveChoices(this.session.file, request);
  }

  repairLink({ path, ...request }: SaveChoices<LinkAction> & { path: string }): Promise<LeftChoices> {
    return repairLink(path, request);
  }

  /** Files without a panel share one worker, which may hold another file by now. */
  private async reopen(request: ViewRequest): Promise<void> {
    const outcome = await this.open(request, {});
    if ('failure' in outcome) throw InputError.of(outcome.failure);
  }

  private get session(): FileSession {
    if (!this.current) throw new Error('No file is open');
    return this.current;
  }
}
