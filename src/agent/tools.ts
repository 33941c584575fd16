import { basename } from 'node:path';
import * as v from 'valibot';
import type { Input } from '../live/calls';
import type { WorkerClient } from '../live/client';
import type { PreviousSave } from '../live/comparison-tracker';
import type { LiveFile } from '../live/live-file';
import { PREVIOUS_SAVE, type BaseSource, type NamedBase } from '../shared/compared-files';
import { parseFilter, type Filter } from '../shared/filter';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import { parseOptions } from '../shared/parse-options';
import { badOption, InputError, problemOf } from '../shared/problem';
import { parseThreshold, quote, quoteList } from '../shared/text';
import { withRules } from '../shared/threshold-rules';
import type { ToolName } from './names';
import { comparisonText, errorsText, evaluationText, failureText, MAX_TOOL_ROWS } from './text';

// The tools of the editor's agent and of the MCP server. `package.json` describes them to the model.

/** What the tools need of the program that serves them. */
export interface ToolHost {
  /** Makes a path absolute. It throws if the agent may not read there. */
  allowedPath(given: string): Promise<string>;
  /** Follows a file from now on, with the choices that the user has made for it. */
  ask(path: string): LiveFile;
  previousSave(file: LiveFile): Promise<PreviousSave | undefined>;
  markComplete(file: LiveFile): void;
  inSharedWorker<T>(work: (client: WorkerClient) => Promise<T>): Promise<T>;
  readonly mayRunGit: boolean;
}

const inputSchema = v.object({
  file: v.string(),
  model: v.optional(v.string()),
  threshold: v.optional(v.number()),
  goal: v.optional(v.string()),
  review: v.optional(v.union([v.number(), v.string()])),
  thresholdBy: v.optional(v.string()),
  where: v.optional(v.union([v.string(), v.array(v.string())]), []),
  slice: v.optional(v.string()),
  findSlices: v.optional(v.boolean()),
  corrections: v.optional(v.string()),
  cell: v.optional(v.string()),
  search: v.optional(v.string()),
  limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 10),
  against: v.optional(v.string()),
  isComplete: v.optional(v.boolean()),
});

type ToolInput = v.InferOutput<typeof inputSchema>;

/** A failure is an answer too, so that the agent can act on it. */
export function answerTool(
  host: ToolHost,
  name: ToolName,
  given: unknown,
): Promise<{ text: string; isError: boolean }> {
  return answer(host, name, given).then(
    (text) => ({ text, isError: false }),
    (error: unknown) => ({ text: failureText(problemOf(error)), isError: true }),
  );
}

async function answer(host: ToolHost, name: ToolName, given: unknown): Promise<string> {
  const parsed = v.safeParse(inputSchema, given);
  if (!parsed.success) throw badOption(`The input is not valid (${parsed.issues[0].message}).`);
  const { cell, search, limit, against, isComplete } = parsed.output;
  const file = host.ask(await host.allowedPath(parsed.output.file));
  if (isComplete) await host.previousSave(file).then(() => host.markComplete(file));
  // This reads the file as it is now, and makes the version a save that a later call can be compared with.
  const previous = await host.previousSave(file);
  const { readOptions, pooled = [] } = file.state.preferences;
  const chosen = [readOptions.labels, readOptions.corrections, readOptions.tuneOn, readOptions.classNames, ...pooled];
  for (const input of file.dependencies)
    if (basename(input) !== 'cutoff.json' && !chosen.includes(input)) await host.allowedPath(input);

  // An empty path switches the pinned corrections off.
  const corrections = parsed.output.corrections && (await host.allowedPath(parsed.output.corrections));
  const request = requestFor(file, { ...parsed.output, corrections });
  const call = <M extends 'evaluate' | 'errors' | 'compare'>(method: M, input: Input<M>) =>
    host.inSharedWorker((client) => client.call(method, input));
  switch (name) {
    case 'cutoff_evaluate':
      return evaluationText(await call('evaluate', request), request.model, file.state.incomplete);
    case 'cutoff_errors': {
      const base = against === undefined ? undefined : await baseNamed(host, against, previous?.source);
      const errors = await call('errors', { ...request, cell, search, base, limit: Math.min(limit, MAX_TOOL_ROWS) });
      if (base?.source.kind === 'save') await previous?.refuseIfRewritten();
      return errorsText(errors, file.state.incomplete);
    }
    case 'cutoff_compare': {
      const base = await baseNamed(host, against ?? PREVIOUS_SAVE, previous?.source);
      const comparison = await call('compare', { ...request, base });
      if (base.source.kind === 'save') await previous?.refuseIfRewritten();
      return comparisonText(comparison, file.state.incomplete);
    }
  }
}

/** The user's choices for the file, with the agent's on top. The agent's last only for this call. */
function requestFor(file: LiveFile, input: ToolInput) {
  const { model, threshold, goal, thresholdBy, where, slice, findSlices, corrections } = input;
  const review = typeof input.review === 'string' ? (parseThreshold(input.review) ?? input.review) : input.review;
  const { preferences, view } = file.state;
  const names = view?.result.models.map(({ name }) => name);
  if (model !== undefined && names && !names.includes(model))
    throw badOption(`There is no model ${quote(model)}; the file has ${quoteList(names)}.`);
  if (threshold !== undefined && goal !== undefined)
    throw badOption('A goal finds the threshold, so give only one of them.');
  const given = parseOptions('evaluate', { threshold, goal, review, thresholdBy, slice });
  const ruled = (threshold ?? goal) === undefined ? preferences.options : withRules(preferences.options, given);
  // The user's thresholds for the values of one column say nothing about those of another.
  const hasOwnSegments = thresholdBy === undefined || thresholdBy === (ruled.thresholdBy ?? view?.pinned.thresholdBy);
  const options = override<EvaluateOptions>(hasOwnSegments ? ruled : { ...ruled, segmentThresholds: undefined }, {
    review: given.review,
    thresholdBy,
  });

  // A filter is added to those in force, because one of them may be what leaves out the training rows.
  const filters = [where].flat().map(filterOf);
  const inForce = view?.result.reading.where?.filter((old) => !filters.some(({ column }) => column === old.column));
  return {
    ...file.request(),
    readOptions: {
      ...preferences.readOptions,
      ...(filters.length > 0 && { where: [...(inForce ?? []), ...filters] }),
      ...(corrections !== undefined && { corrections }),
    },
    options: { ...options, slice: given.slice, focus: undefined, narrow: undefined },
    model: model ?? preferences.model,
    findSlices,
  };
}

function filterOf(text: string): Filter {
  const filter = parseFilter(text);
  if (!filter)
    throw badOption(`${quote(text)} is not a filter; write one like lang=de, lang!=de, age>=65 or text~refund.`);
  return filter;
}

async function baseNamed(host: ToolHost, name: string, previous: BaseSource | undefined): Promise<NamedBase> {
  if (name === PREVIOUS_SAVE) {
    if (!previous)
      throw new InputError('no-base', 'The file has no previous save yet; evaluate it, rewrite it, and compare again.');
    return { key: name, name: 'previous save', source: previous };
  }
  if (!name.startsWith('git:'))
    return { key: name, name, source: { kind: 'file', path: await host.allowedPath(name) } };
  if (!host.mayRunGit) throw new InputError('no-base', 'Git is run only in a trusted workspace.');
  return { key: name, name, source: { kind: 'git', ref: name.slice('git:'.length) } };
}
