import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { SaveAction } from '../live/calls';
import type { LiveFile } from '../live/live-file';
import { isWithin } from '../read/files/real-path';
import type { LinkKey } from '../shared/code-link';
import { saveDocument } from './save-document';
import type { TrackedFiles } from './tracked-files';

/** Writes the user's choices for a file to `cutoff.json`, where they apply to everyone. */
export async function saveForTeam(file: LiveFile, files: TrackedFiles, action: SaveAction): Promise<void> {
  const folder = configFolderFor(file.path);
  if (!(await saveUnsavedConfig(file.path))) return;
  await file.whenRead();
  const { preferences } = file.state;
  const left =
    brokenLinkOf(file) && (action.type === 'link' || action.type === 'unlink')
      ? await file.call('repairLink', { path: file.path, folder, preferences, action })
      : await file.call('save', { file: file.request(), folder, preferences, action });
  // Anything that the user changed in the meantime stays.
  const now = file.state.preferences;
  const { readOptions } = now.readOptions === preferences.readOptions ? left : now;
  const { options } = now.options === preferences.options ? left : now;
  files.prefer(file, { ...now, readOptions, options }, 'and read again');
}

/** Where a `cutoff.json` is started for a file that has none. */
export function configFolderFor(path: string): string {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path))?.uri.fsPath ?? dirname(path);
}

export function unsavedConfigFor(path: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    ({ isDirty, uri: { fsPath } }) => isDirty && basename(fsPath) === 'cutoff.json' && isWithin(path, dirname(fsPath)),
  );
}

/** The link through which the file cannot be read, if that is why it failed. */
export function brokenLinkOf({ state: { status } }: LiveFile): LinkKey | undefined {
  return status.is === 'failed' && status.problem.fix?.kind === 'link' ? status.problem.fix.key : undefined;
}

/** Writing under an editor's unsaved changes would make them conflict. Returns whether it is safe to go on. */
async function saveUnsavedConfig(path: string): Promise<boolean> {
  const unsaved = unsavedConfigFor(path);
  if (!unsaved) return true;
  const answer = await vscode.window.showWarningMessage(
    'cutoff.json has unsaved changes, which must be saved first.',
    'Save and continue',
  );
  if (answer === undefined) return false;
  await saveDocument(unsaved);
  return true;
}
