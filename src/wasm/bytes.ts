export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const POINT = 46;
export const ZERO = 48;
export const COLON = 58;
export const BACKSLASH = 92;
export const LETTER_E = 101;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;
export const BOM_START = 239;

export function byteAt(at: usize): i32 {
  return load<u8>(at);
}

export function isDigit(byte: i32): bool {
  return u32(byte - ZERO) < 10;
}

/** The first `count` bytes at `at` as one word, up to eight of them. `count` must not be 0. */
export function wordAt(at: usize, count: usize): u64 {
  return load<u64>(at) & (u64.MAX_VALUE >> (64 - 8 * min<u64>(count, 8)));
}

/** The address after the line end at `at`. Any other byte there is skipped in the same way. */
export function passLineEnd(at: usize): usize {
  return at + (load<u16>(at) == (CR | (LF << 8)) ? 2 : 1);
}

/** A mask of which of the 16 bytes equal `byte`. */
export function equal(block: v128, byte: i32): v128 {
  return i8x16.eq(block, i8x16.splat(i8(byte)));
}

export function lineEnds(block: v128): v128 {
  return v128.or(equal(block, LF), equal(block, CR));
}
