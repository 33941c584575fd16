import { basename } from 'node:path';
import { spreadOf } from '../../shared/across-slices';
import { pathOf } from '../../shared/metrics';
import { flagOf, type EvaluateOptions } from '../../shared/options';
import { inFile, InputError, problem, problemOf } from '../../shared/problem';
import type { Result, Slice, Sliced } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';
import type { TaskKind } from '../../shared/task-kinds';
import type { SliceList } from '../../shared/view';
import { searchedOf, type Searched } from '../../shared/weak-slices';
import type { Description } from '../../tasks/task';
import type { EvaluatedFile } from '../evaluated-file';
import { FileSession } from '../file-session';
import { loadedFile } from '../load';
import { loadOrAsk } from '../question';
import { reportHtml } from '../report';
import type { CommandRequest } from '../request';
import { findWeakSlices } from '../slices/weak/findings';
import { unusedOptions } from '../unused-options';

export interface EvaluateOutput {
  readonly result: Result;
  /** The same result in tables and sentences. */
  describe(): Description;
  /** By model, the slices of each column that was asked for. */
  readonly sliceLists: SliceLists;
  /** The same result as a report, with this many rows of each cell of the matrix. */
  page(rows: number): Promise<string>;
}

export async function evaluate(path: string, request: CommandRequest): Promise<EvaluateOutput> {
  const file = await loadForCommand(path, request);
  const sliceLists = await sliceListsOf(file, request.options);
  const result = await commandResult(file, request, sliceLists);
  return {
    result: request.findSlices ? await withWeakSlices(result, file, request.options) : result,
    sliceLists,
    describe: () => file.evaluation.describe(file.resolve(request.options)),
    page: (rows) =>
      reportHtml(new FileSession(file), {
        name: basename(path),
        preferences: { readOptions: request.readOptions, options: request.options },
        rows,
        sliceColumns: file.resolve(request.options).slice,
        hasFindings: request.findSlices,
      }),
  };
}

export async function loadForCommand(path: string, request: CommandRequest): Promise<EvaluatedFile> {
  return loadedFile(await loadOrAsk({ ...request, path }, { progress: (share) => request.progress?.(path, share) }));
}

/** A file's result, with the slices that were asked for and a warning for each option that did nothing. */
export async function commandResult(file: EvaluatedFile, request: CommandRequest, known?: SliceLists): Promise<Result> {
  const { options } = request;
  const result = file.result(options);
  const lists = known ?? (await sliceListsOf(file, options));
  const problems = [...result.problems, ...unusedOptions(file, request)];
  if (
    (options.period ?? options.dateOrder) &&
    !lists[0].some(({ time }) => time) &&
    (options.period ?? !file.source.ruleColumns.calendar)
  )
    problems.push(
      problem(
        'unused-option',
        `${flagOf(options.period ? 'period' : 'dateOrder')} has no effect, because no column of dates is sliced; add --slice.`,
      ),
    );
  return lists[0].length === 0 ? { ...result, problems } : withSlices({ ...result, problems }, lists);
}

async function withWeakSlices<R extends Result>(result: R, file: EvaluatedFile, options: EvaluateOptions): Promise<R> {
  const searched: Searched[] = [];
  for (const model of result.models.keys()) searched.push(searchedOf(await findWeakSlices({ file, model, options })));
  return { ...result, models: result.models.map((model, index) => ({ ...model, ...searched[index] })) };
}

type SliceLists = readonly (readonly SliceList[])[];

async function sliceListsOf(file: EvaluatedFile, options: EvaluateOptions): Promise<SliceLists> {
  const lists = file.predictions.models.map((): SliceList[] => []);
  for (const column of file.resolve(options).slice ?? [])
    for (const [model, modelLists] of lists.entries()) modelLists.push(await file.slices(column, model, options));
  return lists;
}

function withSlices<R extends Result>(result: R, lists: SliceLists): R {
  const slicedOf = (modelLists: readonly SliceList[]): Sliced => {
    const drifts = modelLists.flatMap(({ slices, time }) => (time ? [[slices[0].column, time.drift] as const] : []));
    return {
      slices: modelLists.flatMap(({ slices }) => slices),
      acrossSlices: Object.fromEntries(
        modelLists.map(({ slices }) => [slices[0].column, spreadsOf(slices, result.task)]),
      ),
      drift: drifts.length > 0 ? Object.fromEntries(drifts) : undefined,
    };
  };
  return { ...result, models: result.models.map((model, index) => ({ ...model, ...slicedOf(lists[index]) })) };
}

function spreadsOf(slices: readonly Slice[], task: TaskKind): object {
  const entries = SUMMARY_METRICS[task].acrossSlices.map((key): [string, object] => {
    const [outer, ...inner] = pathOf(key).split('.');
    return [outer, inner.length > 0 ? { [inner[0]]: spreadOf(slices, key) } : spreadOf(slices, key)];
  });
  return Object.fromEntries(entries);
}

/** Makes an error say which of several files it is about. */
export function aboutFile<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw InputError.of(inFile(name, problemOf(error)));
  });
}
