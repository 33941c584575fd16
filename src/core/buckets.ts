// The first stage of the sort, which buckets scores by side, sign, exponent and the four leading mantissa bits. Each
// range of rows is counted and then filled in independently, so that threads can share the work. The loops take four
// rows at a time and do all loads before any store, because a load that may depend on a store has to wait for it. That
// more than doubles their speed.
import { inBlocks } from './blocks';

export interface Unsorted {
  readonly scores: Float64Array;
  /** 0 or 1, or 2 for a row that is not wanted. */
  readonly sides: Uint8Array;
  readonly sign: 1 | -1;
}

/** The end index of each non-empty bucket, and of each side. */
export interface BucketEnds {
  readonly ends: Int32Array;
  readonly sideEnds: readonly [number, number];
}

/** Each range of rows has a table, with an entry for each side and each value of a double's top 16 bits. */
export const TABLE_LENGTH = 3 << 16;

export function countBuckets({ scores, sides }: Unsorted, table: Int32Array): void {
  const words = topWords(scores);
  inBlocks(scores.length, (from, to) => countRows(words, sides, table, from, to));
}

/** Replaces the counts in each range's table with the indices at which that range's values start. */
export function placeBuckets(tables: readonly Int32Array[], sign: 1 | -1): BucketEnds {
  const ends: number[] = [];
  let [middle, total] = [0, 0];
  for (const bucket of filledBuckets(tables, sign)) {
    for (const table of tables) {
      const count = table[bucket];
      table[bucket] = total;
      total += count;
    }
    ends.push(total);
    if (bucket < 1 << 16) middle = total;
  }
  // A typed array ignores what is stored past its end.
  for (const table of tables) table.fill(total, 2 << 16);
  return { ends: Int32Array.from(ends), sideEnds: [middle, total] };
}

/** The length of `into` must equal the number of wanted rows in all ranges together. */
export function fillBuckets({ scores, sides, sign }: Unsorted, table: Int32Array, into: Float64Array): void {
  const words = topWords(scores);
  inBlocks(scores.length, (from, to) => fillRows(scores, words, sides, sign, table, into, from, to));
}

/** Entry 4 × row holds the top 16 bits of that row's score. */
function topWords(scores: Float64Array): Uint16Array {
  return new Uint16Array(scores.buffer, scores.byteOffset, scores.length * 4).subarray(3);
}

/** The buckets of sides 0 and 1 that have any row, ordered by side and then by score times `sign`. */
function filledBuckets(tables: readonly Int32Array[], sign: 1 | -1): number[] {
  const filled = new Set<number>();
  for (const table of tables) {
    // Nearly all buckets are empty, so they are passed over four at a time.
    for (let first = 0; first < 2 << 16; first += 4) {
      if ((table[first] | table[first | 1] | table[first | 2] | table[first | 3]) === 0) continue;
      for (let bucket = first; bucket < first + 4; bucket++) if (table[bucket] > 0) filled.add(bucket);
    }
  }
  const rankOf = (bucket: number) => {
    const signed = sign === 1 ? bucket : bucket ^ 0x8000;
    // For negative doubles, a higher value has a lower bit pattern.
    return signed ^ (signed & 0x8000 ? 0xffff : 0x8000);
  };
  return [...filled].sort((a, b) => rankOf(a) - rankOf(b));
}

function countRows(words: Uint16Array, sides: Uint8Array, counts: Int32Array, from: number, to: number): void {
  let row = from;
  for (; row < to - 3; row += 4) {
    const a = (sides[row] << 16) | words[row * 4];
    const b = (sides[row | 1] << 16) | words[(row * 4) | 4];
    const c = (sides[row | 2] << 16) | words[(row * 4) | 8];
    const d = (sides[row | 3] << 16) | words[(row * 4) | 12];
    counts[a]++;
    counts[b]++;
    counts[c]++;
    counts[d]++;
  }
  for (; row < to; row++) counts[(sides[row] << 16) | words[row * 4]]++;
}

function fillRows(
  scores: Float64Array,
  words: Uint16Array,
  sides: Uint8Array,
  sign: number,
  next: Int32Array,
  into: Float64Array,
  from: number,
  to: number,
): void {
  let row = from;
  for (; row < to - 3; row += 4) {
    const a = (sides[row] << 16) | words[row * 4];
    const b = (sides[row | 1] << 16) | words[(row * 4) | 4];
    const c = (sides[row | 2] << 16) | words[(row * 4) | 8];
    const d = (sides[row | 3] << 16) | words[(row * 4) | 12];
    const first = sign * scores[row] + 0;
    const second = sign * scores[row | 1] + 0;
    const third = sign * scores[row | 2] + 0;
    const fourth = sign * scores[row | 3] + 0;
    const placeA = next[a]++;
    const placeB = next[b]++;
    const placeC = next[c]++;
    const placeD = next[d]++;
    into[placeA] = first;
    into[placeB] = second;
    into[placeC] = third;
    into[placeD] = fourth;
  }
  for (; row < to; row++) into[next[(sides[row] << 16) | words[row * 4]]++] = sign * scores[row] + 0;
}
