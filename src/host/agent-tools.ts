import * as vscode from 'vscode';
import type { ToolName } from '../agent/names';
import { resolveIn } from '../agent/paths';
import { answerTool, type ToolHost } from '../agent/tools';
import { isUnder } from '../read/files/readable';
import { realPathOf } from '../read/files/real-path';
import { InputError } from '../shared/problem';
import { quote } from '../shared/text';
import type { TrackedFiles } from './tracked-files';

/** Answers a call of the editor's agent. */
export async function runTool(
  files: TrackedFiles,
  name: ToolName,
  given: unknown,
): Promise<vscode.LanguageModelToolResult> {
  const host: ToolHost = {
    allowedPath,
    ask: (path) => files.ask(path),
    previousSave: (file) => files.previousSave(file),
    markComplete: (file) => files.markComplete(file),
    inSharedWorker: (work) => files.inSharedWorker(work),
    mayRunGit: vscode.workspace.isTrusted,
  };
  const { text } = await answerTool(host, name, given);
  return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
}

/** The real paths outside the workspace that the user has let the agent read, until the window closes. */
const confirmed = new Set<string>();

/** Resolves a path against the workspace. It asks the user if the file, after any links, lies outside. */
async function allowedPath(given: string): Promise<string> {
  const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const path = vscode.Uri.file(resolveIn(folders, given)).fsPath;
  const real = realPathOf(path);
  if (confirmed.has(real) || isUnder(path, folders)) return path;
  const question = vscode.window.showWarningMessage(
    'Let the agent read a file outside the workspace?',
    { modal: true, detail: real },
    'Allow',
  );
  if (!(await question.then(Boolean, () => false)))
    throw new InputError(
      'unreadable',
      `${quote(given)} is outside the workspace, and the user has not allowed reading it.`,
    );
  confirmed.add(real);
  return path;
}
