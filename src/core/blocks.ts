export const BLOCK_ROWS = 1 << 10;

/**
 * Runs a pass over many rows as many short calls. V8 compiles a function that is called often far better than a loop
 * that it has to enter midway. With longer blocks it often never gets beyond the latter.
 */
export function inBlocks(rows: number, pass: (from: number, to: number) => void, block = BLOCK_ROWS): void {
  for (let from = 0; from < rows; from += block) pass(from, Math.min(rows, from + block));
}
