import { byteAt } from './bytes';

/** The mark of a column whose cells are hashed instead of parsed. */
export const KEY: i32 = 1;

/**
 * Stores the hash of `hashKey` in `src/read/cells/key.ts` for a run of letters, digits, `_` and `-`, and returns where that
 * run ends; 0 if it is empty.
 */
export function parseKey(start: usize, into: usize): usize {
  let high: u32 = 0x811c9dc5;
  let low: u32 = 0x9747b28c;
  let at = start;
  for (
    let byte = u32(byteAt(at));
    byte - 48 < 10 || (byte | 32) - 97 < 26 || byte == 95 || byte == 45;
    byte = u32(byteAt(++at))
  ) {
    high = (high ^ byte) * 0x01000193;
    low = (low ^ byte) * 0x5bd1e995;
    low ^= low >> 15;
  }
  store<f64>(into, f64((u64(high >> 11) << 32) | u64(low)));
  return at == start ? 0 : at;
}
