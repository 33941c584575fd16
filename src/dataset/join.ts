// Pairs the rows of two files by their ids: predictions with labels, or one model's predictions with another's.

/** Finds the rows of a file by key. It is a hash table of typed arrays, because a `Map` holds only 2^24 keys. */
export class RowsByKey {
  /**
   * Each slot is a key and then 2 plus the earliest row with it that is not yet taken, or 0 if the slot is empty. Side by
   * side, they take one visit to memory.
   */
  private readonly slots: Float64Array;
  /** By row: the next row with the same key. It stays empty while no key repeats. */
  private next: Int32Array | undefined;

  /** A row whose key is NaN is never found. */
  constructor(keys: Float64Array, includes: (row: number) => boolean = () => true) {
    // The table is at most two thirds full.
    const slots = (this.slots = new Float64Array(2 * 2 ** Math.ceil(Math.log2(1.5 * keys.length + 1))));
    for (let row = keys.length - 1; row >= 0; row--) {
      if (!includes(row) || Number.isNaN(keys[row])) continue;
      const slot = this.slotOf(keys[row]);
      if (slots[slot + 1] !== 0) (this.next ??= new Int32Array(keys.length).fill(-1))[row] = slots[slot + 1] - 2;
      slots[slot] = keys[row];
      slots[slot + 1] = row + 2;
    }
  }

  /** The earliest row with this key that is not yet taken; -1 if there is none. */
  find(key: number): number {
    return Math.max(-1, this.slots[this.slotOf(key) + 1] - 2);
  }

  /** Like `find`, but the row is not found again. */
  take(key: number): number {
    const slot = this.slotOf(key);
    const row = Math.max(-1, this.slots[slot + 1] - 2);
    if (row >= 0) this.slots[slot + 1] = (this.next ? this.next[row] : -1) + 2;
    return row;
  }

  private slotOf(key: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (2 * hashOf(key)) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
    return slot;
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

/** For each of some ids, the index of the last of `others` that equals it; -1 where there is none. */
export function joinTexts(ids: readonly string[], others: readonly string[]): Int32Array {
  const indexOf = new Map(others.map((id, index) => [id, index]));
  return Int32Array.from(ids, (id) => indexOf.get(id) ?? -1);
}
