import * as vscode from 'vscode';
import { groupBy } from '../core/group-by';
import type { LineNote, Problem } from '../shared/problem';
import type { TrackedFiles } from './tracked-files';

/** Shows the problems that are about a line in the Problems view. The engine caps their number. */
export function showLineProblems(files: TrackedFiles): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('Cutoff');
  /** Keyed by prediction file. Several of them may report the same problem in a shared labels file or `cutoff.json`. */
  const shown = new Map<string, readonly Note[]>();
  const subscription = files.onChange((path) => {
    const { status, view } = files.get(path)?.state ?? {};
    if (status?.is === 'reading') return;
    const problems = status?.is === 'failed' ? [status.problem] : (view?.result.problems ?? []);
    const notes = problems.flatMap((problem) => notesOf(problem, path));
    if (JSON.stringify(notes) === JSON.stringify(shown.get(path) ?? [])) return;
    shown.set(path, notes);
    collection.clear();
    for (const [file, inFile] of groupBy([...shown.values()].flat(), (note) => note.file)) {
      const distinct = new Map(inFile.map((note) => [`${note.line} ${note.message}`, note]));
      const diagnostics = [...distinct.values()].map(({ line, message, severity, code }) =>
        diagnosticOf(new vscode.Range(line - 1, 0, line - 1, 10_000), message, severity === 'error', code),
      );
      collection.set(vscode.Uri.file(file), diagnostics);
    }
  });
  return vscode.Disposable.from(subscription, collection);
}

export function diagnosticOf(range: vscode.Range, message: string, isError = false, code?: string): vscode.Diagnostic {
  const severity = isError ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(range, message, severity), { source: 'Cutoff', code });
}

type Note = Required<LineNote> & Pick<Problem, 'severity' | 'code'>;

function notesOf({ file, line, lines, message, severity, code }: Problem, path: string): Note[] {
  const notes: readonly LineNote[] = line === undefined ? [] : (lines ?? [{ line, message }]);
  return notes.map((note) => ({ ...note, file: note.file ?? file ?? path, severity, code }));
}
