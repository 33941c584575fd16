import type { Field } from '../../infer/field';
import { isNamedTruth } from '../../infer/kinds';
import { isSameClass } from '../../infer/vocabulary';
import { captureRevision } from '../../read/files/revision';
import type { BaseSource } from '../../shared/compared-files';
import type { ReadOptions } from '../../shared/options';
import type { ProblemCode } from '../../shared/problem';
import { withTruth } from '../../tasks/registry';
import type { EvaluatedFile } from '../evaluated-file';
import type { FileVersion } from '../file-version';
import { gitVersion } from '../git/version';
import { loadedFile, loadFile, type Attempt, type LoadRequest } from '../load';
import type { OpenRequest } from '../request';
import { settleBase } from '../settings';
import { refuseLabelledByOther } from './labelled-by-other';

/** Loads a file to compare `candidate` with. Every comparison gets its base from here. */
export async function loadBase(
  candidate: EvaluatedFile,
  source: BaseSource,
  memoryLimit?: number,
): Promise<EvaluatedFile> {
  return loadedFile(await attemptBase(candidate, source, memoryLimit, (readOptions) => readOptions));
}

/** Like `loadBase`, but a file is read with its labels if it has any, and as scores alone if it has none. */
export async function loadAnyBase(
  candidate: EvaluatedFile,
  source: BaseSource,
  memoryLimit?: number,
): Promise<EvaluatedFile> {
  const { lacksTruth, positive } = candidate.predictions;
  if (source.kind === 'save' || !candidate.evaluation.flagsAt) return loadBase(candidate, source, memoryLimit);
  const labelled = await attemptBase(candidate, source, memoryLimit, (readOptions) =>
    lacksTruth ? withTruth(readOptions) : readOptions,
  );
  const hasNoLabels =
    'file' in labelled
      ? takesFeatureForTruth(labelled.file, candidate)
      : (lacksTruth ?? (labelled.failure.code === 'no-truth' || labelled.failure.fix?.kind === 'labels-file'));
  if (!hasNoLabels) return loadedFile(labelled);
  const { score } = columnsOf(candidate);
  const unlabelled = await attemptBase(candidate, source, memoryLimit, (readOptions) => ({
    ...readOptions,
    noTruth: true,
    score,
    positive,
  }));
  return loadedFile('file' in unlabelled ? unlabelled : labelled);
}

/** Whether a file's truth has no telling name, and is only a feature beside the candidate's truth, which the file lacks. */
function takesFeatureForTruth({ dataset, source }: EvaluatedFile, { dataset: ofCandidate }: EvaluatedFile): boolean {
  const [truth, wanted] = [dataset.roles.truth.at(0), ofCandidate.roles.truth.at(0)];
  if (!truth || !wanted || isNamedTruth(truth) || source.request.readOptions.truth === truth.name) return false;
  const has = (fields: readonly Field[], { name }: Field) =>
    fields.some((field) => field.name === name && field.kind !== 'empty');
  return has(ofCandidate.tables.fields, truth) && !has(dataset.tables.fields, wanted);
}

async function attemptBase(
  candidate: EvaluatedFile,
  source: BaseSource,
  memoryLimit: number | undefined,
  adjust: (readOptions: ReadOptions) => ReadOptions,
): Promise<Attempt> {
  const version = await versionOf(source, candidate.source.request);
  const request = {
    ...candidate.source.request,
    ...(source.kind === 'file' && { path: source.path, pooled: undefined }),
    ...(await settleBase(candidate.source, source, version)),
    options: {},
    version,
    sharedCorrections: candidate.source.applied?.corrections ?? null,
    memoryLimit,
    otherRules: [candidate.source.request.options, candidate.pinned],
  };
  const loadWith = (change: ReadOptions) =>
    loadLike(candidate, { ...request, readOptions: { ...adjust(request.readOptions), ...change } });
  const failsWith = (attempt: Attempt, code: ProblemCode) => 'failure' in attempt && attempt.failure.code === code;

  let attempt = await loadWith({});
  for (const change of source.kind === 'save' ? [] : withoutColumnNames(candidate, request.readOptions))
    if (failsWith(attempt, 'unknown-column')) attempt = await loadWith(change);
  // The scores of an untrained model leave its columns in doubt, and the candidate's columns are the answer.
  const answered = failsWith(attempt, 'ambiguous-columns') ? await loadWith(columnsOf(candidate)) : attempt;
  if (!('file' in answered)) return attempt;
  await refuseLabelledByOther(answered.file, candidate);
  return answered;
}

/** Another file or a commit may name its columns differently, and a comparison needs the groups of only one of the two. */
function withoutColumnNames({ dataset }: EvaluatedFile, { group }: ReadOptions): ReadOptions[] {
  const unnamed = { truth: undefined, score: undefined, predicted: undefined };
  return group && !dataset.isAggregated ? [{ group: '' }, unnamed, { ...unnamed, group: '' }] : [unnamed];
}

function columnsOf({ dataset: { roles } }: EvaluatedFile): ReadOptions {
  const namesOf = (fields: readonly Field[]) =>
    fields.length > 0 ? [...new Set(fields.map(({ name }) => name))] : undefined;
  return { truth: namesOf(roles.truth)?.join(', '), score: namesOf(roles.scores), predicted: namesOf(roles.predicted) };
}

/** Loads a file with the candidate's positive class. If another class was guessed, or none could be, it reads the file again. */
async function loadLike({ predictions: { positive } }: EvaluatedFile, request: LoadRequest): Promise<Attempt> {
  const attempt = await loadFile(request);
  const found = 'file' in attempt ? attempt.file.predictions.positive : undefined;
  const asksForClass = 'failure' in attempt && attempt.failure.code === 'guessed-positive';
  if (positive === undefined || (found === undefined ? !asksForClass : isSameClass(positive, found))) return attempt;
  return loadFile({ ...request, readOptions: { ...request.readOptions, positive } });
}

async function versionOf(source: BaseSource, candidate: OpenRequest): Promise<FileVersion | undefined> {
  if (source.kind !== 'save') return source.kind === 'git' ? gitVersion(candidate, source.ref) : undefined;
  const copyOf = new Map(source.copies);
  return {
    has: (path) => Promise.resolve(copyOf.has(path)),
    settingsFor: () => Promise.resolve(undefined),
    async revisionOf(path, { copyBytes }) {
      const copy = copyOf.get(path);
      return copy === undefined ? undefined : captureRevision(copy, copyBytes);
    },
  };
}
