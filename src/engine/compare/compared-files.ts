import { settingsFor } from '../../config/find';
import { sumOf } from '../../core/counts';
import { curveCounts } from '../../core/sampled-curve';
import type { SortedScores } from '../../core/sorted-scores';
import { revisionOf } from '../../read/files/revision';
import type { BaseSource, ComparedFileView, NamedBase } from '../../shared/compared-files';
import { withModelName } from '../../shared/comparison';
import type { NamedValues } from '../../shared/option-types';
import type { EvaluateOptions } from '../../shared/options';
import { InputError, mayPass, problem, problemOf, type Problem } from '../../shared/problem';
import { summarise } from '../../shared/summary';
import { thresholdName } from '../../shared/threshold-names';
import type { EvaluatedFile } from '../evaluated-file';
import { commitOf } from '../git/version';
import type { OpenRequest } from '../request';
import { loadBase } from './load-base';
import { comparableEvaluations, counterpartIn, modelAmongSeveral, type ComparedModel } from './paired-comparison';

interface Entry {
  readonly base: NamedBase;
  /** Changes whenever the file's numbers may have changed. */
  readonly revision: string;
  readonly outcome: EvaluatedFile | Problem;
  /** If the file did not fit in memory, the bytes that were free then. It is read again once more are free. */
  readonly freeBytes?: number;
  /** Its sampled curves, by open class and model. */
  readonly curves: Map<string, ComparedFileView['curve']>;
}

const NO_ROOM = problem(
  'over-limit',
  'Its columns do not fit in the memory limit beside those of the open files; compare fewer files, close a panel, or raise the limit.',
  { fix: { kind: 'raise-memory' } },
);

/** The files that one file is compared with. Each stays in memory while it is wanted, fits, and is unchanged. */
export class ComparedFiles {
  private keys: readonly string[] = [];
  private entries = new Map<string, Entry>();
  private updating: Promise<void> = Promise.resolve();

  /** The memory used by their columns, in bytes. */
  get bytes(): number {
    return sumOf([...this.entries.values()].map(({ outcome }) => bytesOf(outcome)));
  }

  holds(file: EvaluatedFile): boolean {
    return [...this.entries.values()].some(({ outcome }) => outcome === file);
  }

  /** `room` is the most bytes that they may use together. Files that are already in memory have priority. */
  update(bases: readonly NamedBase[], own: EvaluatedFile, room = Infinity): Promise<void> {
    return (this.updating = this.load(bases, own, room));
  }

  /** Each file's counterpart of the model `own`, at that file's thresholds. */
  async views(own: ComparedModel, options: EvaluateOptions, withCurves: boolean): Promise<ComparedFileView[]> {
    await this.updating;
    const views: ComparedFileView[] = [];
    for (const { base, revision, curves } of this.keys.flatMap((key) => this.entries.get(key) ?? [])) {
      const head = { key: base.key, name: base.name, revision };
      try {
        const { side, options: theirs } = await this.counterpart(base.key, own, options);
        const [evaluation] = comparableEvaluations(side, own, options.focus);
        const resolved = side.file.resolve(theirs);
        const { task, models } = evaluation.result(resolved);
        const curveKey = JSON.stringify([options.focus, side.model, resolved.iou]);
        if (withCurves && !curves.has(curveKey))
          curves.set(curveKey, thinCurve(evaluation.sortedScores(side.model, resolved)));
        const ownName = own.file.predictions.models[own.model].name;
        // An earlier version's model needs no name if it is the one on show.
        const isObvious = base.source.kind !== 'file' && models[side.model].name === ownName;
        const name = withModelName(base.name, isObvious ? undefined : modelAmongSeveral(side));
        const curve = curves.get(curveKey);
        const rankCurve = withCurves ? evaluation.rankCurve?.(side.model) : undefined;
        views.push({ ...head, name, model: summarise(task, models[side.model]), curve, rankCurve });
      } catch (error) {
        views.push({ ...head, failure: problemOf(error) });
      }
    }
    return views;
  }

  /** One file's counterpart of the model `own`, and the options as they apply to that file. */
  async counterpart(
    key: string,
    own: ComparedModel,
    options: EvaluateOptions,
  ): Promise<{ side: ComparedModel; options: EvaluateOptions; revision: string }> {
    if (!this.entries.has(key)) await this.updating;
    const entry = this.entries.get(key);
    if (!entry) throw new InputError('no-base', 'That file is no longer being compared.');
    const { base, revision, outcome } = entry;
    if ('code' in outcome) throw InputError.of(outcome);
    const side = counterpartIn(outcome, base.name, own.file.predictions.models[own.model].name);
    const theirs = withRulesRenamed(options, own, side);
    return { side, revision, options: base.source.kind === 'file' ? optionsForOtherFile(key, theirs) : theirs };
  }

