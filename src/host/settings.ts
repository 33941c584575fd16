import * as vscode from 'vscode';

const MEGABYTE = 2 ** 20;

export function watchPatterns(): readonly string[] {
  const patterns = setting('watch.patterns');
  return Array.isArray(patterns)
    ? patterns.filter((pattern): pattern is string => typeof pattern === 'string' && pattern !== '')
    : [];
}

/** The size of the largest file that is evaluated automatically, in bytes. */
export function unaskedSizeLimit(): number {
  return Number(setting('watch.maxSizeMB')) * MEGABYTE;
}

/** In bytes; `undefined` where it is not set. */
export function memoryLimit(): number | undefined {
  const megabytes = Number(setting('memoryLimitMB'));
  return megabytes > 0 ? megabytes * MEGABYTE : undefined;
}

function setting(name: string): unknown {
  return vscode.workspace.getConfiguration('cutoff').get(name);
}

/** The editor's own setting for where git is. */
export function gitPaths(): string[] {
  return [vscode.workspace.getConfiguration('git').get('path')].flat().filter((path) => typeof path === 'string');
}
