import type { Problem } from '../shared/problem';
import type { Preview } from '../shared/view';
import { REPORT, writeOutput } from './destination';
import { FileSession } from './file-session';
import { previewOf } from './preview';
import { loadOrAsk } from './question';
import { reportHtml, type ReportRequest } from './report';
import type { OpenRequest, Progress } from './request';

// The engine's public interface. The command line and the editor's worker import nothing else from the engine.

export { constantsIn } from '../config/code/constants';
export { saveCorrections, type CorrectRequest } from '../config/corrections/files';
export { expandPatterns } from '../config/glob';
export { labelFoldersFor } from '../read/formats/boxes/yolo-dataset';
export { baseOf } from './commands/base';
export { compare, compareWithBase, type BaseRequest, type CompareResult } from './commands/compare';
export { curves, type Curve } from './commands/curves';
export { errors, listErrors, type ErrorColumns, type ErrorsRequest, type ErrorsResult } from './commands/errors';
export { evaluate, type EvaluateOutput } from './commands/evaluate';
export { correctedLabels } from './commands/labels';
export { policy, policyToSave, writePolicy, type SavedPolicy } from './commands/policy';
export { report } from './commands/report';
export { saveCorrectedLabels } from './corrections/export';
export { CHART, refuseOverwriting, writeOutput } from './destination';
export type { FileSession } from './file-session';
export { folderKind, type FolderKind } from './folder-kind';
export { check, type CheckResult } from './gate/gate';
export { linkedNumbers, linksIn, type LinkedEnd } from './linked-numbers';
export { repairLink, saveChoices, type LeftChoices, type LinkAction, type SaveAction, type SaveChoices } from './pin';
export type { ReportRequest } from './report';
export { requestOf, type CommandRequest, type OpenRequest, type Progress } from './request';
export type { MediaFolders } from './rows/media';
export { runChoices } from './run-choices';

export type Opening = ({ readonly session: FileSession } | { readonly failure: Problem }) & {
  /** The other files to watch for this one. */
  readonly dependencies: readonly string[];
  /** The file's columns and first rows; `undefined` if it could not be opened. */
  preview(): Preview | undefined;
};

/** Opens a file for a panel. `previous` is the session on its last revision. Only cancelling throws. */
export async function open(request: OpenRequest, progress?: Progress, previous?: FileSession): Promise<Opening> {
  const attempt = await loadOrAsk(request, progress);
  const { tables, dependencies } = attempt;
  const preview = () => tables && previewOf(tables, 'file' in attempt ? attempt.file : undefined);
  if ('failure' in attempt) return { failure: attempt.failure, dependencies, preview };
  return { session: new FileSession(attempt.file, previous), dependencies, preview };
}

/** Writes a session as one HTML page that works offline. */
export async function writeReport(session: FileSession, request: ReportRequest, path: string): Promise<void> {
  await writeOutput(path, REPORT, await reportHtml(session, request));
}
