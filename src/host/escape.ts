import * as vscode from 'vscode';
import { problemOf } from '../shared/problem';

// The editor renders icon codes and links in strings. These functions make it show text from a user's file literally.

/** A zero-width space keeps `$(name)` from becoming an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** Breaks up Markdown links, which a notification would otherwise render. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Shows the error of a user's action. */
export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(problemOf(error).message));
}
