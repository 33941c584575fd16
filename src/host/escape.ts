import * as vscode from 'vscode';
import { problemOf } from '../shared/problem';

// The editor finds icons and links in strings. These keep text from a user's file text.

/** A zero-width space keeps `$(name)` from becoming an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** For something that the user asked for just now. A notification would make links of Markdown. */
export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(problemOf(error).message.replaceAll('](', ']\u200b('));
}
