import { basename, dirname, sep } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import type { CodeLink } from '../shared/code-link';
import type { PinRequest } from '../shared/messages';
import { saveDocument } from './save-document';
import type { TrackedFiles } from './tracked-files';

/** Writes the user's choices for a file to `cutoff.json`, where they apply to everyone. */
export async function saveForTeam(
  file: LiveFile,
  files: TrackedFiles,
  { pin, link }: { pin?: PinRequest; link?: CodeLink | null } = {},
): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path))?.uri.fsPath ?? dirname(file.path);
  if (!(await saveUnsavedConfig(file.path))) return;
  await file.whenRead();
  const { preferences } = file.state;
  const options = await file.call('save', { file: file.request(), folder, preferences, pin, link });
  // Anything that the user changed in the meantime stays.
  const now = file.state.preferences;
  const readOptions =
    pin?.type === 'unpin' || link === null || now.readOptions !== preferences.readOptions ? now.readOptions : {};
  const kept = { ...now, readOptions, options: now.options === preferences.options ? options : now.options };
  files.prefer(file, kept, 'and read again');
}

/** Writing under an editor's unsaved changes would make them conflict. Returns whether it is safe to go on. */
async function saveUnsavedConfig(path: string): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, uri: { fsPath } }) =>
      isDirty && basename(fsPath) === 'cutoff.json' && path.startsWith(dirname(fsPath) + sep),
  );
  if (!unsaved) return true;
  const answer = await vscode.window.showWarningMessage(
    'cutoff.json has unsaved changes, which must be saved first.',
    'Save and continue',
  );
  if (answer === undefined) return false;
  await saveDocument(unsaved);
  return true;
}
