import { settingsFor } from '../../config/find';
import { sumOf } from '../../core/counts';
import { curveCounts } from '../../core/sampled-curve';
import { revisionOf } from '../../read/files/revision';
import type { BaseSource, ComparedFileView, NamedBase } from '../../shared/compared-files';
import { withModelName } from '../../shared/comparison';
import type { EvaluateOptions } from '../../shared/options';
import { InputError, mayPass, problem, problemOf, type Problem } from '../../shared/problem';
import { ruleColumnsOf } from '../../shared/rule-columns';
import { summarise } from '../../shared/summary';
import type { EvaluatedFile } from '../evaluated-file';
import { commitOf } from '../git/version';
import type { OpenRequest } from '../request';
import { linkedPaths } from '../settings';
import { counterpartIn, type Counterpart } from './counterpart';
import { loadAnyBase } from './load-base';
import { comparableEvaluations, modelAmongSeveral, type ComparedModel } from './paired-comparison';
import { lacksTruth } from './shifts';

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
  update(bases: readonly NamedBase[], candidate: EvaluatedFile, room = Infinity): Promise<void> {
    return (this.updating = this.load(bases, candidate, room));
  }

  /** Each file's counterpart of the model `candidate`, at that file's thresholds. */
  async views(candidate: ComparedModel, options: EvaluateOptions, withCurves: boolean): Promise<ComparedFileView[]> {
    await this.updating;
    const views: ComparedFileView[] = [];
    for (const { base, revision, curves } of this.keys.flatMap((key) => this.entries.get(key) ?? [])) {
      const head = { key: base.key, name: base.name, revision };
      try {
        const { side, options: baseOptions } = await this.counterpart(base.key, candidate, options);
        if (lacksTruth(side.file, candidate.file)) {
          views.push({ ...head, isByFlags: true });
          continue;
        }
        const [evaluation] = comparableEvaluations(side, candidate, options.focus);
        const resolved = side.file.resolve(baseOptions);
        const { task, models } = evaluation.result(resolved);
        const curveKey = JSON.stringify([options.focus, side.model, resolved.iou]);
        const sorted = withCurves && !curves.has(curveKey) && evaluation.sortedScores(side.model, resolved);
        if (sorted) curves.set(curveKey, curveCounts(sorted));
        const candidateName = candidate.file.predictions.models[candidate.model].name;
        // An earlier version's model needs no name if it is the one on show.
        const isObvious = base.source.kind !== 'file' && models[side.model].name === candidateName;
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

  /** One file's counterpart of the model `candidate`, and the options as they apply to that file. */
  async counterpart(
    key: string,
    candidate: ComparedModel,
    options: EvaluateOptions,
  ): Promise<Counterpart & { revision: string }> {
    if (!this.entries.has(key)) await this.updating;
    const entry = this.entries.get(key);
    if (!entry) throw new InputError('no-base', 'That file is no longer being compared.');
    const { base, revision, outcome } = entry;
    if ('code' in outcome) throw InputError.of(outcome);
    return { ...counterpartIn(outcome, base, candidate, options), revision };
  }

  private async load(bases: readonly NamedBase[], candidate: EvaluatedFile, room: number): Promise<void> {
    const wanted = await Promise.all(
      bases.map(async (base) => ({ base, revision: await revisionFor(base.source, candidate) })),
    );
    this.keys = bases.map(({ key }) => key);
    this.keepUnchanged(wanted, room);
    for (const { base, revision } of wanted) {
      const free = room - this.bytes;
      const known = this.entries.get(base.key);
      if (known && free <= (known.freeBytes ?? Infinity)) continue;
      const memoryLimit = room === Infinity ? candidate.source.request.memoryLimit : free;
      const outcome = await loadAnyBase(candidate, base.source, memoryLimit).catch(problemOf);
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

function bytesOf(outcome: Entry['outcome']): number {
  return 'code' in outcome ? 0 : outcome.bytes;
}

function withoutRoom({ base, revision }: Entry, freeBytes: number): Entry {
  return { base, revision, outcome: NO_ROOM, freeBytes, curves: new Map() };
}

/** A key for everything that a base depends on: its own files and settings, and the way that the candidate is read. */
async function revisionFor(source: BaseSource, candidate: EvaluatedFile): Promise<string> {
  const { request, reading, settings, applied } = candidate.source;
  const { models, positive, classes } = candidate.predictions;
  const readAs = [reading, candidate.dataset.roles.truthName, models.map(({ name }) => name), positive, classes];
  const ofBase = await contentKey(source, request);
  const inputs = [candidate.inputs, applied?.corrections.digest];
  return JSON.stringify([
    source,
    ofBase,
    request.readOptions,
    settings,
    inputs,
    readAs,
    ruleColumnsOf(request.options),
  ]);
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
      const { labels, tuneOn, classNames } = settings.readOptions;
      const paths = [source.path, labels, tuneOn, classNames, ...linkedPaths(settings)].flatMap((path) => path || []);
      return [settings, await Promise.all(paths.map(async (path) => (await revisionOf(path)).stamp))];
    }
  }
}
