import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import type { LiveFile } from '../live/live-file';
import { incompleteText } from '../shared/incomplete';
import { badOption } from '../shared/problem';
import type { RowList, RowsCell } from '../shared/queries';
import { plural, quote } from '../shared/text';

const CELL_FILES = { tp: 'true-positives', fp: 'false-positives', fn: 'false-negatives', tn: 'true-negatives' };

export async function saveRows(file: LiveFile, list: RowList): Promise<void> {
  await exportTo(file, fileNameOf(list.cell), 'csv', async (target) => {
    const rows = await file.call('exportRows', { ...target, list, options: file.state.preferences.options });
    return `Exported ${plural(rows, 'row')}`;
  });
}

function fileNameOf(cell: RowsCell): string {
  if (cell.of === 'matrix') return CELL_FILES[cell.cell];
  if (cell.of === 'change') return `${cell.change}-rows`;
  if (cell.of === 'band') return 'review-band';
  return cell.of === 'suspect' ? 'suspect-rows' : cell.of === 'sample' ? 'sample-of-right-rows' : 'rows';
}

export async function saveRowsToLabel(file: LiveFile, model: number, count: number): Promise<void> {
  await exportTo(file, 'to-label', 'csv', async (target) => {
    const { options } = file.state.preferences;
    return `Exported ${plural(await file.call('exportRowsToLabel', { ...target, model, count, options }), 'row')} to label`;
  });
}

export async function saveCorrectedLabels(file: LiveFile): Promise<void> {
  if (!file.state.view?.result.corrections)
    throw badOption('This file has no corrections yet; review its errors first.');
  await exportTo(file, 'corrected-labels', ['csv', 'jsonl'], async (target) => {
    await file.whenRead();
    return `Saved ${plural(await file.call('exportCorrectedLabels', target), 'row')}`;
  });
}

/** A policy that cannot be saved is refused before the dialog opens. */
export async function savePolicy(file: LiveFile, model: string | undefined): Promise<void> {
  await file.whenRead();
  const policy = await file.call('policy', { model, options: file.state.preferences.options });
  await exportTo(file, 'policy', 'json', async (target) => {
    await file.call('exportPolicy', { ...target, policy });
    return 'Saved';
  });
}

export async function saveChart(file: LiveFile, name: string, base64: string): Promise<void> {
  await exportTo(file, name, 'png', async (target) => {
    await file.call('exportChart', { ...target, png: Buffer.from(base64, 'base64') });
    return 'Saved';
  });
}

const REPORT_ROWS = 100;
const REPORT_KINDS = [
  { label: 'Numbers and charts only', description: 'no text from any row', rows: 0 },
  {
    label: 'With rows',
    description: `the ${REPORT_ROWS} most confident of each cell of the matrix, with all their columns`,
    rows: REPORT_ROWS,
  },
];

/** `slice` is the column whose slices are on show, and `hasFindings` says whether the weak slices are. */
export async function saveReport(
  file: LiveFile,
  name: string,
  { slice, hasFindings }: { slice?: string; hasFindings?: boolean } = {},
): Promise<void> {
  const named = [
    ...(hasFindings ? ['the weak slices'] : []),
    ...(slice === undefined ? [] : [`the slices of ${quote(slice)}`]),
  ];
  const placeHolder = named.length > 0 ? `Either kind names ${named.join(' and ')}, which are on show` : undefined;
  const picked = await vscode.window.showQuickPick(REPORT_KINDS, { title: 'Export report', placeHolder });
  if (!picked) return;
  const { status, preferences, incomplete } = file.state;
  const caveat =
    status.is === 'failed'
      ? 'These numbers are stale: the file could no longer be read when this report was made.'
      : incomplete && incompleteText(incomplete);
  const sliceColumns = slice === undefined ? [] : [slice];
  const request = { name, preferences, caveat, incomplete, rows: picked.rows, sliceColumns, hasFindings };
  await exportTo(file, 'report', 'html', async (target) => {
    await file.call('exportReport', { ...target, ...request });
    return 'Saved';
  });
}

export async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  confirm('Copied');
}

/**
 * Asks where to save, and calls `write`, which returns what to tell the user. The suggested name leaves out the
 * prediction file's own, because that would make the export look like predictions to the watcher.
 */
async function exportTo(
  file: LiveFile,
  name: string,
  endings: string | readonly string[],
  write: (target: { path: string; inputs: readonly string[] }) => Promise<string>,
): Promise<void> {
  const extensions = [endings].flat();
  const uri = await vscode.window.showSaveDialog({
    title: `Export from ${basename(file.path)}`,
    defaultUri: vscode.Uri.file(join(dirname(file.path), `${name}.${extensions[0]}`)),
    filters: Object.fromEntries(extensions.map((extension) => [extension.toUpperCase(), [extension]])),
  });
  if (!uri) return;
  const target = { path: uri.fsPath, inputs: [file.path, ...file.dependencies] };
  const progress = { location: vscode.ProgressLocation.Window, title: 'Exporting' };
  confirm(await vscode.window.withProgress(progress, () => write(target)));
}

function confirm(text: string): void {
  vscode.window.setStatusBarMessage(`$(check) ${text}`, 4000);
}
