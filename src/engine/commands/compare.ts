import { pairingProblems, type Comparison } from '../../shared/comparison';
import type { Standing } from '../../shared/leaderboard';
import { valueAt, type MetricKey } from '../../shared/metrics';
import { badOption, inFile } from '../../shared/problem';
import type { ModelResult, Result } from '../../shared/result';
import { summarise, SUMMARY_METRICS } from '../../shared/summary';
import { quote } from '../../shared/text';
import { leaderboardOf, type Run } from '../compare/leaderboard';
import { loadBase } from '../compare/load-base';
import { counterpartIn, modelOf, PairedComparison, type ComparedModel } from '../compare/paired-comparison';
import type { EvaluatedFile } from '../evaluated-file';
import { FileSession } from '../file-session';
import type { CommandRequest } from '../request';
import type { CommandBase } from './base';
import { aboutFile, commandResult, loadForCommand } from './evaluate';

/** The first file's result, with the compared models in place of its own. It is public: add fields, never change one. */
export type CompareResult = Omit<Result, 'models'> & {
  readonly models: readonly ModelResult[];
  readonly comparisons: readonly Comparison[];
  /** The best first, by the metric `rankedBy`. Each entry has the main metrics of its model. */
  readonly leaderboard: readonly Standing[];
  readonly rankedBy: MetricKey;
};

/** Compares each other model with the first: the models of one file, or one model from each of several. */
export async function compare(
  paths: readonly string[],
  request: CommandRequest & { base?: CommandBase },
): Promise<CompareResult> {
  const { base } = request;
  if (base && paths.length !== 1)
    throw badOption('--base-ref compares one file with its own earlier version; name one file.');
  if (base) return compareWithBase(paths[0], { ...request, base });
  if (paths.length === 0) throw badOption('Name a file with several models, or several files.');
  const { sides, result } =
    paths.length === 1 ? await modelsOfOneFile(paths[0], request) : await modelsOfFiles(paths, request);
  const comparisons: Comparison[] = [];
  for (const candidate of sides.slice(1)) {
    const paired = await PairedComparison.of(sides[0], candidate);
    comparisons.push(await paired.compare([request.options, request.options]));
  }
  const ranking = await rankingOf(
    sides.map((side, index) => ({ side, options: request.options, againstFirst: comparisons[index - 1] })),
    result,
  );
  return {
    ...result,
    ...ranking,
    comparisons,
    problems: [...result.problems, ...comparisons.flatMap(pairingProblems)],
  };
}

async function rankingOf(
  runs: readonly Omit<Run, 'summary'>[],
  { task, models }: Pick<CompareResult, 'task' | 'models'>,
): Promise<Pick<CompareResult, 'leaderboard' | 'rankedBy'>> {
  const summaries = models.map((model) => summarise(task, model));
  const { metric, standings } = await leaderboardOf(runs.map((run, index) => ({ ...run, summary: summaries[index] })));
  const fields = ['threshold', SUMMARY_METRICS[task].area, ...SUMMARY_METRICS[task].modelColumns].map(
    (key) => key.split('.')[0],
  );
  const leaderboard = standings.map(({ index, model, ...standing }) => ({
    model,
    ...Object.fromEntries(fields.map((field) => [field, valueAt(models[index], field)])),
    ...standing,
  }));
  return { leaderboard, rankedBy: metric };
}

interface ModelsToCompare {
  readonly sides: readonly ComparedModel[];
  readonly result: Omit<CompareResult, 'comparisons' | 'leaderboard' | 'rankedBy'>;
}

async function modelsOfOneFile(path: string, request: CommandRequest): Promise<ModelsToCompare> {
  const file = await loadForCommand(path, request);
  const result = await commandResult(file, request);
  if (result.models.length < 2)
    throw badOption(`${quote(path)} has only one model; name a second file to compare it with.`);
  return { sides: result.models.map((_, model) => modelOf(file, model)), result };
}

async function modelsOfFiles(paths: readonly string[], request: CommandRequest): Promise<ModelsToCompare> {
  const first = await aboutFile(paths[0], loadForCommand(paths[0], request));
  const others: EvaluatedFile[] = [];
  for (const path of paths.slice(1))
    others.push(await aboutFile(path, loadBase(first, { kind: 'file', path }, request.memoryLimit)));
  // One goal applies to all files. A candidate's goal takes precedence over the base's, as it does in `check`.
  const withGoal =
    others.find(({ source }) => (source.settings.options.goal ?? source.settings.options.goals) !== undefined) ?? first;
  const sides = [first, ...others].map((file, index) =>
    counterpartIn(file.withGoalOf(withGoal), paths[index], first.predictions.models[first.modelIndex(undefined)].name),
  );
  const results = await Promise.all(sides.map(({ file }) => commandResult(file, request)));
  const models = sides.map(({ name, model }, index) => ({ ...results[index].models[model], name }));
  const problems = results.flatMap((own, index) => own.problems.map((found) => inFile(paths[index], found)));
  return { sides, result: { ...results[0], model: undefined, models, problems } };
}

export interface BaseRequest extends CommandRequest {
  readonly base: CommandBase;
  /** The name of the file's model; the first if it is absent. */
  readonly model?: string;
}

/** Compares one model of a file with its counterpart in another file or an earlier version, which comes first. */
export async function compareWithBase(
  path: string,
  { base, model: name, ...request }: BaseRequest,
): Promise<CompareResult> {
  const file = await loadForCommand(path, request);
  const candidate = { ...modelOf(file, file.modelIndex(name)), name: path };
  const session = new FileSession(file);
  await session.compareWith([{ ...base, key: BASE_KEY }]);
  const { side, options } = await aboutFile(base.name, session.counterpart(candidate.model, BASE_KEY, request.options));
  const { comparison, problems } = await session.compare(candidate.model, { comparedFile: BASE_KEY }, request.options);
  const result = await commandResult(file, request);
  const models = [
    { ...side.file.result(options).models[side.model], name: base.name },
    { ...result.models[candidate.model], name: path },
  ];
  const comparisons = [{ ...comparison, candidate: path }];
  const ranking = await rankingOf(
    [
      { side, options },
      { side: candidate, options: request.options, againstFirst: comparison },
    ],
    { ...result, models },
  );
  return { ...result, model: undefined, models, ...ranking, comparisons, problems: [...result.problems, ...problems] };
}

const BASE_KEY = 'base';
