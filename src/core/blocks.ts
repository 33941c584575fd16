const BLOCK = 1 << 14;

/**
 * Runs a pass over many rows as many short calls. V8 compiles a function that is called often far better than a loop
 * that it has to enter midway.
 */
export function inBlocks(rows: number, pass: (from: number, to: number) => void): void {
  for (let from = 0; from < rows; from += BLOCK) pass(from, Math.min(rows, from + BLOCK));
}
