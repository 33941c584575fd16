import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import type { CorrectionChange } from '../shared/corrections';
import { InputError, problemOf, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import { withoutLinks } from './escape';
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

/** For decisions that are still unsaved when their panel closes. It asks until they are saved or the user dismisses it. */
export async function offerToSaveAgain(
  file: LiveFile,
  changes: readonly CorrectionChange[],
  problem: Problem,
): Promise<void> {
  const rows = plural(new Set(changes.map(({ key }) => key)).size, 'row');
  const message = withoutLinks(`Your review of ${rows} is not saved. ${problem.message}`);
  if (!(await vscode.window.showErrorMessage(message, 'Try again'))) return;
  await saveCorrections(file, changes).catch((error: unknown) => offerToSaveAgain(file, changes, problemOf(error)));
}
