import type { EvaluateOptions } from '../shared/options';
import type { Problem } from '../shared/problem';
import type { Preview } from '../shared/view';
import type { ReportCommandRequest, ReportOutput } from './commands/report';
import { REPORT, writeOutput } from './destination';
import { FileSession } from './file-session';
import type { CheckRequest, CheckResult } from './gate/gate';
import { loadFile } from './load';
import type { SaveChoices } from './pin';
import { previewOf } from './preview';
import type { ReportRequest } from './report';
import type { OpenRequest, Progress } from './request';

// The engine's public interface. The command line and the editor's worker import nothing else from the engine.

export { baseOf } from './commands/base';
export { compare, compareWithBase, type BaseRequest, type CompareResult } from './commands/compare';
export { errors, type ErrorsRequest, type ErrorsResult } from './commands/errors';
export type { MediaFolders } from './rows/media';
export { curves, type Curve } from './commands/curves';
export { evaluate, type EvaluateOutput } from './commands/evaluate';
export type { FileSession } from './file-session';
export { requestOf, type CommandRequest, type OpenRequest, type Progress } from './request';
export type { CheckResult } from './gate/gate';
export { CHART, refuseOverwriting, writeOutput } from './destination';
export type { ReportRequest } from './report';
export type { SaveChoices } from './pin';

export type Opening = ({ readonly session: FileSession } | { readonly failure: Problem }) & {
  /** The other files to watch for this one. */
  readonly dependencies: readonly string[];
  /** The file's columns and first rows; `undefined` if it could not be opened. */
  preview(): Preview | undefined;
};

/** Opens a file for a panel. `previous` is the session on its last revision. Only cancelling throws. */
export async function open(request: OpenRequest, progress?: Progress, previous?: FileSession): Promise<Opening> {
  const attempt = await loadFile(request, progress);
  const { tables, dependencies } = attempt;
  const preview = () => tables && previewOf(tables, 'file' in attempt ? attempt.file : undefined);
  if ('failure' in attempt) return { failure: attempt.failure, dependencies, preview };
  return { session: new FileSession(attempt.file, previous), dependencies, preview };
}

// Most runs need none of the functions below, so each is loaded when it is first called.

export async function check(paths: readonly string[], request: CheckRequest): Promise<CheckResult> {
  return (await import('./gate/gate')).check(paths, request);
}

export async function report(paths: readonly string[], request: ReportCommandRequest): Promise<ReportOutput> {
  return (await import('./commands/report')).report(paths, request);
}

/** Writes a session as one HTML page that works offline. */
export async function writeReport(session: FileSession, request: ReportRequest, path: string): Promise<void> {
  await writeOutput(path, REPORT, await (await import('./report')).reportHtml(session, request));
}

/** Writes a file's settings to `cutoff.json`, and returns what is left of the user's own evaluate options. */
export async function saveChoices(session: FileSession, request: SaveChoices): Promise<EvaluateOptions> {
  return (await import('./pin')).saveChoices(session.file, request);
}

/** Windows' shells do not expand a pattern such as `runs\*.csv`. One that names a file, or matches none, stays. */
export async function expandPatterns(paths: readonly string[]): Promise<string[]> {
  const expand = async (path: string) =>
    /[*?]/.test(path) ? (await import('../config/glob')).expandPattern(path) : [path];
  return (await Promise.all(paths.map(expand))).flat();
}

/** What the editor needs to tie a threshold to the code. */
export async function codeLinks() {
  return import('./linked-numbers');
}
