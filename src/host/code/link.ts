// Links a file's threshold to a number in the code, and writes that number.
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../../live/live-file';
import {
  codeNumberText,
  LINK_KEYS,
  LINKED_NAMES,
  linkedLine,
  type CodeConstant,
  type CodeLink,
  type LinkedNumbers,
  type LinkKey,
} from '../../shared/code-link';
import { thresholdsIn } from '../../shared/pin';
import { badOption } from '../../shared/problem';
import { reviewRule } from '../../shared/threshold-rules';
import { FOREIGN_GLOB } from '../data-files';
import { withoutIcons } from '../escape';
import { revealLine } from '../reveal';
import { brokenLinkOf, saveForTeam } from '../save';
import { saveDocument } from '../save-document';
import type { TrackedFiles } from '../tracked-files';

const CODE_FILES = '**/{*.py,*.r,*.R,*.js,*.mjs,*.cjs,*.ts,*.yaml,*.yml,*.toml,*.json,*.env,.env,.env.*}';
const LIKELY_NAME = /thresh|cut_?off|(^|[._])thr($|_)|min_?(score|conf|prob)|review|band/i;
const MAX_FILES = 3000;
const MAX_BYTES = 200_000;

/** Offers the workspace's numbers that are named like a threshold. */
export async function linkFromPanel(
  file: LiveFile,
  files: TrackedFiles,
  panelColumn: vscode.ViewColumn | undefined,
  key: LinkKey = 'thresholdFrom',
): Promise<void> {
  const items = likelyConstants(files).then((constants) =>
    constants.map((constant) => ({
      label: withoutIcons(`${constant.name} = ${constant.value}`),
      description: withoutIcons(`${vscode.workspace.asRelativePath(constant.path)}:${constant.line}`),
      constant,
    })),
  );
  const placeHolder = 'If yours is not here, right-click its line and choose "Link threshold to predictions"';
  const picked = await vscode.window.showQuickPick(items, {
    title: `The number in the code that is this ${LINKED_NAMES[key]}`,
    placeHolder,
  });
  if (!picked) return;
  await link(file, files, picked.constant, key);
  await revealLine(picked.constant.path, picked.constant.line, panelColumn);
}

/** Links the number on the line of the cursor. It asks for the prediction file if there are several. */
export async function linkAtCursor(files: TrackedFiles): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const { document, selection } = editor;
  const constants = await files.inSharedWorker((client) =>
    client.call('constants', { path: document.uri.fsPath, text: document.getText() }),
  );
  const constant = constants.find(({ line }) => line === selection.active.line + 1);
  if (!constant)
    throw badOption('This line does not give a name a plain number, or the name is assigned again elsewhere.');
  const evaluated = files
    .all()
    .filter((file) => brokenLinkOf(file) ?? (file.state.view && thresholdsIn(file.state.view.result).length > 0));
  const items = evaluated
    .sort((a, b) => Number(b === files.latest()) - Number(a === files.latest()))
    .map((file) => ({ label: withoutIcons(vscode.workspace.asRelativePath(file.path)), file }));
  if (items.length === 0) throw badOption('Evaluate a prediction file with scores first, and then link its threshold.');
  const picked =
    items.length === 1
      ? items[0]
      : await vscode.window.showQuickPick(items, { title: 'The predictions that this threshold is for' });
  const key = picked && (await endToLink(picked.file));
  if (!key) return;
  // The engine reads the number from disk.
  await saveDocument(document);
  await link(picked.file, files, constant, key);
}

/** It asks only where the file has a review band. */
async function endToLink(file: LiveFile): Promise<LinkKey | undefined> {
  const { view, preferences } = file.state;
  const broken = brokenLinkOf(file);
  if (broken || !view || !reviewRule(preferences.options, view.pinned)) return broken ?? 'thresholdFrom';
  const items = LINK_KEYS.map((key) => ({ label: `The ${LINKED_NAMES[key]}`, key }));
  return (await vscode.window.showQuickPick(items, { title: 'What this number is' }))?.key;
}

function link(file: LiveFile, files: TrackedFiles, { path, name }: CodeLink, key: LinkKey): Promise<void> {
  return saveForTeam(files.ask(file.path), files, { type: 'link', link: { path, name }, key });
}

async function likelyConstants(files: TrackedFiles): Promise<CodeConstant[]> {
  const found: CodeConstant[] = [];
  for (const { fsPath: path } of await vscode.workspace.findFiles(CODE_FILES, FOREIGN_GLOB, MAX_FILES)) {
    const { size = Infinity } = (await stat(path).catch(() => undefined)) ?? {};
    const text =
      size > MAX_BYTES || basename(path) === 'cutoff.json' ? '' : await readFile(path, 'utf8').catch(() => '');
    if (!/thr|cut_?off|min_?(score|conf|prob)|review|band/i.test(text)) continue;
    const constants = await files.inSharedWorker((client) => client.call('constants', { path, text })).catch(() => []);
    found.push(...constants.filter(({ name }) => LIKELY_NAME.test(name)));
  }
  const isShare = ({ value }: CodeConstant) => Number(value > 0 && value < 1);
  return found.sort((a, b) => isShare(b) - isShare(a));
}

/** What a text of the linked file means for these predictions. */
export function numbersFor(file: LiveFile, text: string, key: LinkKey): Promise<LinkedNumbers | undefined> {
  const end = { key, model: file.state.preferences.model };
  return file.call('linkedNumbers', { ...file.request(), text, end, key: `${file.reads} ${file.path}` });
}

/** Writes the slider's or the goal's threshold into the code, as an edit that can be undone. */
export async function writeThreshold(
  file: LiveFile,
  panelColumn: vscode.ViewColumn | undefined,
  key: LinkKey = 'thresholdFrom',
): Promise<void> {
  const path = linkedLine(file.state.view?.pinned ?? {}, key)?.path;
  if (path === undefined) return;
  const document = await vscode.workspace.openTextDocument(path);
  const { version, isDirty } = document;
  const { constant, other } = (await numbersFor(file, document.getText(), key)) ?? {};
  if (!constant || !other || document.version !== version) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(constant, document), codeNumberText(other.value));
  if (panelColumn !== undefined) await revealLine(path, constant.line, panelColumn);
  // Saving would also save the user's other edits, which are theirs to save.
  if ((await vscode.workspace.applyEdit(edit)) && !isDirty) await saveDocument(document);
}

export function rangeOf({ start, end }: CodeConstant, document: vscode.TextDocument): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}
