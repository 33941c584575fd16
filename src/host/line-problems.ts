import * as vscode from 'vscode';
import type { LineNote, Problem } from '../shared/problem';
import type { FileState } from '../shared/state';
import type { TrackedFiles } from './tracked-files';

/** Shows the problems that are about a line in the Problems view. The engine caps their number. */
export class LineProblems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('Cutoff');
  private readonly subscription: vscode.Disposable;
  /** Keyed by prediction file. Several of them may report the same problem in a shared labels file or `cutoff.json`. */
  private readonly shown = new Map<string, readonly Problem[]>();

  constructor(files: TrackedFiles) {
    this.subscription = files.onChange((path) => {
      const state = files.get(path)?.state;
      if (state?.status.is === 'reading') return;
      const problems = problemsOf(state).map((problem) => ({ ...problem, file: problem.file ?? path }));
      if (JSON.stringify(problems) === JSON.stringify(this.shown.get(path) ?? [])) return;
      this.shown.set(path, problems);
      this.publish();
    });
  }

  dispose(): void {
    this.subscription.dispose();
    this.collection.dispose();
  }

  private publish(): void {
    const byFile = new Map<string, Map<string, vscode.Diagnostic>>();
    for (const { file = '', line = 1, lines, message, severity, code } of [...this.shown.values()].flat()) {
      const notes: readonly LineNote[] = lines ?? [{ line, message }];
      for (const note of notes) {
        const own = byFile.get(note.file ?? file) ?? new Map<string, vscode.Diagnostic>();
        byFile.set(note.file ?? file, own);
        const range = new vscode.Range(note.line - 1, 0, note.line - 1, 10_000);
        const diagnosticSeverity =
          severity === 'error' ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
        own.set(
          `${note.line} ${note.message}`,
          Object.assign(new vscode.Diagnostic(range, note.message, diagnosticSeverity), { source: 'Cutoff', code }),
        );
      }
    }
    this.collection.clear();
    for (const [file, own] of byFile) this.collection.set(vscode.Uri.file(file), [...own.values()]);
  }
}

function problemsOf(state: FileState | undefined): readonly Problem[] {
  const all = state?.status.is === 'failed' ? [state.status.problem] : (state?.view?.result.problems ?? []);
  return all.filter(({ line }) => line !== undefined);
}
