// Pairs the rows of two files by their ids: predictions with labels, or one model's predictions with another's.

/** By key, the first row that has it; -1 where there is none, and for key 0. Keys are those of `rowKeys`. */
export function firstRows(keys: Int32Array, count: number): Int32Array {
  const first = new Int32Array(count).fill(-1);
  for (let row = keys.length - 1; row >= 0; row--) if (keys[row] > 0) first[keys[row]] = row;
  return first;
}

/** For each row, its partner among `others`, or -1. No row has two partners: those with the same key pair in order. */
export function pairByKey(keys: Int32Array, others: Int32Array, count: number): Int32Array {
  const free = new Int32Array(count).fill(-1);
  // By row of `others`, the next with the same key. It is absent while no key repeats, which saves a visit to memory.
  let next: Int32Array | undefined;
  for (let row = others.length - 1; row >= 0; row--) {
    if (others[row] === 0) continue;
    if (free[others[row]] >= 0) (next ??= new Int32Array(others.length).fill(-1))[row] = free[others[row]];
    free[others[row]] = row;
  }
  const partners = new Int32Array(keys.length);
  for (let row = 0; row < keys.length; row++) {
    partners[row] = free[keys[row]];
    free[keys[row]] = next?.[partners[row]] ?? -1;
  }
  return partners;
}

/** For each of some ids, the index of the last of `others` that equals it; -1 where there is none. */
export function joinTexts(ids: readonly string[], others: readonly string[]): Int32Array {
  const indexOf = new Map(others.map((id, index) => [id, index]));
  return Int32Array.from(ids, (id) => indexOf.get(id) ?? -1);
}
