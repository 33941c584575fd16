import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../engine/live-file';
import type { TrackedFiles } from './tracked-files';

/** Moves the user's own choices for a file into `cutoff.json`, from where they then apply to everyone. */
export async function saveChoices(file: LiveFile, files: TrackedFiles): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path))?.uri.fsPath ?? dirname(file.path);
  const { choices } = file.state.preferences;
  await file.call('save', { file: file.path, folder, choices, decision: {} });
  files.prefer(file, { ...file.state.preferences, choices: {} });
}
