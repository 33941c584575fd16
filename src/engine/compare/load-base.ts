import { settingsFor } from '../../config/find';
import { isSameClass } from '../../infer/vocabulary';
import { captureRevision } from '../../read/files/revision';
import type { BaseSource } from '../../shared/compared-files';
import type { NamedValues } from '../../shared/option-types';
import { override } from '../../shared/override';
import type { EvaluatedFile } from '../evaluated-file';
import type { FileVersion } from '../file-version';
import { gitVersion } from '../git/version';
import { loadedFile, loadFile, type Attempt, type LoadRequest } from '../load';
import type { OpenRequest } from '../request';

/**
 * Loads a file to compare `candidate` with. Every comparison gets its base from here.
 *
 * The base uses the candidate's read options unless its own settings override them, because a direction or a filter
 * that applied to only one side would decide the verdict. For the same reason it uses the candidate's pinned goal.
 */
export async function loadBase(
  candidate: EvaluatedFile,
  source: BaseSource,
  memoryLimit?: number,
): Promise<EvaluatedFile> {
  const request = {
    ...candidate.source.request,
    options: {},
    memoryLimit,
    costColumns: [...candidate.source.costs.keys()],
  };
  const base = await (source.kind === 'file'
    ? loadOtherFile(candidate, { ...request, path: source.path, pooled: undefined })
    : loadVersion(
        candidate,
        request,
        source.kind === 'git' ? await gitVersion(request, source.ref) : savedVersion(source.copies),
      ));
  return base.withGoalOf(candidate).measuredLike(candidate);
}

async function loadOtherFile(candidate: EvaluatedFile, request: OpenRequest): Promise<EvaluatedFile> {
  const own = (await settingsFor(request.path)).readOptions;
  // A validation file holds one model's scores, so it says nothing about another model's threshold.
  const inherited = {
    ...override(override(candidate.source.settings.readOptions, own), request.readOptions),
    tuneOn: own.tuneOn,
  };
  // The other file may name its columns differently, and a comparison needs the groups of only one of the two.
  const { truth, score, predicted } = own;
  const withoutGroup = inherited.group && !candidate.dataset.isAggregated ? [{ group: '' }] : [];
  const changes = [...withoutGroup, ...[{}, ...withoutGroup].map((change) => ({ ...change, truth, score, predicted }))];
  let attempt = await loadLike(candidate, { ...request, readOptions: inherited });
  for (const change of changes)
    if ('failure' in attempt && attempt.failure.code === 'unknown-column')
      attempt = await loadLike(candidate, { ...request, readOptions: { ...inherited, ...change } });
  return loadedFile(attempt);
}

/** An earlier version keeps its own pinned thresholds, because the current ones were chosen for the current scores. */
async function loadVersion(
  candidate: EvaluatedFile,
  request: OpenRequest,
  version: FileVersion,
): Promise<EvaluatedFile> {
  const currentSettings = candidate.source.settings;
  const versionSettings = (await version.settingsFor(request.path)) ?? currentSettings;
  const { threshold, thresholds, goal, confidence } = versionSettings.options;
  const settings = {
    ...currentSettings,
    readOptions: override(currentSettings.readOptions, versionSettings.readOptions),
    options: { ...currentSettings.options, threshold, thresholds, goal, confidence, code: undefined },
    thresholdFrom: versionSettings.thresholdFrom,
  };
  return loadedFile(await loadLike(candidate, { ...request, version, settings }));
}

/** Loads a file with the candidate's positive class. If another class was guessed, it reads the file again. */
async function loadLike({ predictions: { positive } }: EvaluatedFile, request: LoadRequest): Promise<Attempt> {
  const attempt = await loadFile(request);
  const found = 'file' in attempt ? attempt.file.predictions.positive : undefined;
  if (positive === undefined || found === undefined || isSameClass(positive, found)) return attempt;
  return loadFile({ ...request, readOptions: { ...request.readOptions, positive } });
}

/** A save has no `cutoff.json` of its own, so it uses the same thresholds as the current file. */
function savedVersion(copies: NamedValues<string>): FileVersion {
  const copyOf = new Map(copies);
  return {
    has: (path) => Promise.resolve(copyOf.has(path)),
    settingsFor: () => Promise.resolve(undefined),
    async revisionOf(path, { copyBytes }) {
      const copy = copyOf.get(path);
      return copy === undefined ? undefined : captureRevision(copy, copyBytes);
    },
  };
}
