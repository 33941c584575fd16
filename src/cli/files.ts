import { evaluate, type Attempt } from '../engine/evaluate';
import type { Evaluation } from '../engine/evaluation';
import { Refusal } from '../shared/problem';
import type { Result, Slice } from '../shared/result';
import type { Options } from './arguments';
import { inert } from './inert';
import { badOption } from './problems';
import { unusedOptions } from './unused-options';

// From the files that a call names to their results, for every command.

export function onlyFile({ files }: Options): string {
  if (files.length === 1) return files[0];
  throw badOption(
    `This command takes one prediction file, and ${files.length === 0 ? 'none was' : `${files.length} were`} named.`,
  );
}

/** Long work shows its progress, on a terminal only. */
export async function evaluateFile(path: string, { choices, decision, memoryLimit }: Options): Promise<Evaluation> {
  const started = performance.now();
  let shown = -1;
  const progress = (share: number) => {
    const percent = Math.floor(share * 100);
    if (!process.stderr.isTTY || percent === shown || performance.now() - started < 500) return;
    shown = percent;
    process.stderr.write(`\r\x1b[KReading ${inert(path)}: ${percent}%`);
  };
  const attempt = await evaluate({ path, choices, decision, memoryLimit }, { progress });
  if (shown >= 0) process.stderr.write('\r\x1b[K');
  return succeeded(attempt);
}

export function succeeded(attempt: Attempt): Evaluation {
  if ('failure' in attempt) throw Refusal.of(attempt.failure);
  return attempt.evaluation;
}

/** An evaluation's result, with the slices that were asked for. */
export async function resultOf(evaluation: Evaluation, options: Options): Promise<Result> {
  const { decision } = options;
  const result = evaluation.result(decision);
  const problems = [...result.problems, ...unusedOptions(result, options, evaluation.origin.pinned)];
  const columns = decision.slice ?? evaluation.origin.pinned.slice;
  const slices = result.models.map((): Slice[] => []);
  for (const column of columns ?? []) {
    for (const model of slices.keys())
      slices[model] = slices[model].concat(await evaluation.slices(column, model, decision));
  }
  const sliced = <T>(models: readonly T[]) =>
    models.map((model, index) => (columns ? { ...model, slices: slices[index] } : model));
  return result.task === 'binary'
    ? { ...result, models: sliced(result.models), problems }
    : { ...result, models: sliced(result.models), problems };
}
