import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { refuseOverwriting, unwritable } from '../engine/destination';
import type { LiveFile } from '../engine/live-file';
import { plural } from '../shared/text';
import type { RowsCell } from '../shared/view';

const CELL_FILES = { tp: 'true-positives', fp: 'false-positives', fn: 'false-negatives', tn: 'true-negatives' };

export async function saveRows(file: LiveFile, model: number, cell: RowsCell): Promise<void> {
  const path = await askWhere(
    file,
    cell.of === 'matrix' ? CELL_FILES[cell.cell] : cell.of === 'change' ? `${cell.change}-rows` : 'rows',
    'csv',
  );
  if (path === undefined) return;
  const rows = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Exporting rows' },
    () => file.call('exportRows', { model, cell, path, decision: file.state.preferences.decision }),
  );
  confirm(`Exported ${plural(rows, 'row')}`);
}

export async function saveChart(file: LiveFile, base64: string): Promise<void> {
  await saveContent(file, 'curve', 'png', () => Promise.resolve(Buffer.from(base64, 'base64')));
}

const REPORT_ROWS = 100;

export async function saveReport(file: LiveFile): Promise<void> {
  const picked = await vscode.window.showQuickPick(
    [
      { label: 'Numbers and charts only', description: 'no text from any row', rows: 0 },
      {
        label: 'With rows',
        description: `the ${REPORT_ROWS} most confident of each cell of the matrix, with all their columns`,
        rows: REPORT_ROWS,
      },
    ],
    { title: 'Export report' },
  );
  if (!picked) return;
  const request = { name: basename(file.path), preferences: file.state.preferences, rows: picked.rows };
  await saveContent(file, 'report', 'html', () => file.call('report', request));
}

export async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  confirm('Copied');
}

async function saveContent(
  file: LiveFile,
  what: string,
  extension: string,
  make: () => Promise<string | Buffer>,
): Promise<void> {
  const path = await askWhere(file, what, extension);
  if (path === undefined) return;
  const content = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Exporting' },
    make,
  );
  await writeFile(path, content).catch((error: unknown) => {
    throw unwritable(path, error);
  });
  confirm('Saved');
}

/** The suggested name leaves out the file's own, which would make the export look like predictions to the watcher. */
async function askWhere(file: LiveFile, what: string, extension: string): Promise<string | undefined> {
  const defaultUri = vscode.Uri.file(join(dirname(file.path), `${what}.${extension}`));
  const title = `Export from ${basename(file.path)}`;
  const path = (
    await vscode.window.showSaveDialog({ title, defaultUri, filters: { [extension.toUpperCase()]: [extension] } })
  )?.fsPath;
  if (path !== undefined) await refuseOverwriting(path, [file.path, ...file.dependencies]);
  return path;
}

function confirm(text: string): void {
  vscode.window.setStatusBarMessage(`$(check) ${text}`, 4000);
}