  private async load(bases: readonly NamedBase[], own: EvaluatedFile, room: number): Promise<void> {
    const wanted = await Promise.all(
      bases.map(async (base) => ({ base, revision: await revisionFor(base.source, own) })),
    );
    this.keys = bases.map(({ key }) => key);
    this.keepUnchanged(wanted, room);
    for (const { base, revision } of wanted) {
      const free = room - this.bytes;
      const known = this.entries.get(base.key);
      if (known && free <= (known.freeBytes ?? Infinity)) continue;
      const outcome = await loadBase(own, base.source, room === Infinity ? own.source.request.memoryLimit : free).catch(
        problemOf,
      );
      const entry = { base, revision, outcome, curves: new Map() };
      const lacksRoom = room < Infinity && 'code' in outcome && outcome.fix?.kind === 'raise-memory';
      this.entries.set(base.key, lacksRoom ? withoutRoom(entry, free) : entry);
    }
  }

  private keepUnchanged(wanted: readonly Pick<Entry, 'base' | 'revision'>[], room: number): void {
    const before = this.entries;
    this.entries = new Map();
    for (const { base, revision } of wanted) {
      const known = before.get(base.key);
      if (known?.revision !== revision || ('code' in known.outcome && mayPass(known.outcome))) continue;
      const free = room - this.bytes;
      this.entries.set(base.key, bytesOf(known.outcome) > free ? withoutRoom(known, free) : { ...known, base });
    }
  }
}

/** The user's rules are named after the model on show, which another file may call something else. */
function withRulesRenamed(options: EvaluateOptions, own: ComparedModel, other: ComparedModel): EvaluateOptions {
  const nameIn = ({ file, model }: ComparedModel, label?: string) =>
    thresholdName(file.predictions.models, { model, label });
  const names = new Map(
    [undefined, ...own.file.predictions.classes].map((label) => [nameIn(own, label), nameIn(other, label)]),
  );
  const renamed = <T>(rules: NamedValues<T> | undefined) =>
    rules?.flatMap(([name, value]) =>
      names.has(name) || name.startsWith('file:') ? [[names.get(name) ?? name, value] as const] : [],
    );
  return { ...options, thresholds: renamed(options.thresholds), goals: renamed(options.goals) };
}

/** The slider's threshold applies to the file and its earlier versions. Another file's is stored under its key. */
function optionsForOtherFile(key: string, options: EvaluateOptions): EvaluateOptions {
  const threshold = options.thresholds?.find(([name]) => name === key)?.[1];
  return {
    ...options,
    thresholds: undefined,
    ...(threshold !== undefined && { goal: '', goals: undefined, threshold }),
  };
}

function bytesOf(outcome: Entry['outcome']): number {
  return 'code' in outcome ? 0 : outcome.bytes;
}

function withoutRoom({ base, revision }: Entry, freeBytes: number): Entry {
  return { base, revision, outcome: NO_ROOM, freeBytes, curves: new Map() };
}

function thinCurve(sorted: SortedScores | undefined): ComparedFileView['curve'] {
  return sorted && curveCounts(sorted);
}

/** A key for everything that a base depends on: its own files and settings, and the way that the candidate is read. */
async function revisionFor(
  source: BaseSource,
  { source: own, inputs, dataset, predictions }: EvaluatedFile,
): Promise<string> {
  const ofBase = await contentKey(source, own.request);
  const { readOptions } = own.request;
  const readAs = [
    own.reading,
    dataset.roles.truthName,
    predictions.models.map(({ name }) => name),
    predictions.positive,
    predictions.classes,
  ];
  return JSON.stringify([source, ofBase, readOptions, own.settings, inputs, readAs, [...own.costs.keys()]]);
}

/** Changes whenever a base's own files do, or the commit that its ref names. */
export function contentKey(source: BaseSource, candidate: OpenRequest): Promise<unknown> {
  return readContentKey(source, candidate).catch(problemOf);
}

async function readContentKey(source: BaseSource, candidate: OpenRequest): Promise<unknown> {
  switch (source.kind) {
    case 'save':
      return undefined;
    case 'git':
      return commitOf(candidate, source.ref);
    case 'file': {
      const settings = await settingsFor(source.path);
      const paths = [
        source.path,
        settings.readOptions.labels,
        settings.readOptions.tuneOn,
        settings.readOptions.classNames,
        settings.thresholdFrom?.path,
      ].flatMap((path) => path || []);
      return [settings, await Promise.all(paths.map(async (path) => (await revisionOf(path)).stamp))];
    }
  }
}
