import type { TextColumn } from './builders';
import { unwrap } from './cells/text';

// Pairs the rows of two files by their ids: predictions with labels, or one model's predictions with another's.

/** Turns columns of ids into numbers that are equal where the ids are. A row without an id gets NaN. */
export function idKeys(columns: readonly TextColumn[]): Float64Array[] {
  const keys = new Map<string, number>();
  const keyOf = (id: string) => (id === '' ? NaN : (keys.get(id) ?? keys.set(id, keys.size).size - 1));
  return columns.map(({ codes, levels }) => {
    const byLevel = Float64Array.from(levels, (level) => keyOf(idOf(level)));
    return new Float64Array(codes).map((code) => byLevel[code]);
  });
}

/** An id as it is written, without the `.0` that pandas gives whole numbers. `007` and `7` stay different. */
export function idOf(text: string): string {
  return /^[\w-]*$/.test(text) ? text : unwrap(text).replace(/^(\d+)\.0+$/, '$1');
}

/** Finds the rows of a file by key. It is a hash table of typed arrays, because a `Map` holds only 2^24 keys. */
export class RowsByKey {
  /** For each slot: any row that has the slot's key, and the earliest such row that is not yet taken. */
  private readonly holder: Int32Array;
  private readonly earliest: Int32Array;
  /** By row: the next row with the same key. */
  private readonly next: Int32Array;

  /** A row whose key is NaN is never found. */
  constructor(
    private readonly keys: Float64Array,
    includes: (row: number) => boolean = () => true,
  ) {
    // The table is at most two thirds full.
    const size = 2 ** Math.ceil(Math.log2(1.5 * keys.length + 1));
    this.holder = new Int32Array(size).fill(-1);
    this.earliest = new Int32Array(size).fill(-1);
    this.next = new Int32Array(keys.length);
    for (let row = keys.length - 1; row >= 0; row--) {
      if (!includes(row) || Number.isNaN(keys[row])) continue;
      const slot = this.slotOf(keys[row]);
      this.next[row] = this.earliest[slot];
      this.earliest[slot] = this.holder[slot] = row;
    }
  }

  /** The earliest row with this key that is not yet taken; -1 if there is none. */
  find(key: number): number {
    return this.earliest[this.slotOf(key)];
  }

  /** Like `find`, but the row is not found again. */
  take(key: number): number {
    const slot = this.slotOf(key);
    const row = this.earliest[slot];
    if (row >= 0) this.earliest[slot] = this.next[row];
    return row;
  }

  private slotOf(key: number): number {
    const { holder, keys } = this;
    const mask = holder.length - 1;
    let slot = hashOf(key) & mask;
    while (holder[slot] >= 0 && keys[holder[slot]] !== key) slot = (slot + 1) & mask;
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
