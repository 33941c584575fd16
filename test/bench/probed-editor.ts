// The packaged extension in a real editor, with the probe beside it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium, findCodeServer } from '../../scripts/editors';
import { startEditor } from '../editor/editor';
import { eventually } from '../support/eventually';
import { folderWith, ROOT } from '../support/files';

export interface HostState {
  /** Whether the probe was watching before Cutoff started. */
  readonly cameFirst: boolean;
  readonly isActive: boolean;
  /** Loading Cutoff's code and calling its `activate`. */
  readonly activationMs: number;
  readonly workers: { readonly started: number; readonly running: number };
  /** Since the last `evaluate`. */
  readonly longestGapMs: number;
  /** Resident memory of the extension host, workers included. */
  readonly bytes: number;
}

export type ProbedEditor = Awaited<ReturnType<typeof startProbedEditor>>;

export async function startProbedEditor() {
  assert.ok(findCodeServer() && findChromium(), 'This row needs code-server and Chromium');
  packOnce();
  const portFile = folderWith()('port');
  const editor = await startEditor({ settings: { 'cutoffProbe.portFile': portFile } });

  async function probe(action: 'state' | 'evaluate' | 'command', argument = ''): Promise<HostState> {
    const port = readFileSync(portFile, 'utf8');
    const url = `http://127.0.0.1:${port}/${action}/${encodeURIComponent(argument)}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
    return response.json();
  }

  /** Opens a new window, with a new extension host, on a project that has no predictions. */
  async function freshWindow(): Promise<void> {
    const project = folderWith({ 'train.py': 'print(1)\n', 'config.json': '{}\n', 'data/cities.csv': 'name\nOslo\n' });
    const remote = `vscode-remote://${new URL(editor.page.url()).host}${join(__dirname, 'probe')}`;
    const payload = JSON.stringify([['extensionDevelopmentPath', remote]]);
    rmSync(portFile, { force: true });
    await editor.open(`folder=${encodeURIComponent(project())}&payload=${encodeURIComponent(payload)}`);
    await eventually(async () => assert.ok((await probe('state')).isActive, 'Cutoff did not start'), 40_000);
  }

  return { ...editor, probe, freshWindow };
}

let isPacked = false;

/** In a process of its own, to keep the packager's output out of the table. */
function packOnce(): void {
  if (isPacked) return;
  const script = "process.exitCode = require('./scripts/package').pack() ? 0 : 1";
  const { status, stderr } = spawnSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' });
  assert.equal(status, 0, `Packaging failed: ${stderr}`);
  isPacked = true;
}
