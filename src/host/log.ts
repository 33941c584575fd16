import * as vscode from 'vscode';
import type { Status } from '../shared/state';
import { plural } from '../shared/text';
import type { TrackedFiles } from './tracked-files';

/** Logs the outcome of each read to the output channel, including why a file was ignored. It changes no state. */
export function logReadings(files: TrackedFiles): vscode.Disposable {
  let channel: vscode.LogOutputChannel | undefined;
  const last = new Map<string, { is: Status['is']; since: number }>();
  const subscription = files.onChange((path) => {
    const state = files.find(path)?.state;
    const before = last.get(path);
    if (!state) last.delete(path);
    if (!state || state.status.is === before?.is) return;
    const { status, view } = state;
    last.set(path, { is: status.is, since: Date.now() });
    if (status.is === 'reading') return;
    channel ??= vscode.window.createOutputChannel('Cutoff', { log: true });
    if (status.is === 'failed') channel.warn(`${path}: ${status.problem.code}: ${status.problem.message}`);
    else if (view)
      channel.info(
        `${path}: ${plural(view.result.rows, 'row')} of ${view.result.reading.format} in ${Date.now() - (before?.since ?? Date.now())} ms`,
      );
  });
  return new vscode.Disposable(() => {
    subscription.dispose();
    channel?.dispose();
  });
}
