import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../engine/live-file';
import type { Decision } from '../shared/choices';
import type { PinRequest } from '../shared/messages';
import type { TrackedFiles } from './tracked-files';

/**
 * Moves the user's own choices for a file into `cutoff.json`, from where they then apply to everyone.
 * A pinned threshold or goal takes the choices with it, as it would mean nothing under another reading.
 */
export async function saveForTeam(file: LiveFile, files: TrackedFiles, pin?: PinRequest): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path))?.uri.fsPath ?? dirname(file.path);
  const { choices } = file.state.preferences;
  await file.call('save', { file: file.path, folder, choices, decision: pin ? pinned(pin, file) : {} });

  const { decision, ...rest } = file.state.preferences;
  const thresholds = decision.thresholds?.filter(([name]) => pin && 'name' in pin && name !== pin.name);
  const left = pin ? { ...decision, thresholds, goal: undefined, confidence: undefined } : decision;
  files.prefer(file, { ...rest, choices: {}, decision: left });
  file.refresh();
}

/** A file with one model gets a plain number, which still holds if the column is renamed. */
function pinned(pin: PinRequest, file: LiveFile): Decision {
  if ('goal' in pin) return { goal: pin.goal, confidence: pin.confidence };
  const result = file.state.view?.result;
  const isAlone = result?.task === 'binary' && result.models.filter(({ threshold }) => threshold !== null).length === 1;
  return isAlone ? { threshold: pin.value } : { thresholds: [[pin.name, pin.value]] };
}
