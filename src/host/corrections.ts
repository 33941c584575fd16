import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import type { CorrectionChange } from '../shared/corrections';
import { InputError } from '../shared/problem';
import { quote } from '../shared/text';
import { configFolderFor, unsavedConfigFor } from './save';

/** Resolves once the changes are on disk. Saving an editor's unsaved text afterwards would undo them, so that comes first. */
export async function saveCorrections(file: LiveFile, changes: readonly CorrectionChange[]): Promise<void> {
  const path = file.state.view?.result.reading.corrections;
  const unsaved =
    path === undefined
      ? unsavedConfigFor(file.path)
      : vscode.workspace.textDocuments.find(
          ({ isDirty, uri }) => isDirty && uri.fsPath === vscode.Uri.file(path).fsPath,
        );
  if (unsaved)
    throw new InputError(
      'unwritable',
      `${quote(basename(unsaved.fileName))} has unsaved changes; save it, and try again.`,
    );
  await file.correct(changes, configFolderFor(file.path));
}
