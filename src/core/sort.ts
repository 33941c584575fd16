import { inBlocks } from './blocks';

/**
 * The scores of the rows in one class, times `sign`, ascending, in a new array. Zeros of both signs become +0.
 *
 * A bucket sort in two levels: by sign, exponent and four leading bits, within which any distribution is close to
 * uniform; then by linear interpolation. About four times as fast as `Float64Array.sort`, and never worse than it by
 * more than these two passes, because crowded buckets are handed to it.
 */
export function sortedScores(scores: Float64Array, classes: Uint8Array, wanted: number, sign: 1 | -1): Float64Array {
  if (scores.length < SMALL_INPUT) {
    return scores
      .filter((_, row) => classes[row] === wanted)
      .map((score) => sign * score + 0)
      .sort();
  }
  return sortBuckets(bucketScores({ scores, classes, first: wanted, count: 1, sign }));
}

/** The scores of `count` classes from `first` on. */
export interface Unsorted {
  readonly scores: Float64Array;
  readonly classes: Uint8Array;
  readonly first: number;
  readonly count: number;
  readonly sign: 1 | -1;
}

/** Class after class, values that ascend from each bucket to the next, though not yet within one. */
export interface Buckets {
  readonly values: Float64Array;
  /** Of the buckets that are not empty. */
  readonly ends: Uint32Array;
  readonly classEnds: readonly number[];
}

/** The first level of `sortedScores`, for several classes in the same two passes. */
export function bucketScores(
  unsorted: Unsorted,
  allocate = (length: number): Float64Array => new Float64Array(length),
): Buckets {
  const { scores, count } = unsorted;
  const words = new Uint16Array(scores.buffer, scores.byteOffset, scores.length * 4);
  const ends = new Uint32Array(count << 16);
  inBlocks(scores.length, (from, to) => countBuckets(unsorted, words, ends, from, to));
  const values = allocate(countsToStarts(ends, ends.length).total);
  inBlocks(scores.length, (from, to) => fillBuckets(unsorted, words, ends, values, from, to));
  const classEnds = Array.from({ length: count }, (_, index) => ends[(index << 16) + 0xffff]);
  return { values, ends: distinct(ends), classEnds };
}

/** The second level, in place. Threads that share the buckets each `take` the number of the next one to sort. */
export function sortBuckets({ values, ends }: Buckets, take = counter()): Float64Array {
  const largest = ends.reduce((most, end, bucket) => Math.max(most, end - (bucket > 0 ? ends[bucket - 1] : 0)), 0);
  const scratch = new Float64Array(largest);
  const counts = new Uint32Array(Math.min(largest, MAX_BUCKETS) + 1);
  for (let bucket = take(); bucket < ends.length; bucket = take()) {
    sortByInterpolation(values.subarray(bucket > 0 ? ends[bucket - 1] : 0, ends[bucket]), scratch, counts);
  }
  return values;
}

/** Two ascending lists as one, in a new array. It copies whole runs, so it is quickest where `few` is short. */
export function mergeSorted(many: Float64Array, few: Float64Array): Float64Array {
  const merged = new Float64Array(many.length + few.length);
  let from = 0;
  few.forEach((value, placed) => {
    const to = firstAtLeast(many, value);
    if (to > from) merged.set(many.subarray(from, to), from + placed);
    merged[to + placed] = value;
    from = to;
  });
  merged.set(many.subarray(from), from + few.length);
  return merged;
}

/** The first index in ascending `values` whose value is at least `least`; the length if there is none. */
export function firstAtLeast(values: ArrayLike<number>, least: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

const SMALL_INPUT = 4096;
const SMALL_BUCKET = 32;
const MAX_BUCKETS = 1 << 18;

/** Maps a double's top 16 bits to a number that ascends with the double: negative doubles count backwards. */
function bucketOf(word: number): number {
  return word ^ (((word >> 15) * 0x7fff) | 0x8000);
}

function countBuckets(unsorted: Unsorted, words: Uint16Array, counts: Uint32Array, from: number, to: number) {
  const { classes, first, count, sign } = unsorted;
  const flip = sign === 1 ? 0 : 0x8000;
  for (let row = from; row < to; row++) {
    const index = classes[row] - first;
    if (index >= 0 && index < count) counts[(index << 16) | bucketOf(words[row * 4 + 3] ^ flip)]++;
  }
}

function fillBuckets(
  unsorted: Unsorted,
  words: Uint16Array,
  next: Uint32Array,
  into: Float64Array,
  from: number,
  to: number,
) {
  const { scores, classes, first, count, sign } = unsorted;
  const flip = sign === 1 ? 0 : 0x8000;
  for (let row = from; row < to; row++) {
    const index = classes[row] - first;
    if (index < 0 || index >= count) continue;
    into[next[(index << 16) | bucketOf(words[row * 4 + 3] ^ flip)]++] = sign * scores[row] + 0;
  }
}

function counter(): () => number {
  let count = 0;
  return () => count++;
}

/** The ends of the buckets that hold anything. */
function distinct(ends: Uint32Array): Uint32Array {
  let count = 0;
  for (let bucket = 0, last = 0; bucket < ends.length; bucket++) {
    if (ends[bucket] > last) last = ends[count++] = ends[bucket];
  }
  return ends.slice(0, count);
}

function countsToStarts(counts: Uint32Array, length: number): { total: number; largest: number } {
  let total = 0;
  let largest = 0;
  for (let bucket = 0; bucket < length; bucket++) {
    const count = counts[bucket];
    counts[bucket] = total;
    total += count;
    if (count > largest) largest = count;
  }
  return { total, largest };
}

function sortByInterpolation(values: Float64Array, scratch: Float64Array, ends: Uint32Array): void {
  const length = values.length;
  if (length <= SMALL_BUCKET) return insertionSort(values);
  if (isSorted(values, 0, length)) return;
  let low = values[0];
  let high = low;
  for (let i = 0; i < length; i++) {
    const value = (scratch[i] = values[i]);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const buckets = Math.min(length, MAX_BUCKETS);
  const scale = (buckets - 1) / (high - low);
  if (!Number.isFinite(scale)) return void values.sort();

  // Rounding is monotonic, so a larger value never lands in an earlier bucket.
  ends.fill(0, 0, buckets);
  for (let i = 0; i < length; i++) ends[((scratch[i] - low) * scale) | 0]++;
  const { largest } = countsToStarts(ends, buckets);
  for (let i = 0; i < length; i++) values[ends[((scratch[i] - low) * scale) | 0]++] = scratch[i];
  if (largest > SMALL_BUCKET) {
    for (let bucket = 0, start = 0; start < length; start = ends[bucket++]) {
      if (ends[bucket] - start > SMALL_BUCKET && !isSorted(values, start, ends[bucket])) {
        values.subarray(start, ends[bucket]).sort();
      }
    }
  }
  insertionSort(values);
}

function isSorted(values: Float64Array, start: number, end: number): boolean {
  for (let i = start + 1; i < end; i++) if (values[i - 1] > values[i]) return false;
  return true;
}

function insertionSort(values: Float64Array): void {
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    let j = i;
    for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}
