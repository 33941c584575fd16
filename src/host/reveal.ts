import * as vscode from 'vscode';

/** Opens a file at a line, outside the panel's editor group. `vscode.open` handles files too large to be documents. */
export async function revealLine(
  path: string,
  line: number,
  panelColumn: vscode.ViewColumn | undefined,
): Promise<void> {
  const uri = vscode.Uri.file(path);
  const others = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panelColumn);
  const showing = others.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.fsPath === path),
  );
  const viewColumn = (showing ?? others.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, selection, preview: true });
}
