import { escapeControls } from './escape';

const CLEAR_LINE = '\r\x1b[K';
const QUIET_SECONDS = 0.5;

let shown: string | undefined;

/** Shows how far reading has got, on a terminal only, once the command has run for a while. */
export function showProgress(path: string, share: number): void {
  if (process.uptime() < QUIET_SECONDS || !process.stderr.isTTY) return;
  const text = `Reading ${escapeControls(path)}: ${Math.floor(share * 100)}%`;
  if (text !== shown) process.stderr.write(CLEAR_LINE + (shown = text));
}

export function clearProgress(): void {
  if (shown !== undefined) process.stderr.write(CLEAR_LINE);
  shown = undefined;
}
