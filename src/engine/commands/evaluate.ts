import { inFile, InputError, problemOf } from '../../shared/problem';
import type { Result, Slice } from '../../shared/result';
import type { Description } from '../../tasks/task';
import type { EvaluatedFile } from '../evaluated-file';
import { loadedFile, loadFile } from '../load';
import type { CommandRequest } from '../request';
import { unusedOptions } from '../unused-options';

export interface EvaluateOutput {
  readonly result: Result;
  /** The same result in tables and sentences. */
  describe(): Description;
}

export async function evaluate(path: string, request: CommandRequest): Promise<EvaluateOutput> {
  const file = await loadForCommand(path, request);
  return {
    result: await commandResult(file, request),
    describe: () => file.evaluation.describe(file.resolve(request.options)),
  };
}

export async function loadForCommand(path: string, request: CommandRequest): Promise<EvaluatedFile> {
  return loadedFile(await loadFile({ ...request, path }, { progress: (share) => request.progress?.(path, share) }));
}

/** A file's result, with the slices that were asked for and a warning for each option that did nothing. */
export async function commandResult(file: EvaluatedFile, request: CommandRequest): Promise<Result> {
  const { options } = request;
  const result = file.result(options);
  const problems = [...result.problems, ...unusedOptions(file, request)];
  const columns = file.resolve(options).slice;
  if (!columns) return { ...result, problems };
  const slices = result.models.map((): Slice[] => []);
  for (const column of columns)
    for (const model of slices.keys()) slices[model] = slices[model].concat(await file.slices(column, model, options));
  return withSlices({ ...result, problems }, slices);
}

function withSlices<R extends Result>(result: R, slices: readonly Slice[][]): R {
  return { ...result, models: result.models.map((model, index) => ({ ...model, slices: slices[index] })) };
}

/** Makes an error say which of several files it is about. */
export function aboutFile<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw InputError.of(inFile(name, problemOf(error)));
  });
}
