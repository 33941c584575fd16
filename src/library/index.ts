// The package's programming interface. It is public: add to it, never change it.

import type { CheckResult, CompareResult, ErrorsResult, SavedPolicy } from '../engine/api';
import * as engine from '../engine/api';
import type { CommandName, OptionValues } from '../shared/options';
import { parseOptions, type OUTPUT_OPTIONS } from '../shared/parse-options';
import { problemOf, type Problem } from '../shared/problem';
import type { Result } from '../shared/result';

export type { CheckResult, CompareResult, ErrorsResult, SavedPolicy } from '../engine/api';
export type { Problem } from '../shared/problem';
export type { Result } from '../shared/result';

type Scalar = string | number | boolean;
type OneOrMany<T> = T | readonly T[];

/** The command line's flags, spelled as in `cutoff.json`. Any that is absent comes from that file, or is inferred. */
export type Options = Omit<OptionValues, keyof SpelledAsInConfig | (typeof OUTPUT_OPTIONS)[number]> & SpelledAsInConfig;

interface SpelledAsInConfig {
  readonly truth?: OneOrMany<string>;
  readonly score?: OneOrMany<string>;
  readonly predicted?: OneOrMany<string>;
  readonly slice?: OneOrMany<string>;
  readonly top?: OneOrMany<number>;
  readonly positive?: Scalar;
  readonly where?: Readonly<
    Record<string, OneOrMany<Scalar> | Partial<Record<'is' | 'not' | '~' | '<' | '<=' | '>' | '>=', OneOrMany<Scalar>>>>
  >;
  readonly goals?: Readonly<Record<string, string>>;
  readonly segmentThresholds?: Readonly<Record<string, number>>;
  readonly each?: OneOrMany<string>;
  readonly maxDrop?: Readonly<Record<string, number>>;
  readonly min?: Readonly<Record<string, number>>;
  readonly max?: Readonly<Record<string, number>>;
}

/** What every function rejects with. `code` is one of the command line's problem codes. */
export class CutoffError extends Error {
  readonly code: Problem['code'];
  /** Where the file can be read in several ways, those ways. */
  readonly readings: Problem['readings'];

  constructor(readonly problem: Problem) {
    super(problem.message);
    this.code = problem.code;
    this.readings = problem.readings;
  }
}

/** The metrics of each model in a file. Warnings are in the result's `problems`. */
export function evaluate(path: string, options: Options = {}): Promise<Result> {
  return run('evaluate', [path], options, async (request) => (await engine.evaluate(path, request)).result);
}

/** The first model against each other one: the models of one file, or one model from each of several. */
export function compare(paths: OneOrMany<string>, options: Options = {}): Promise<CompareResult> {
  const all = [paths].flat();
  return run('compare', all, options, (request, values) =>
    engine.compare(all, { ...request, base: engine.baseOf(values) }),
  );
}

/** Runs the gate. A check that fails makes `passed` false, and does not reject. */
export function check(paths: OneOrMany<string>, options: Options = {}): Promise<CheckResult> {
  const all = [paths].flat();
  return run('check', all, options, (request, values) => engine.check(all, { ...values, ...request }));
}

/** The rows that a model gets wrong, the most confident first. */
export function errors(path: string, options: Options = {}): Promise<ErrorsResult> {
  return run('errors', [path], options, (request, values) =>
    engine.errors(path, { ...values, ...request, base: engine.baseOf(values) }),
  );
}

/** The thresholds of one binary model, for a service to apply. */
export function policy(path: string, options: Options = {}): Promise<SavedPolicy> {
  return run('policy', [path], options, async (request) => (await engine.policy(path, request)).policy);
}

async function run<T>(
  command: CommandName,
  paths: readonly string[],
  options: Options,
  work: (request: engine.CommandRequest, values: OptionValues) => Promise<T>,
): Promise<T> {
  try {
    const values = parseOptions(command, options);
    return await work(engine.requestOf(command, paths, values), values);
  } catch (error) {
    throw new CutoffError(problemOf(error));
  }
}
