// The second stage of the sort, for values that are spread about evenly.

const SMALL_BUCKET = 32;
/** A longer array is first split into parts of about `PART` values, which fit in the processor's cache. */
const CACHED = 1 << 18;
const PART = 1 << 14;
/** Values that are still crowded after this many splits go to the built-in sort, so no input takes quadratic time. */
const MAX_DEPTH = 3;

interface Scratch {
  readonly values: Float64Array;
  readonly keys: Int32Array;
  /** One for each depth. */
  readonly tables: readonly Int32Array[];
}

/** Sorts each bucket in place. `take` returns the index of the next bucket to sort, so that threads can share them. */
export function sortBuckets(values: Float64Array, ends: Int32Array, take: () => number): void {
  const startOf = (bucket: number) => (bucket > 0 ? ends[bucket - 1] : 0);
  const largest = ends.reduce((most, end, bucket) => Math.max(most, end - startOf(bucket)), 0);
  const tables = Array.from({ length: MAX_DEPTH }, () => new Int32Array(Math.min(largest, CACHED)));
  const scratch = { values: new Float64Array(largest), keys: new Int32Array(largest), tables };
  for (let bucket = take(); bucket < ends.length; bucket = take()) {
    sortByInterpolation(values.subarray(startOf(bucket), ends[bucket]), scratch, 0);
  }
}

function sortByInterpolation(values: Float64Array, scratch: Scratch, depth: number): void {
  const { length } = values;
  if (length <= SMALL_BUCKET) return insertionSort(values);
  if (isSorted(values)) return;
  const buckets = Math.min(length > CACHED ? Math.ceil(length / PART) : length, CACHED);
  if (depth === MAX_DEPTH || !interpolate(values, buckets, scratch.keys)) return void values.sort();

  const ends = scratch.tables[depth].fill(0, 0, buckets);
  countKeys(scratch.keys, length, ends);
  const largest = countsToStarts(ends, buckets);
  scratch.values.set(values);
  distribute(scratch.keys, scratch.values, ends, values);
  // In an array that fits in the cache, one insertion sort at the end finishes all the small buckets.
  const left = length > CACHED ? 1 : SMALL_BUCKET;
  for (let bucket = 0, start = 0; largest > left && start < length; start = ends[bucket++]) {
    if (ends[bucket] - start > left) sortByInterpolation(values.subarray(start, ends[bucket]), scratch, depth + 1);
  }
  if (length <= CACHED) insertionSort(values);
}

/**
 * Gives each value one of `buckets` keys, by its position between the lowest and the highest value. Returns false if
 * the scale factor is not finite.
 */
function interpolate(values: Float64Array, buckets: number, keys: Int32Array): boolean {
  let low = values[0];
  let high = low;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const scale = (buckets - 0.5) / (high - low);
  if (!Number.isFinite(scale)) return false;
  // Rounding is monotonic, so a larger value never lands in an earlier bucket.
  for (let i = 0; i < values.length; i++) keys[i] = (values[i] - low) * scale;
  return true;
}

/** Four at a time, like the loops of the first stage, in `buckets.ts`. */
function countKeys(keys: Int32Array, length: number, counts: Int32Array): void {
  let i = 0;
  for (; i < length - 3; i += 4) {
    const a = keys[i];
    const b = keys[i | 1];
    const c = keys[i | 2];
    const d = keys[i | 3];
    counts[a]++;
    counts[b]++;
    counts[c]++;
    counts[d]++;
  }
  for (; i < length; i++) counts[keys[i]]++;
}

/** Returns the largest count. */
function countsToStarts(counts: Int32Array, length: number): number {
  let largest = 0;
  for (let bucket = 0, total = 0; bucket < length; bucket++) {
    const count = counts[bucket];
    counts[bucket] = total;
    total = (total + count) | 0;
    if (count > largest) largest = count;
  }
  return largest;
}

/** Writes each value at the index that `next` holds for its key, and increments that index. */
function distribute(keys: Int32Array, values: Float64Array, next: Int32Array, into: Float64Array): void {
  let i = 0;
  for (; i < into.length - 3; i += 4) {
    const a = keys[i];
    const b = keys[i | 1];
    const c = keys[i | 2];
    const d = keys[i | 3];
    const first = values[i];
    const second = values[i | 1];
    const third = values[i | 2];
    const fourth = values[i | 3];
    const placeA = next[a]++;
    const placeB = next[b]++;
    const placeC = next[c]++;
    const placeD = next[d]++;
    into[placeA] = first;
    into[placeB] = second;
    into[placeC] = third;
    into[placeD] = fourth;
  }
  for (; i < into.length; i++) into[next[keys[i]]++] = values[i];
}

function isSorted(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i - 1] > values[i]) return false;
  return true;
}

function insertionSort(values: Float64Array): void {
  for (let i = 1, highest = values[0]; i < values.length; i++) {
    const value = values[i];
    if (value >= highest) {
      highest = value;
      continue;
    }
    let j = i;
    do values[j] = values[j - 1];
    while (--j > 0 && values[j - 1] > value);
    values[j] = value;
  }
}
