import { POSITIVE } from '../../core/ranking';

/**
 * Fills `partners` with the base's row for each row of equal key, among the rows that are `POSITIVE` on each side.
 * Rows with one key pair in the order written, and NaN pairs with nothing.
 */
export function pairByKey(
  baseKeys: Float64Array,
  inBase: Uint8Array,
  ownKeys: Float64Array,
  inOwn: Uint8Array,
  partners: Int32Array,
): void {
  // A hash table of typed arrays, because a `Map` holds only 2^24 keys. It is at most two thirds full.
  const size = 2 ** Math.ceil(Math.log2(1.5 * baseKeys.length + 1));
  /** By slot: a row that has its key. */
  const holder = new Int32Array(size).fill(-1);
  const slotOf = (key: number) => {
    let slot = hashOf(key) & (size - 1);
    while (holder[slot] >= 0 && baseKeys[holder[slot]] !== key) slot = (slot + 1) & (size - 1);
    return slot;
  };
  // Each key's unclaimed rows form a list, linked from the earliest.
  const first = new Int32Array(size).fill(-1);
  const next = new Int32Array(baseKeys.length);
  for (let row = baseKeys.length - 1; row >= 0; row--) {
    if (inBase[row] !== POSITIVE || Number.isNaN(baseKeys[row])) continue;
    const slot = slotOf(baseKeys[row]);
    next[row] = first[slot];
    first[slot] = holder[slot] = row;
  }
  for (let row = 0; row < ownKeys.length; row++) {
    if (inOwn[row] !== POSITIVE) continue;
    const slot = slotOf(ownKeys[row]);
    if (first[slot] < 0) continue;
    partners[row] = first[slot];
    first[slot] = next[first[slot]];
  }
}

const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);

/** Mixes all of a double's bits into the low ones. Adding 0 makes −0 and 0 the same. */
function hashOf(key: number): number {
  DOUBLE[0] = key + 0;
  let hash = Math.imul(HALVES[0] ^ (HALVES[0] >>> 16), 0x9e3779b1) ^ HALVES[1];
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
