import { settingsFor } from '../../config/find';
import type { Settings } from '../../config/settings';
import type { NamedBase } from '../../shared/compared-files';
import { pairingProblems, type Comparison } from '../../shared/comparison';
import type { RankingMetric, Standing } from '../../shared/leaderboard';
import { pathOf, valueAt } from '../../shared/metrics';
import { hasAnyOption } from '../../shared/override';
import { badOption, inFile, InputError, problemOf, type Problem } from '../../shared/problem';
import type { ModelResult, Result } from '../../shared/result';
import { summarise, SUMMARY_METRICS } from '../../shared/summary';
import { quote } from '../../shared/text';
import { hasGoal } from '../../shared/threshold-rules';
import { searchedOf } from '../../shared/weak-slices';
import { readsNoTruth } from '../../tasks/registry';
import { counterpartIn, type Counterpart } from '../compare/counterpart';
import { leaderboardOf } from '../compare/leaderboard';
import { loadAnyBase } from '../compare/load-base';
import { misreadBaseWarnings, modelOf, PairedComparison, type ComparedModel } from '../compare/paired-comparison';
import { compareFlags, lacksTruth, sharedPolicy } from '../compare/shifts';
import type { EvaluatedFile } from '../evaluated-file';
import type { CommandRequest } from '../request';
import { findWeakSlices } from '../slices/weak/findings';
import { unusedOptions } from '../unused-options';
import { fileBase } from './base';
import { aboutFile, commandResult, loadForCommand } from './evaluate';

/** The first file's result, with the compared models in place of its own. It is public: add fields, never change one. */
export type CompareResult = Omit<Result, 'models'> & {
  readonly models: readonly ModelResult[];
  readonly comparisons: readonly Comparison[];
  /** The best first, by the metric `rankedBy`. Each entry has the main metrics of its model. */
  readonly leaderboard: readonly Standing[];
  readonly rankedBy: RankingMetric;
  /** That metric in words, and whether it is what the runs' goal maximises. */
  readonly ranking: { readonly label: string; readonly isAtGoal: boolean };
};

/** Compares each other model with the first: the models of one file, or one model from each of several. */
export async function compare(
  paths: readonly string[],
  request: CommandRequest & { base?: NamedBase },
): Promise<CompareResult> {
  const { base } = request;
  if (base && paths.length !== 1)
    throw badOption('--base-ref compares one file with its own earlier version; name one file.');
  if (base) return compareWithBase(paths[0], { ...request, base });
  if (paths.length === 0) throw badOption('Name a file with several models, or several files.');
  return paths.length === 1 ? compareModels(paths[0], request) : compareFiles(paths, request);
}

export interface BaseRequest extends CommandRequest {
  readonly base: NamedBase;
  /** The name of the file's model; the first if it is absent. */
  readonly model?: string;
}

/** Compares one model of a file with its counterpart in another file or an earlier version, which comes first. */
export async function compareWithBase(path: string, { base, model, ...request }: BaseRequest): Promise<CompareResult> {
  const file = await loadForCommand(path, request);
  const candidate = { name: path, file, model: file.modelIndex(model) };
  const baseFile = await aboutFile(base.name, loadAnyBase(file, base.source, request.memoryLimit));
  const first = counterpartIn(baseFile, base, candidate, request.options);
  if (lacksTruth(baseFile, file)) return compareByFlags([first.side, candidate], 1, request);
  const result = await commandResult(file, request);
  const models = [
    { ...baseFile.result(first.options).models[first.side.model], name: base.name },
    { ...result.models[candidate.model], name: path },
  ];
  const problems = [...result.problems, ...misreadBaseWarnings(first.side, first.options)];
  const runs = [first, { side: candidate, options: request.options }];
  return compareRuns(runs, { ...result, model: undefined, models, problems }, request);
}

async function compareModels(path: string, request: CommandRequest): Promise<CompareResult> {
  const file = await loadForCommand(path, request);
  const result = await commandResult(file, request);
  if (result.models.length < 2)
    throw badOption(`${quote(path)} has only one model; name a second file to compare it with.`);
  const runs = result.models.map((_, model) => ({ side: modelOf(file, model), options: request.options }));
  if (lacksTruth(file))
    throw badOption('Without labels, no model can be shown to be better; see their volumes with cutoff evaluate.');
  return compareRuns(runs, result, request);
}

