// Fast loops for a column with at most two labels and the empty cell, which covers most truth columns. Its codes are 0,
// 1 and 2, so they are narrowed to bytes, which typed arrays do very quickly, and processed four to a 32-bit word.
import { inBlocks } from '../core/blocks';

export const MAX_FEW_LEVELS = 3;

const ONES = 0x01010101;
const WORDS_PER_BLOCK = 2048;

/** How many rows have each code. */
export function countFew(codes: Int32Array): Float64Array {
  const counts = new Float64Array(MAX_FEW_LEVELS);
  forEachBlock(codes, (words) => {
    counts[1] += countBit(words, 0);
    counts[2] += countBit(words, 1);
  });
  counts[0] = codes.length - counts[1] - counts[2];
  return counts;
}

/** Writes each row's entry of `byLevel` to `into`. The entries must fit in a byte. */
export function recodeFew(codes: Int32Array, byLevel: ArrayLike<number>, into: Uint8Array): void {
  const [empty, first = 0, second = 0] = Array.from(byLevel);
  forEachBlock(codes, (words, from, to) => {
    recodeWords(words, empty, first, second);
    into.set(new Uint8Array(words.buffer, 0, to - from), from);
  });
}

/** A block's last word is padded with zeros. */
function forEachBlock(codes: Int32Array, visit: (words: Int32Array, from: number, to: number) => void): void {
  let words: Int32Array | undefined;
  const pass = (from: number, to: number) => {
    if (words?.length !== (to - from) / 4) words = new Int32Array(Math.ceil((to - from) / 4));
    new Uint8Array(words.buffer).set(codes.subarray(from, to));
    visit(words, from, to);
  };
  inBlocks(codes.length, pass, 4 * WORDS_PER_BLOCK);
}

function countBit(words: Int32Array, bit: number): number {
  let count = 0;
  // The product's top byte is the sum of the four bytes.
  for (let i = 0; i < words.length; i++) count += Math.imul((words[i] >> bit) & ONES, ONES) >>> 24;
  return count;
}

function recodeWords(words: Int32Array, empty: number, first: number, second: number): void {
  for (let i = 0; i < words.length; i++) {
    const ones = words[i] & ONES;
    const twos = (words[i] >> 1) & ONES;
    words[i] = Math.imul(ONES ^ ones ^ twos, empty) | Math.imul(ones, first) | Math.imul(twos, second);
  }
}
