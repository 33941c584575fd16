import type { Cell } from './cell';
import { cellText, unwrap } from './text';

/**
 * A 53-bit hash of a cell's text, for a column whose values only need to be told apart. It is far quicker than a dictionary
 * of texts. Texts with the same `idOf` have the same hash. `src/wasm/key.ts` gives the same numbers.
 */
export function hashKey(cell: Cell): number {
  const text = idOf(cellText(cell));
  let [high, low] = [0x811c9dc5, 0x9747b28c];
  for (let index = 0; index < text.length; index++) {
    high = Math.imul(high ^ text.charCodeAt(index), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(index), 0x5bd1e995);
    low ^= low >>> 15;
  }
  return text === '' ? NaN : (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** An id without what Python prints around it, or the `.0` that pandas gives whole numbers. `007` and `7` stay different. */
export function idOf(text: string): string {
  return /[)\]'"\s]$|^\s|\.0+$/.test(text) ? unwrap(text).replace(/^(\d+)\.0+$/, '$1') : text;
}