async function compareFiles(paths: readonly string[], request: CommandRequest): Promise<CompareResult> {
  const { options, memoryLimit } = request;
  const settings = await Promise.all(paths.map((path) => aboutFile(path, settingsFor(path))));
  const lead = readsNoTruth(request.readOptions) ? paths.length - 1 : leadingFile(settings);
  // Corrections that are named for any of the runs apply to all.
  const { corrections } =
    [request, settings[lead], ...settings].find((source) => source.readOptions.corrections !== undefined)
      ?.readOptions ?? {};
  const readOptions = { ...request.readOptions, corrections };
  const { file: leadFile, noTruth } = await aboutFile(paths[lead], loadLead(paths[lead], { ...request, readOptions }));
  const files: EvaluatedFile[] = [];
  for (const [index, path] of paths.entries())
    files.push(
      index === lead ? leadFile : await aboutFile(path, loadAnyBase(leadFile, { kind: 'file', path }, memoryLimit)),
    );

  const modelName = modelOf(leadFile, leadFile.modelIndex(undefined)).name;
  const sides = files.map((file, index) => ({ name: paths[index], file, model: file.modelIndex(modelName) }));
  // Where no file has labels, they may have been forgotten.
  if (noTruth && files.every((file) => lacksTruth(file))) throw InputError.of(inFile(paths[lead], noTruth));
  if (lacksTruth(...files)) return compareByFlags(sides, lead, request);
  const runs = sides.map((side) => ({ side, options }));
  if (lead > 0) runs[0] = counterpartIn(files[0], fileBase(paths[0]), sides[lead], options);
  const results = await Promise.all(
    runs.map((run) => commandResult(run.side.file, { ...request, options: run.options })),
  );
  const models = sides.map(({ name, model }, index) => ({ ...results[index].models[model], name }));
  const problems = results.flatMap((result, index) => result.problems.map((found) => inFile(paths[index], found)));
  return compareRuns(runs, { ...results[0], model: undefined, models, problems }, request);
}

/** Reads scores without labels too, and then also returns the error that it passed over. */
async function loadLead(path: string, request: CommandRequest): Promise<{ file: EvaluatedFile; noTruth?: Problem }> {
  try {
    return { file: await loadForCommand(path, request) };
  } catch (error) {
    const noTruth = problemOf(error);
    if (noTruth.fix?.kind !== 'labels-file' || !noTruth.fix.hasScores || noTruth.readings) throw error;
    const readOptions = { ...request.readOptions, noTruth: true };
    return { file: await loadForCommand(path, { ...request, readOptions }), noTruth };
  }
}

/** Where a file has no labels, compares each other side's flag rates with the first's, under the policy of the side `lead`. */
async function compareByFlags(
  sides: readonly ComparedModel[],
  lead: number,
  request: CommandRequest,
): Promise<CompareResult> {
  const { options } = request;
  const unused = unusedOptions(sides[lead].file, request);
  const policy = sharedPolicy(sides[lead], sides.toSpliced(lead, 1), options);
  const { slice } = sides[lead].file.resolve(options);
  const comparisons: Comparison[] = [];
  for (const side of sides.slice(1)) comparisons.push(await compareFlags([sides[0], side], policy, slice));
  const results = sides.map(({ file }) => file.result(policy.options));
  const ofFiles = results.flatMap(({ problems }, index) =>
    problems.filter(({ severity }) => severity === 'warning').map((found) => inFile(sides[index].name, found)),
  );
  return {
    ...results[0],
    model: undefined,
    models: sides.map(({ name, model }, index) => ({ ...results[index].models[model], name })),
    comparisons,
    leaderboard: [],
    rankedBy: 'flagRate',
    ranking: { label: 'flag rate', isAtGoal: false },
    problems: [...policy.problems, ...unused, ...ofFiles],
  };
}

/**
 * The index of the file that the others are read and tuned like. As in `check`, a candidate's settings lead, and first of all
 * a goal. The base leads only if no candidate has any.
 */
function leadingFile([, ...settings]: readonly Settings[]): number {
  const withGoal = settings.findIndex(({ options }) => hasGoal(options));
  const withAny = settings.findIndex(({ readOptions, options, thresholdFrom }) =>
    hasAnyOption({ ...readOptions, ...options, thresholdFrom, corrections: undefined }),
  );
  return 1 + (withGoal >= 0 ? withGoal : withAny);
}

/** Compares each other run with the first, and ranks them all. `result` has a model for each run. */
async function compareRuns(
  runs: readonly Counterpart[],
  result: Omit<CompareResult, 'comparisons' | 'leaderboard' | 'rankedBy' | 'ranking'>,
  { findSlices }: CommandRequest,
): Promise<CompareResult> {
  const { task, models } = result;
  const comparisons: Comparison[] = [];
  for (const { side, options } of runs.slice(1)) {
    const paired = await PairedComparison.of(runs[0].side, side);
    const comparison = await paired.compare([runs[0].options, options]);
    const base = { paired, options: runs[0].options };
    const findings = findSlices && paired.alignment.isEnough && (await findWeakSlices({ ...side, options, base }));
    comparisons.push(findings ? { ...comparison, ...searchedOf(findings) } : comparison);
  }
  const { metric, standings, ...ranking } = await leaderboardOf(
    runs.map((run, index) => ({
      ...run,
      summary: summarise(task, models[index]),
      againstFirst: comparisons[index - 1],
    })),
  );
  const { area, modelColumns } = SUMMARY_METRICS[task];
  const fields = ['threshold', area, ...modelColumns].map((key) => pathOf(key).split('.')[0]);
  const leaderboard = standings.map(({ index, model, ...standing }) => ({
    model,
    ...Object.fromEntries(fields.map((field) => [field, valueAt(models[index], field)])),
    ...standing,
  }));
  const problems = [...result.problems, ...comparisons.flatMap(pairingProblems)];
  return { ...result, leaderboard, rankedBy: pathOf(metric), ranking, comparisons, problems };
}
