import * as vscode from 'vscode';
import { LINK_KEYS } from '../shared/code-link';
import { withChoicesRestored } from '../shared/opened-run';
import { badOption, InputError } from '../shared/problem';
import { inNumberOrder } from '../shared/text';
import { activeFile } from './active-file';
import { browseForPredictions, predictionsAt, runsAt } from './choose-predictions';
import { linkAtCursor, writeThreshold } from './code/link';
import { compareWithRuns } from './compare-runs';
import { openExample, openWalkthrough } from './examples';
import { saveCorrectedLabels, savePolicy, saveReport } from './export';
import type { CommandId } from './ids';
import { chooseRuns } from './nearby-files';
import type { Panels } from './panels';
import type { PredictionsView } from './predictions-view';
import type { Runs } from './runs';
import type { TrackedFiles } from './tracked-files';

export function commandsOf(
  context: vscode.ExtensionContext,
  files: TrackedFiles,
  panels: Panels,
  predictions: PredictionsView,
): Record<CommandId, (target: unknown, selection: unknown) => Promise<void>> {
  const pathOf = async (target: unknown) => {
    const uri = target instanceof vscode.Uri ? target : activeFile();
    return (uri ? onDisk(uri) : panels.activePath()) ?? browseForPredictions();
  };

  const { kindOf } = files;

  const fileWithPanel = (what: string) => {
    const file = files.get(panels.activePath() ?? activeFile()?.fsPath) ?? files.latest();
    if (!file?.state.view?.plots) throw badOption(`${what} from an open panel; evaluate a prediction file first.`);
    return file;
  };

  const compare = async (path: string, runs: Runs, keepsEarlier: boolean) => {
    const file = files.ask(path);
    const preferences = withChoicesRestored(file.state.preferences);
    const commits = preferences.comparedFiles?.filter(({ kind }) => kind === 'git');
    files.prefer(file, keepsEarlier ? preferences : { ...preferences, comparedFiles: commits, sweep: undefined });
    await compareWithRuns(files, file, runs);
    panels.show(path);
  };

  return {
    async 'cutoff.evaluate'(target) {
      const clicked = await pathOf(target);
      if (clicked === undefined) return;
      const runs = await predictionsAt(clicked, kindOf);
      if (runs.paths.length > 1) await compare(runs.paths[0], runs, false);
      else if (runs.paths.length === 1) panels.show(runs.paths[0]);
    },

    /** Opens the right-clicked file in the panel, and compares it with the other selected files. */
    async 'cutoff.compare'(target, selection) {
      const runs = predictions.filesOf(target);
      const clicked = await pathOf(runs?.at(0) ?? target);
      if (clicked === undefined) return;
      const given = pathsIn(runs ?? selection).length > 1 ? pathsIn(runs ?? selection) : [clicked];
      const found = await Promise.all(given.map((path) => runsAt(path, kindOf)));
      const selected = found.flatMap(({ paths }) => paths);
      if (!selected.includes(clicked) && selected.length < 2)
        throw new InputError('no-predictions', 'There are not two prediction files here; select the files to compare.');
      const path = selected.includes(clicked) ? clicked : selected[0];
      const folder = found.length === 1 ? found[0].folder : undefined;
      const chosen = selected.length > 1 ? { paths: selected, folder } : await chooseRuns(path);
      if (chosen.paths.length > 0) await compare(path, chosen, selected.length === 1);
    },

    /** Reads the selected files as one. The result belongs to the first of them by name. */
    'cutoff.pool'(_target, selection) {
      const [path, ...pooled] = pathsIn(selection).sort(inNumberOrder);
      if (pooled.length === 0) return Promise.reject(badOption('Select the files to pool in the explorer.'));
      const file = files.ask(path);
      files.prefer(file, { ...withChoicesRestored(file.state.preferences), pooled });
      panels.show(path, 'Slices');
      return Promise.resolve();
    },

    async 'cutoff.exportReport'() {
      const file = fileWithPanel('A report is made');
      await saveReport(file, files.nameOf(file.path));
    },

    'cutoff.saveCorrectedLabels': async () => saveCorrectedLabels(fileWithPanel('The labels are saved')),

    async 'cutoff.savePolicy'() {
      const file = fileWithPanel('A policy is saved');
      await savePolicy(file, file.state.preferences.model);
    },

    'cutoff.linkThreshold': () => linkAtCursor(files),

    /** The lens runs this. */
    async 'cutoff.writeThreshold'(target, end) {
      const file = files.get(await pathOf(target));
      if (file)
        await writeThreshold(
          file,
          undefined,
          LINK_KEYS.find((key) => key === end),
        );
    },

    'cutoff.openExample': (name) => openExample(context, files, panels, name),

    'cutoff.learn': () => openWalkthrough(context),

    'cutoff.sortPredictions': () => predictions.chooseOrder(),
  };
}

function pathsIn(selection: unknown): string[] {
  return Array.isArray(selection) ? selection.filter((uri) => uri instanceof vscode.Uri).map(onDisk) : [];
}

function onDisk({ scheme, fsPath }: vscode.Uri): string {
  if (scheme !== 'file')
    throw new InputError('unreadable', 'Cutoff reads files on disk; save this one, then evaluate it.');
  return fsPath;
}
