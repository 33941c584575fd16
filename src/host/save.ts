import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import type { PinRequest } from '../shared/messages';
import type { EvaluateOptions } from '../shared/options';
import type { TrackedFiles } from './tracked-files';

/**
 * Moves the user's read options for a file into `cutoff.json`, where they apply to everyone. Pinning a threshold or a
 * goal saves the read options too, because it would be meaningless if the file were read differently.
 */
export async function saveForTeam(file: LiveFile, files: TrackedFiles, pin?: PinRequest): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path))?.uri.fsPath ?? dirname(file.path);
  const { readOptions } = file.state.preferences;
  await file.call('save', { file: file.path, folder, readOptions, options: pin ? pinned(pin, file) : {} });

  const { options, ...rest } = file.state.preferences;
  const thresholds = options.thresholds?.filter(([name]) => pin && 'name' in pin && name !== pin.name);
  const left = pin ? { ...options, thresholds, goal: undefined, confidence: undefined } : options;
  files.prefer(file, { ...rest, readOptions: {}, options: left });
  file.refresh();
}

/** A file with one model gets a plain number, which still holds if the column is renamed. */
function pinned(pin: PinRequest, file: LiveFile): EvaluateOptions {
  if ('goal' in pin) return { goal: pin.goal, confidence: pin.confidence };
  const result = file.state.view?.result;
  const isAlone = result?.models.filter(({ threshold }) => typeof threshold === 'number').length === 1;
  return isAlone ? { threshold: pin.value } : { thresholds: [[pin.name, pin.value]] };
}
