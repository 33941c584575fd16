import { basename } from 'node:path';
import * as vscode from 'vscode';
import { badOption } from '../shared/problem';

/** How long to wait for a save that the editor had already started. */
const RUNNING_SAVE_MS = 5000;

/**
 * Saves a document's changes, and throws if they do not reach the disk. While formatters are running for an earlier
 * save, such as Auto Save, the editor ignores `save`. This then waits for that earlier save.
 */
export async function saveDocument(document: vscode.TextDocument): Promise<void> {
  await document.save();
  if (document.isDirty) await nextSaveOf(document);
  if (document.isDirty) throw badOption(`${basename(document.fileName)} could not be saved. Save it, and try again.`);
}

function nextSaveOf(document: vscode.TextDocument): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    };
    const timer = setTimeout(finish, RUNNING_SAVE_MS);
    const listener = vscode.workspace.onDidSaveTextDocument((saved) => saved === document && finish());
  });
}
