import { byteAt, isDigit, wordAt, ZERO } from './bytes';
import { readCell } from './caller';
import { columnAt, digitCodesOf, LABELS, LABELS_BYTES, scan } from './layout';

/** A cache entry holds a tag of the scan, column and length (8 bytes), the code (8 bytes) and the label's text. */
const ENTRY_BYTES: usize = 64;
const LONGEST: usize = ENTRY_BYTES - 16;

/**
 * The code of the label between two addresses, or 0 for none. The caller assigns the codes. The last label for each
 * hash is cached, so a repeated label needs no call and no string.
 */
export function codeOf(index: i32, from: usize, to: usize): i32 {
  const length = to - from;
  if (length - 1 >= LONGEST || columnAt(index).isDistinct) return askCaller(index, from, to);
  let hash = u64(index);
  for (let i: usize = 0; i < length; i += 8) hash = (hash + wordAt(from + i, length - i)) * 0x2545f4914f6cdd1d;
  const entry = LABELS + (usize(hash >> 44) & (LABELS_BYTES - ENTRY_BYTES));

  const owner = (u64(scan) << 32) | u64((index << 8) | i32(length));
  let difference = load<u64>(entry) ^ owner;
  for (let i: usize = 0; i < length; i += 8) difference |= load<u64>(entry + i, 16) ^ wordAt(from + i, length - i);
  if (difference != 0) {
    store<i32>(entry, askCaller(index, from, to), 8);
    store<u64>(entry, owner);
    for (let i: usize = 0; i < length; i += 8) store<u64>(entry + i, wordAt(from + i, length - i), 16);
    const code = load<u32>(entry, 8);
    if (length == 1 && isDigit(byteAt(from)) && code <= u16.MAX_VALUE)
      store<u16>(digitCodeAt(index, byteAt(from)), code);
  }
  return load<i32>(entry, 8);
}

/** The code of a label of one digit once `codeOf` has met it; otherwise 0. */
export function knownByte(index: i32, byte: i32): i32 {
  return isDigit(byte) ? load<u16>(digitCodeAt(index, byte)) : 0;
}

function digitCodeAt(index: i32, digit: i32): usize {
  return digitCodesOf(index) + 2 * (digit - ZERO);
}

function askCaller(index: i32, from: usize, to: usize): i32 {
  const code = readCell(index, from, to);
  return isNaN(code) ? 0 : i32(code);
}
